import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { defineAgent, z } from "weir";
import {
  bestOf,
  calibrate,
  debate,
  handoff,
  mapReduce,
  pipeline,
  planExecuteCritique,
  refine,
  router,
  treeSearch,
  vote,
} from "weir/library";
import { fakeClock } from "weir/testing";
import { callAlone, fail, fake, open } from "./harness.ts";

const never = () => fake("never", "", "ok reason", () => ({ ok: false, reason: "Not good enough." }));

describe("pipeline", () => {
  const stage = (name, from, to, process) =>
    defineAgent({
      name,
      inputs: { [from]: z.number() },
      outputs: { [to]: z.number() },
      process: (values) => ({ [to]: process(values[from]) }),
    });

  it("chains lone ports whatever their names, and can use a stage twice", async () => {
    const double = stage("double", "n", "twice", (n) => 2 * n);
    const { session } = await open({ agents: [double] });
    expect((await session.run({ plan: pipeline(double, double), input: { n: 3 } })).outputs).toEqual({ twice: 12 });
  });

  it("stops at the stage that fails, and names it", async () => {
    const [broken, last] = [
      stage("broken", "n", "n", () => fail("No luck.")),
      fake("last", "n", "n", (values) => values),
    ];
    const { session } = await open({ agents: [broken, last] });
    const { status, error } = await session.run({ plan: pipeline(broken, last), input: { n: 1 } });
    expect([status, error.message, last.calls]).toEqual(["failed", expect.stringMatching(/broken.*No luck/), []]);
  });
});

describe("router", () => {
  const says = (name, intent, confidence) => fake(name, "text", "intent confidence", () => ({ intent, confidence }));
  const desk = (name) => fake(name, "text", "by", () => ({ by: name }));
  const triage = (options) =>
    router({ name: "triage", routes: { bill: desk("accounts") }, otherwise: desk("front"), ...options });

  it("escalates past a classifier that fails, is unsure, or names no route", async () => {
    const broken = fake("broken", "text", "intent confidence", () => fail("Down."));
    const classifiers = [broken, says("unsure", "bill", 0.5), says("odd", "constructor", 1), says("sure", "bill", 0.9)];
    expect(await callAlone(triage({ classifiers }))).toEqual({
      by: "accounts",
      outcome: { status: "escalated", intent: "bill", confidence: 0.9 },
    });
  });

  it("takes the safe default where calibration shows that the confidence is empty", async () => {
    const boaster = [true, false, true, false].map((correct) => ({ confidence: 0.99, correct }));
    const agent = triage({ classifiers: [says("boaster", "bill", 0.99)], calibration: { boaster } });
    expect(await callAlone(agent)).toEqual({ by: "front", outcome: { status: "default" } });
  });

  it("asks a person last, and takes the default if no one answers in time", async () => {
    const clock = fakeClock();
    const agent = triage({ classifiers: [says("unsure", "bill", 0)], askPerson: { timeoutMs: 60_000 } });
    const test = await open({ agents: [agent], clock });
    const answered = test.call(agent);
    await test.idle();
    await test.session.answer({ question: (await test.session.questions())[0].id, value: "bill" });
    expect(await answered).toMatchObject({ by: "accounts", outcome: { status: "escalated" } });

    const ignored = test.call(agent);
    await test.idle();
    clock.advance(60_000);
    expect(await ignored).toMatchObject({ by: "front", outcome: { status: "default" } });
  });

  it("calibrates to a figure that never falls as confidence rises, and never reaches 1", () => {
    const share = fc.nat(10).map((tenths) => tenths / 10);
    const samples = fc.array(fc.record({ confidence: share, correct: fc.boolean() }));
    const holds = (given, a, b) => {
      const calibrated = calibrate(given);
      return calibrated(Math.min(a, b)) <= calibrated(Math.max(a, b)) && calibrated(1) < 1;
    };
    fc.assert(fc.property(samples, share, share, holds), { seed: 1 });
  });
});

