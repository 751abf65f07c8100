import { join } from "node:path";
import { expect, it } from "vitest";
import { defineAgent, type Weir, z } from "weir";
import { backUpTo, restoreFrom } from "../../packages/weir/src/node/backups.ts";
import { eventually } from "../support/logs.ts";
import { scratchFolder } from "../support/scratch.ts";
import { listed, open, settingsOf } from "./support.ts";

const hears = (tag: string) => ({ inputs: { item: z.string() }, listen: { item: { include: [tag] } } });
const step = (agent: string, item: string) => ({ agent, inputs: { item: { value: item } } });

/** Backs up after `prepare`, and opens the restored copy. No agent gets past `gate` in the original. */
async function restoredAfter<T>(prepare: (weir: Weir, reached: () => Promise<unknown>) => Promise<T>) {
  const world = { shipped: [] as string[], isOriginal: true, reached: false };
  const agents = [
    defineAgent({
      name: "gate",
      ...hears("order"),
      outputs: { checked: z.string() },
      async process({ item }, ctx) {
        world.reached = true;
        if (world.isOriginal && item === "broken") throw new Error("down");
        if (world.isOriginal) await new Promise(() => {});
        if (/^s\d/.test(item)) ctx.send(item, { value: "by letter", tags: ["checked"] });
        return { checked: item };
      },
    }),
    defineAgent({
      name: "ship",
      effect: "once",
      ...hears("checked"),
      process: ({ item }) => void world.shipped.push(item),
    }),
  ];
  const original = await open({}, { agents });
  const kept = await prepare(original.weir, () => eventually(() => expect(world.reached).toBe(true)));
  await original.node.stop();
  const [path, dataDir] = [join(scratchFolder(), "backup.gz"), scratchFolder()];
  await backUpTo(path, original.settings);
  await restoreFrom(path, await settingsOf({ dataDir }));
  world.isOriginal = false;
  const { weir } = await open({ dataDir }, { agents });
  const asked = () =>
    eventually(async () => {
      const approvals = await weir.approvals.list();
      expect(approvals).toMatchObject([{ agent: "ship", kind: "outcome", reason: expect.stringContaining("backup") }]);
      return approvals[0].id;
    });
  return { weir, kept, asked, shipped: world.shipped };
}

it("asks before an action of a run that was open, takes the answer, and lets new runs act", async () => {
  const plan = { steps: { g: step("gate", "sofa"), s: { ...step("ship", "sofa"), after: ["g"] } } };
  const { weir, kept, asked, shipped } = await restoredAfter(async (weir, reached) => {
    const session = await weir.sessions.create();
    session.run({ id: "old", plan }).catch(() => {});
    return reached().then(() => session.id);
  });
  const [approval, session] = [await asked(), await weir.sessions.open(kept)];
  await session.run({ plan: { steps: { s: step("ship", "lamp") } } });
  await weir.approvals.decide({ approval, decision: "done" });
  expect(await session.run({ id: "old", plan })).toMatchObject({ status: "done" });
  expect(shipped).toEqual(["lamp"]);
});

it("asks before an action that open work sets off by a tag, and no more once the session is idle", async () => {
  const { weir, kept, asked, shipped } = await restoredAfter(async (weir, reached) => {
    const session = await weir.sessions.create({ agents: ["gate", "ship"] });
    await session.post({ value: "desk", tags: ["order"] });
    return reached().then(() => session.id);
  });
  const session = await weir.sessions.open(kept);
  await weir.approvals.decide({ approval: await asked(), decision: "allow" });
  await eventually(async () => expect((await session.status()).firings).toEqual([]));
  await session.post({ value: "chair", tags: ["order"] });
  await eventually(() => expect(shipped).toEqual(["desk", "chair"]));
});

it("asks before an action that open work sets off in another session", async () => {
  const { asked, shipped } = await restoredAfter(async (weir, reached) => {
    const warehouse = await weir.sessions.create({ agents: ["ship"] });
    await (await weir.sessions.create({ agents: ["gate"] })).post({ value: warehouse.id, tags: ["order"] });
    await reached();
  });
  await asked();
  expect(shipped).toEqual([]);
});

it("asks in the retry of a run that had failed before the backup, which the original may have retried too", async () => {
  const plan = { steps: { g: step("gate", "broken"), s: { ...step("ship", "bed"), after: ["g"] } } };
  const { weir, asked, shipped } = await restoredAfter(async (weir) => (await weir.sessions.create()).run({ plan }));
  await weir.runs.retry({ runs: await listed(weir.runs.list()) });
  await asked();
  expect(shipped).toEqual([]);
});
