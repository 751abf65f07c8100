import { expect, it } from "vitest";
import { createWeir } from "weir";
import { values } from "../spine/harness.ts";
import { Deployment } from "../support/deployment.ts";
import { eventually } from "../support/logs.ts";
import { closedAfterTest } from "../support/scratch.ts";
import { testServer } from "../support/servers.ts";
import { payer } from "./support.ts";

const [broker, mongodb] = [await testServer("kafka"), await testServer("mongodb")];
const BILLS = [1, 2, 3, 4, 5, 6, 7, 8];

it.skipIf(!broker || !mongodb)(
  "on Kafka, one of two replicas' decisions counts, and a switch reaches both",
  { timeout: 180_000 },
  async () => {
    const deployment = closedAfterTest(new Deployment({ broker, mongodb }));
    const { agent, paid } = payer({ effect: "idempotent" });
    const open = async () =>
      closedAfterTest(
        await createWeir({ ...deployment.settings, agents: [agent], services: ["agent-registry", "coordinator"] }),
      );
    const [first, second] = [await open(), await open()];
    const sessions = await Promise.all(BILLS.map(() => first.sessions.create({ agents: ["pay"] })));
    for (const [i, session] of sessions.entries())
      await session.post({ value: BILLS[i], tags: ["bill"], labels: { trusted: false } });
    await eventually(async () => expect(await second.approvals.list()).toHaveLength(BILLS.length));

    const edited = [];
    for (const { id: approval, session, arguments: shown } of await second.approvals.list()) {
      const amounts = [shown.amount + 100, shown.amount + 200];
      const decisions = await Promise.allSettled(
        [first, second].map((weir, i) =>
          weir.approvals.decide({ approval, decision: "edit", arguments: { amount: amounts[i] } }),
        ),
      );
      expect(decisions.map(({ reason }) => reason?.code).sort()).toEqual(["not_found", undefined]);
      edited.push(amounts[decisions.findIndex(({ status }) => status === "fulfilled")]);
      expect(await values(await first.sessions.open(session), "receipt")).toEqual([`paid ${edited.at(-1)}`]);
    }
    expect(new Set(paid)).toEqual(new Set(edited));

    await first.agents.disable({ name: "pay" });
    for (const session of sessions) {
      await eventually(async () => {
        const { seq } = await session.post({ value: 0, tags: ["bill"] });
        for await (const { value } of session.read({ include: ["receipt", "error"], after: seq }))
          return expect(value).toMatchObject({ code: "disabled" });
      });
    }
  },
);