describe("plan, execute and critique", () => {
  const executor = () =>
    fake("executor", "step", "result", ({ step }) => (step === "bad" ? fail("It broke.") : { result: step }));

  it("gives a failed step and an overlong plan back to the planner, and redoes nothing", async () => {
    const plans = [["a", "bad", "b"], ["x", "x", "x", "x"], ["c"]];
    const planner = fake("planner", "results feedback", "steps", () => ({ steps: plans.shift() }));
    const critics = [fake("content", "", "ok", () => ({ ok: true }))];
    const { results, outcome } = await callAlone(
      planExecuteCritique({ name: "work", planner, executor: executor(), critics, maxSteps: 3 }),
    );
    expect([results.map(({ step }) => step), outcome]).toEqual([["a", "c"], { status: "done", rounds: 3, reason: "" }]);
    expect(planner.calls.map(({ feedback }) => feedback)).toEqual([
      undefined,
      expect.stringContaining("It broke."),
      "The plan has 4 steps, and may have 3.",
    ]);
  });

  it("gives the work so far at the ceiling", async () => {
    const planner = fake("planner", "", "steps", () => ({ steps: ["a"] }));
    const agent = planExecuteCritique({
      name: "work",
      planner,
      executor: executor(),
      critics: [never()],
      maxRounds: 2,
    });
    expect(await callAlone(agent)).toMatchObject({
      result: "a",
      outcome: { status: "ceiling", rounds: 2, reason: "Not good enough." },
    });
  });
});

describe("refine", () => {
  it("passes each objection on, and gives the last try at the ceiling", async () => {
    const writer = fake("writer", "feedback previous", "n", ({ previous }) => ({ n: (previous?.n ?? 0) + 1 }));
    const outputs = await callAlone(refine({ name: "refined", writer, validators: [never()] }));
    expect(outputs).toEqual({ n: 3, outcome: { status: "ceiling", rounds: 3, reason: "Not good enough." } });
    expect(writer.calls[2]).toEqual({ feedback: "Not good enough.", previous: { n: 2 } });
  });

  it("is stopped by the run's budget, however high its ceiling", async () => {
    const writer = fake("writer", "", "n", (_, ctx) => ctx.charge({ costUsd: 1 }), { maxCostUsd: 1 });
    const agent = refine({ name: "refined", writer, validators: [never()], maxRounds: 1000 });
    const { session } = await open({ agents: [agent] });
    const run = await session.run({ plan: pipeline(agent), budget: { costUsd: 2.5 } });
    expect([run.status, run.usage.costUsd, writer.calls.length]).toEqual(["aborted", 2, 2]);
  });

  it("keeps the distrust of what its writer read", async () => {
    const writer = fake("writer", "", "n", () => ({ n: 1 }), { labels: { trusted: false } });
    const agent = refine({ name: "refined", writer, validators: [never()], maxRounds: 1 });
    const { session } = await open({ agents: [agent] });
    expect((await session.run({ plan: pipeline(agent) })).labels).toMatchObject({ trusted: false });
  });
});

describe("best of", () => {
  const scorer = () => fake("scorer", "n", "score", ({ n }) => (n === 3 ? fail("Cannot say.") : { score: n }));
  const generator = () =>
    fake("generator", "attempt", "n", ({ attempt }) => (attempt === 4 ? fail("Dry.") : { n: attempt }));

  it("goes on without a candidate that fails, or cannot be scored", async () => {
    const outputs = await callAlone(bestOf({ name: "best", generator: generator(), scorer: scorer() }));
    expect(outputs).toEqual({ n: 2, outcome: { status: "done", generated: 4, passed: 4, score: 2 } });
  });

  it("fails with the filters' reasons where they leave nothing", async () => {
    const agent = bestOf({ name: "best", generator: generator(), filters: [never()], scorer: scorer() });
    await expect(callAlone(agent)).rejects.toMatchObject({
      code: "no_candidate",
      message: expect.stringContaining("Not good enough."),
    });
  });
});

describe("vote and debate", () => {
  const votersFor = (...answers) =>
    answers.map((answer, at) =>
      fake(`voter-${at}`, "others", "answer", () => (answer === null ? fail("Absent.") : { answer })),
    );

  it.each([
    [["Oslo", " oslo", null], { status: "done", votes: 2 }],
    [["Oslo", null, null], { status: "split", votes: 1 }],
    [["Oslo", "Oslo", "Rome", "Rome"], { status: "split", votes: 2 }],
  ])("counts %j as %j", async (answers, outcome) => {
    expect(await callAlone(vote({ name: "poll", voters: votersFor(...answers) }))).toMatchObject({
      answer: "Oslo",
      outcome,
    });
  });

  it("fails where every voter does", async () => {
    await expect(callAlone(vote({ name: "poll", voters: votersFor(null, null) }))).rejects.toThrow("Absent.");
  });

  it("ends a debate in which no one yields at the ceiling", async () => {
    const voters = votersFor("Rome", "Oslo", "Oslo");
    expect(await callAlone(debate({ name: "talk", voters }))).toEqual({
      answer: "Oslo",
      outcome: { status: "split", votes: 2, rounds: 3 },
    });
    expect(voters[1].calls[1].others).toEqual([{ answer: "Rome" }, { answer: "Oslo" }]);
  });
});

