import { expect, it, onTestFinished, vi } from "vitest";
import { defineAgent, z } from "../index.ts";
import { fakeClock, scriptedModel, testSession } from "./index.ts";

const DAY_MS = 86_400_000;

async function open(options) {
  const test = await testSession(options);
  onTestFinished(() => test.close());
  return test;
}

const asker = defineAgent({
  name: "asker",
  inputs: { question: z.string() },
  outputs: { reply: z.string() },
  listen: { question: { include: ["user"] } },
  process: async ({ question }, ctx) => ({
    reply: (await ctx.model.chat({ messages: [{ role: "user", content: question }] })).text,
  }),
});

it("runs an agent by a call or by a message, on a scripted model that fails when its script ends", async () => {
  const test = await open({ agents: [asker], models: [scriptedModel({ replies: ["One", "Two"] })] });
  await test.session.post({ value: "First?", tags: ["user"] });
  expect(await test.values("reply")).toEqual(["One"]);
  expect(await test.call(asker, { question: "Second?" })).toEqual({ reply: "Two" });
  await expect(test.call(asker, { question: "Third?" })).rejects.toMatchObject({ code: "script_ended" });
});

it("reaches no model that the process's variables name", async () => {
  vi.stubEnv("WEIR_MODEL", "./model.gguf");
  onTestFinished(() => void vi.unstubAllEnvs());
  const names = defineAgent({
    name: "names",
    outputs: { names: z.unknown() },
    process: (_, ctx) => ({ names: ctx.model.names }),
  });
  expect(await (await open({ agents: [names] })).call(names)).toEqual({ names: [] });
});

it("lets a week pass at once", async () => {
  const clock = fakeClock();
  const reminder = defineAgent({
    name: "reminder",
    inputs: { note: z.string() },
    outputs: { reminder: z.string() },
    listen: { note: { include: ["user"] } },
    async process({ note }, ctx) {
      await ctx.sleep(7 * DAY_MS);
      return { reminder: note };
    },
  });
  const test = await open({ agents: [reminder], clock });
  await test.session.post({ value: "Renew", tags: ["user"] });
  await test.idle();
  clock.advance(7 * DAY_MS - 1);
  expect(await test.values("reminder")).toEqual([]);
  clock.advance(1);
  expect(await test.values("reminder")).toEqual(["Renew"]);
});

it("calls timers back in the order that they come due, but for those that were called off", () => {
  const clock = fakeClock(0);
  const fired = [];
  for (const ms of [30, 10, 50]) clock.after(ms, () => fired.push(ms));
  clock.after(20, () => fired.push(20))();
  clock.advance(40);
  expect([fired, clock.now()]).toEqual([[10, 30], 40]);
  expect(() => clock.advance(-1)).toThrow("0 or more");
});
