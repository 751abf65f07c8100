import { expect, it } from "vitest";
import { defineAgent, z } from "weir";
import { layOut } from "../../packages/console/src/plan/lay-out.ts";
import { runState, stepState, stepUsage } from "../../packages/console/src/plan/step-state.ts";
import { Runs } from "../../packages/react/src/chat/runs.ts";
import { Transcript } from "../../packages/react/src/chat/transcript.ts";
import { openGateway } from "../gateway/harness.ts";

async function fold(session) {
  const runs = new Runs();
  const transcript = new Transcript(runs);
  for await (const message of session.read({ follow: false, chunks: true })) {
    runs.add(message);
    transcript.add(message);
  }
  return { run: [...runs.byId.values()].at(-1), entries: transcript.entries };
}

const paid = defineAgent({
  name: "paid",
  inputs: { n: z.number() },
  outputs: { n: z.number() },
  maxCostUsd: 0.01,
  process({ n }, ctx) {
    ctx.charge({ costUsd: 0.01 });
    return { n };
  },
});
const broker = defineAgent({
  name: "broker",
  inputs: { n: z.number() },
  outputs: { n: z.number() },
  process: (inputs, ctx) => ctx.call("paid", inputs),
});
const broken = defineAgent({
  name: "broken",
  inputs: { n: z.number() },
  outputs: { n: z.number() },
  retries: 0,
  process() {
    throw new Error("It broke.");
  },
});

it("traces lists, fallbacks, skips, questions and nested spend to their steps", async () => {
  const { operator } = await openGateway([paid, broker, broken]);
  const session = await operator.sessions.create();
  const steps = {
    each: { agent: "broker", map: { over: "n" }, inputs: { n: { value: [1, 2, 3] } } },
    mended: { agent: "broken", fallback: ["paid"], inputs: { n: { value: 1 } } },
    never: { agent: "paid", when: { from: "mended.n", is: 9 }, inputs: { n: { value: 1 } } },
    sure: { ask: { prompt: "Go on?" }, after: ["each", "mended"] },
    last: { agent: "broken", after: ["sure"], inputs: { n: { value: 1 } } },
  };
  const running = session.run({ plan: { steps } });
  await expect.poll(() => session.questions(), { timeout: 30_000 }).toHaveLength(1);
  const states = (run) => [runState(run), ...Object.keys(steps).map((name) => stepState(run, name))];
  expect(states((await fold(session)).run)).toEqual(["waiting", "done", "done", "skipped", "waiting", "pending"]);

  await session.answer({ question: (await session.questions())[0].id, value: "yes" });
  const { usage } = await running;
  const { run, entries } = await fold(session);
  expect(states(run)).toEqual(["failed", "done", "done", "skipped", "done", "failed"]);
  expect(stepUsage(run.calls.get("each")).costUsd).toBeCloseTo(0.03);
  expect(run.costUsd).toBeCloseTo(usage.costUsd);
  expect(run.calls.get("mended").map(({ agent }) => agent)).toEqual(["broken", "paid"]);
  expect(entries.map(({ kind }) => kind)).toEqual(["run", "question", "error"]);
  const layers = Object.fromEntries(layOut(run.plan).map(({ name, layer }) => [name, layer]));
  expect(layers).toEqual({ each: 0, mended: 0, never: 1, sure: 1, last: 2 });
});

it("shows a post as the user's own words, whichever of Weir's tags it carries", async () => {
  const session = await (await openGateway()).operator.sessions.create();
  const tags = ["run.finished", "form.view", "form", "error", "execute"];
  for (const tag of tags) await session.post({ value: { id: "x" }, tags: [tag] });
  const { run, entries } = await fold(session);
  expect([run, entries.map(({ kind }) => kind)]).toEqual([undefined, tags.map(() => "said")]);
});