describe("tree search", () => {
  const search = (next, score, options) => {
    const scorer = fake("scorer", "state", "score solved", ({ state }) => score(state));
    const expander = fake("expander", "state", "next", ({ state }) => ({ next: next(state) }));
    return { scorer, agent: treeSearch({ name: "search", expander, scorer, width: 1, ...options }) };
  };

  it("goes back from a branch that fails", async () => {
    const tree = { root: ["lure", "plain"], plain: ["goal"] };
    const { agent } = search(
      (state) => tree[state] ?? fail("Dead end."),
      (state) => ({ score: state === "lure" ? 9 : 1, solved: state === "goal" }),
    );
    expect(await callAlone(agent, { state: "root" })).toMatchObject({
      path: ["root", "plain", "goal"],
      outcome: { status: "done" },
    });
  });

  it.each([
    [{ maxStates: 4 }, 3, "ceiling"],
    [{ maxDepth: 2 }, 2, "ceiling"],
    [{}, 5, "exhausted"],
  ])("in a ring with %j gives its best state, %i, as %s", async (limits, state, status) => {
    const { agent, scorer } = search(
      (n) => [(n + 1) % 6],
      (score) => ({ score }),
      limits,
    );
    expect(await callAlone(agent, { state: 0 })).toMatchObject({ state, outcome: { status, states: state + 1 } });
    expect(scorer.calls).toHaveLength(state + 1);
  });
});

describe("handoff", () => {
  const state = z.object({ turns: z.int() });
  const relay = (says) =>
    handoff({
      name: "relay",
      state,
      maxHandoffs: 2,
      agents: [fake("only", "state", "update next", ({ state }) => says(state))],
    });

  it("gives the state as it stands at the ceiling", async () => {
    const agent = relay(({ turns }) => ({ update: { turns: turns + 1 }, next: "only" }));
    expect(await callAlone(agent, { state: { turns: 0 } })).toEqual({
      state: { turns: 3 },
      outcome: { status: "ceiling", trail: ["only", "only", "only"] },
    });
  });

  it.each([
    [{ next: "stranger" }, 'handed on to "stranger"'],
    [{ update: { turns: "many" } }, "left a state that is not valid"],
    [{ update: "turns" }, "must give an object as its update"],
  ])("refuses %j", async (said, why) => {
    await expect(
      callAlone(
        relay(() => said),
        { state: { turns: 0 } },
      ),
    ).rejects.toMatchObject({ code: "invalid_handoff", message: expect.stringContaining(why) });
  });
});

describe("map and reduce", () => {
  const joiner = (options) => {
    const mapper = fake("mapper", "item", "result", ({ item }) =>
      item === "!" ? fail("Unreadable.") : { result: item },
    );
    const reducer = fake("reducer", "results", "result", ({ results }) => ({ result: results.join("") }));
    return { mapper, reducer, agent: mapReduce({ name: "joiner", mapper, reducer, fanIn: 3, ...options }) };
  };

  it("keeps the order through a tree of reductions, and lists the items that it left out", async () => {
    const { agent, reducer } = joiner({ maxFailures: 2 });
    expect(await callAlone(agent, { items: [..."a!bcdefg!hijk"] })).toEqual({
      result: "abcdefghijk",
      outcome: { status: "partial", failed: [1, 8] },
    });
    expect(Math.max(...reducer.calls.map(({ results }) => results.length))).toBe(3);
  });

  it("reduces no items, names the item that fails it, and refuses too many before any work", async () => {
    const { agent, mapper } = joiner({ concurrency: 1, maxItems: 4 });
    const test = await open({ agents: [agent] });
    expect(await test.call(agent, { items: [] })).toMatchObject({ result: "" });
    await expect(test.call(agent, { items: [..."abcde"] })).rejects.toThrow("items");
    await expect(test.call(agent, { items: [..."a!bc"] })).rejects.toThrow(/Item 1 failed.*Unreadable/);
    expect(mapper.calls).toHaveLength(2);
  });
});

it("a pattern that is put together wrongly is refused where it is defined", () => {
  const writer = fake("writer", "", "answer", () => ({}));
  const payer = fake("payer", "", "answer", () => ({}), { effect: "once" });
  expect(() => refine({ name: "x", writer, validators: [never()], maxRounds: Number.POSITIVE_INFINITY })).toThrow(
    "maxRounds",
  );
  expect(() => refine({ name: "x", writer, validators: [writer] })).toThrow('needs "ok" among the outputs of "writer"');
  expect(() => vote({ name: "x", voters: [payer] })).toThrow('would repeat "payer"');
  expect(() => vote({ name: "x", voters: [writer], quorum: 2 })).toThrow("quorum of 2");
  expect(() => pipeline()).toThrow("at least one stage");
});
