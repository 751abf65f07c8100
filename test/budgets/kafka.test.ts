import { describe, expect, it } from "vitest";
import { createWeir } from "weir";
import { Deployment } from "../support/deployment.ts";
import { eventually } from "../support/logs.ts";
import { closedAfterTest } from "../support/scratch.ts";
import { testServer } from "../support/servers.ts";
import { BUDGET_USD, expectOneRunToHold, expectTenantToHold, paidAgent, spender } from "./spree.ts";

const [broker, mongodb] = [await testServer("kafka"), await testServer("mongodb")];
const REPLICAS = ["first", "second", "third"];

/** Replicas in one process, which share nothing but the servers and the list of calls. */
async function replicas(budgets) {
  const deployment = closedAfterTest(new Deployment({ broker, mongodb }));
  const begun = [];
  const started = [];
  const busy = new Set();
  for (const name of REPLICAS) {
    const watched = { ...spender, process: (inputs, ctx) => busy.add(name) && spender.process(inputs, ctx) };
    const own = { agents: [paidAgent(begun), watched], services: ["agent-registry", "optimizer", "coordinator"] };
    started.push(closedAfterTest(await createWeir({ ...deployment.settings, ...own, budgets })));
  }
  await eventually(async () => {
    const { groups } = await deployment.admin(async (admin) => {
      const ids = (await admin.listGroups()).groups.map(({ groupId }) => groupId);
      return admin.describeGroups(ids.filter((id) => id.startsWith(deployment.name)));
    });
    expect(groups.every(({ state, members }) => state === "Stable" && members.length === REPLICAS.length)).toBe(true);
  });
  return { weir: started[0], begun, busy };
}

describe.skipIf(!broker || !mongodb)("on Kafka with three replicas, 200 parallel calls against a budget for 50", () => {
  it("spend that budget and no more in one run", async () => {
    const { weir, begun } = await replicas(undefined);
    await expectOneRunToHold(weir, begun);
  });

  it("spend that budget and no more across 20 sessions of a tenant", async () => {
    const { weir, begun, busy } = await replicas({ tenant: { costUsd: BUDGET_USD, per: "month" } });
    await expectTenantToHold(weir, begun);
    expect(busy.size).toBe(REPLICAS.length);
  });
});
