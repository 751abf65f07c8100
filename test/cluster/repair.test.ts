import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { archiveWatermarks } from "@weir/agent";
import { expect, it } from "vitest";
import { defineAgent } from "weir";
import { cli, hasCluster, listed, newCluster, open } from "../operations/support.ts";
import { eventually } from "../support/logs.ts";

it.skipIf(!hasCluster)(
  "weir repair goes on past lost records, and asks before a once action that they may have held",
  async () => {
    const cluster = newCluster(1);
    const { kafka, mongodb } = cluster.settings;
    const config = join(cluster.dir, "weir.yaml");
    writeFileSync(config, JSON.stringify({ kafka, mongodb }));
    let refunds = 0;
    const agents = [defineAgent({ name: "refund", effect: "once", process: () => void refunds++ })];
    const plan = { steps: { sure: { ask: { prompt: "Refund?" } }, pay: { agent: "refund", after: ["sure"] } } };

    const first = await open({ kafka, mongodb }, { agents });
    const { id } = await first.weir.sessions.create();
    (await first.weir.sessions.open(id)).run({ id: "r", plan }).catch(() => {});
    const [question] = await eventually(async () => {
      const questions = await (await first.weir.sessions.open(id)).questions();
      expect(questions).toHaveLength(1);
      return questions;
    });
    const { log, store } = first.node.runtime.env;
    const end = await log.end(0);
    await eventually(async () => expect((await archiveWatermarks(store).get("0"))?.value).toBeGreaterThanOrEqual(end));
    await first.node.stop();

    const unarchived = await open({ kafka, mongodb }, { agents, services: ["coordinator", "agent-registry"] });
    await (await unarchived.weir.sessions.open(id)).answer({ question: question.id, value: "yes" });
    await eventually(() => expect(refunds).toBe(1));
    await unarchived.node.stop();
    await cluster.admin(async (admin) => {
      await admin.fetchTopicOffsets(cluster.topic);
      await admin.deleteTopicRecords({ topic: cluster.topic, partitions: [{ partition: 0, offset: "-1" }] });
    });

    expect(await cli(["repair", "--config", config])).toMatchObject({
      code: 1,
      err: expect.stringContaining("--accept-loss"),
    });
    expect(await cli(["repair", "--accept-loss", "--config", config])).toMatchObject({
      code: 0,
      out: expect.stringContaining("Repaired"),
    });
    const { weir } = await open({ kafka, mongodb }, { agents });
    const session = await weir.sessions.open(id);
    expect(await listed(session.read({ include: ["plan.ready"], follow: false }))).toHaveLength(1);
    await session.answer({ question: question.id, value: "yes" });
    await eventually(async () =>
      expect(await weir.approvals.list()).toMatchObject([{ agent: "refund", kind: "outcome" }]),
    );
    expect(refunds).toBe(1);
  },
);
