import { planChoose, planPrice, statsRecord, statsShow } from "@weir/messages";
import { describe, expect, it } from "vitest";
import { createWeir } from "weir";
import { eventually } from "../support/logs.ts";
import { scratchFolder } from "../support/scratch.ts";
import { inTurn, open, SETTINGS, SOLVE, solver, times } from "./harness.ts";

const declared = (name, expected) => solver(name, { costUsd: expected.costUsd }, { expected });
const trio = () => [
  declared("cheap", { costUsd: 0.001, latencyMs: 5000, quality: 0.7 }),
  declared("quick", { costUsd: 0.01, latencyMs: 100, quality: 0.9 }),
  declared("sure", { costUsd: 0.1, latencyMs: 9000, quality: 0.99 }),
];
const answers = (runs) => runs.map((run) => run.outputs.answer);

describe("a capability", () => {
  it.each([
    [{ optimize: "cost" }, "cheap"],
    [{ optimize: "latency" }, "quick"],
    [{ optimize: "quality" }, "sure"],
    [{ minQuality: 0.8 }, "quick"],
    [{ optimize: "quality", costUsd: 0.05 }, "quick"],
  ])("under %j goes to %s", async (budget, agent) => {
    const { solve } = await open(trio());
    expect((await solve(budget)).outputs).toEqual({ answer: agent });
  });

  it("passes over an agent whose ports do not suit the step", async () => {
    const odd = solver("odd", {}, { inputs: {}, expected: { costUsd: 0, quality: 1 } });
    const { solve } = await open([odd, ...trio()]);
    expect((await solve({ optimize: "cost" })).outputs.answer).toBe("cheap");
  });

  it("is chosen inside a sub-plan, for all the items of a map", async () => {
    const { session } = await open(trio());
    const plan = {
      steps: { all: { plan: "one", map: { over: "question" }, inputs: { question: { from: "input.questions" } } } },
      outputs: { answers: { from: "all.answer" } },
      plans: { one: SOLVE },
    };
    const run = await session.run({
      plan,
      input: { questions: ["a", "b", "c"] },
      budget: { optimize: "quality", costUsd: 0.2 },
    });
    expect(run.outputs.answers).toEqual(["quick", "quick", "quick"]);
  });

  it("that no agent has is refused, with the nearest name", async () => {
    const { solve } = await open(trio());
    const plan = { steps: { solve: { ...SOLVE.steps.solve, capability: "solv" } } };
    await expect(solve({}, "why?", plan)).rejects.toThrow(/"solv".*Did you mean "solve"/);
  });
});

describe("a limit", () => {
  it("that cannot be met is refused before anything is spent, with the nearest plan", async () => {
    const agents = trio();
    const run = await (await open(agents)).solve({ costUsd: 0.009, minQuality: 0.9 });
    expect(run).toMatchObject({ status: "aborted", error: { code: "budget_exceeded" }, usage: { costUsd: 0 } });
    expect(run.error.message).toMatch(/nearest plan \(solve: quick\) takes \$0.01/);
    expect(agents.map(({ calls }) => calls)).toEqual([0, 0, 0]);
  });

  it("refuses nothing on account of an agent that has declared and shown nothing", async () => {
    const { solve } = await open([solver("new"), declared("poor", { costUsd: 0, quality: 0.6 })]);
    expect((await solve({ costUsd: 0.05, latencyMs: 10_000, minQuality: 0.9 })).outputs.answer).toBe("new");
  });

  it("takes a worst case for what it is, and lets steps that really charge less go on", async () => {
    const { solve } = await open([solver("frugal", { costUsd: 0.01 }, { maxCostUsd: 0.1 })]);
    const step = (at) => ({
      agent: "frugal",
      inputs: { question: { from: at ? `s${at - 1}.answer` : "input.question" } },
    });
    const plan = { steps: Object.fromEntries(times(5, (at) => [`s${at}`, step(at)])) };
    expect(await solve({ costUsd: 0.2 }, "why?", plan)).toMatchObject({ status: "done", usage: { costUsd: 0.05 } });
    expect(await solve({ steps: 4 }, "why?", plan)).toMatchObject({ status: "aborted", usage: { costUsd: 0 } });
  });
});

it("replans cheaper with what is left, where a step took more than was projected", async () => {
  const first = solver("first", { costUsd: 0.1 }, { capability: undefined, expected: { costUsd: 0.001 } });
  const { solve } = await open([first, ...trio()]);
  const steps = {
    first: { agent: "first", inputs: SOLVE.steps.solve.inputs },
    solve: { capability: "solve", inputs: { question: { from: "first.answer" } } },
  };
  const run = await solve({ costUsd: 0.15, optimize: "quality", onExceed: "replan" }, "why?", { ...SOLVE, steps });
  expect(run).toMatchObject({ status: "done", outputs: { answer: "quick" }, usage: { costUsd: 0.11 } });
  expect(first.calls).toBe(1);
});

describe("pricing", () => {
  it("gives the frontier and says why each alternative lost, and runs nothing", async () => {
    const agents = trio();
    const { weir } = await open(agents);
    const { plan, frontier, lost } = await weir.request(planPrice, { plan: SOLVE, budget: { minQuality: 0.8 } });
    expect(plan.steps.solve).toMatchObject({ agent: "quick", fallback: ["sure"] });
    expect(frontier.map(({ choices, chosen }) => [choices.solve, chosen])).toEqual([
      ["cheap", false],
      ["quick", true],
      ["sure", false],
    ]);
    expect(lost.map(({ reason }) => reason)).toEqual([
      "misses minQuality 0.8 with 0.7",
      "costs more: $0.1 against $0.01",
    ]);
    expect(agents.map(({ calls }) => calls)).toEqual([0, 0, 0]);
  });

  it("gives a step the model that suits the budget", async () => {
    const writer = solver(
      "writer",
      { answer: (_, ctx) => ({ answer: ctx.properties.model }) },
      { properties: { models: ["small", "large"] } },
    );
    const { weir, solve } = await open([writer]);
    const seen = (variant, quality, costUsd) => times(20, () => ({ agent: "writer", variant, quality, costUsd }));
    await weir.request(statsRecord, { observations: [...seen("small", 0.7, 0.001), ...seen("large", 0.95, 0.02)] });
    expect(answers([await solve({ minQuality: 0.6 }), await solve({ minQuality: 0.9 })])).toEqual(["small", "large"]);
  });

  it("corrects a data plan's assumptions by what its operators were seen to take", async () => {
    const { weir } = await open([]);
    const option = (name, latencyMs) => ({
      name,
      agent: "data.query",
      variant: name,
      expected: { costUsd: 0, latencyMs, quality: 1 },
    });
    const slots = [{ id: "read", options: [option("replica", 5), option("primary", 20)] }];
    expect((await weir.request(planChoose, { slots })).choices).toEqual({ read: "replica" });
    await weir.request(statsRecord, { observations: [{ agent: "data.query", variant: "replica", latencyMs: 300 }] });
    expect((await weir.request(planChoose, { slots })).choices).toEqual({ read: "primary" });
  });
});

describe("the optimizer", () => {
  it("moves off an agent that turns slow", async () => {
    const [usual, other] = [solver("usual"), solver("other", { delayMs: 150 })];
    const { weir, solve } = await open([usual, other]);
    await weir.agents.observe([
      ...times(50, () => ({ agent: "usual", latencyMs: 5 })),
      ...times(50, () => ({ agent: "other", latencyMs: 150 })),
    ]);
    expect((await solve({ optimize: "latency" })).outputs.answer).toBe("usual");
    usual.delayMs = 800;
    expect(answers(await inTurn(8, () => solve({ optimize: "latency" }))).at(-1)).toBe("other");
  });

  it("moves off an agent that has turned too slow to finish in time", async () => {
    const [usual, other] = [solver("usual", { delayMs: 3000 }), solver("other", {}, { expected: { costUsd: 0.01 } })];
    const { weir, solve } = await open([usual, other]);
    await weir.agents.observe(times(50, () => ({ agent: "usual", latencyMs: 5, costUsd: 0 })));
    const runs = await inTurn(6, () => solve({ optimize: "cost", latencyMs: 600 }));
    expect([runs[0].status, runs.at(-1).outputs.answer]).toEqual(["aborted", "other"]);
  });

  it("moves off an agent that turns wrong, and back once it is right again", async () => {
    const { weir, solve } = await open([solver("usual"), solver("other", { costUsd: 0.01 })]);
    const verdicts = (agent, count, quality, costUsd) =>
      weir.agents.observe(times(count, () => ({ agent, quality, costUsd })));
    const chosen = async () => (await solve({ minQuality: 0.9 })).outputs.answer;
    await verdicts("usual", 200, 1, 0);
    await verdicts("other", 200, 1, 0.01);
    expect(await chosen()).toBe("usual");
    await verdicts("usual", 5, 0, 0);
    expect(await chosen()).toBe("other");
    await verdicts("usual", 10, 1, 0);
    expect(await chosen()).toBe("usual");
  });

  it("falls back from an agent that fails, and then stops choosing it", async () => {
    const broken = solver("broken", { answer: () => Promise.reject(new Error("down")) }, { expected: { costUsd: 0 } });
    const { solve } = await open([broken, declared("other", { costUsd: 0.01 })]);
    expect(new Set(answers(await inTurn(10, () => solve({ optimize: "cost" }))))).toEqual(new Set(["other"]));
    expect(broken.calls).toBeGreaterThan(0);
    expect(broken.calls).toBeLessThan(6);
  });

  it("finds an agent that is cheaper than it declared, within a twentieth of its runs and spend", async () => {
    const [known, modest] = [
      declared("known", { costUsd: 0.01 }),
      solver("modest", { costUsd: 0.001 }, { expected: { costUsd: 0.015 } }),
    ];
    const lavish = declared("lavish", { costUsd: 1 });
    const { solve } = await open([known, modest, lavish]);
    const chosen = answers(await inTurn(25, () => solve({ optimize: "cost" })));
    expect(chosen.indexOf("modest")).toBe(19);
    expect(chosen.at(-1)).toBe("modest");
    expect(lavish.calls).toBe(0);
  });

  it("projects the cost of a larger input than it has seen, and remembers after a restart", async () => {
    const metered = solver("metered", {
      answer: (question, ctx) => ctx.charge({ costUsd: question.length * 1e-5 }) ?? { answer: "" },
    });
    const options = { dataDir: scratchFolder(), agents: [metered.agent], ...SETTINGS };
    const first = await createWeir(options);
    const session = await first.sessions.create({});
    await inTurn(20, (at) => session.run({ plan: SOLVE, input: { question: "x".repeat(100 + 50 * at) } }));
    await eventually(async () =>
      expect((await first.request(statsShow, { subjects: [{ agent: "metered" }] }))[0].costUsd.samples).toBe(20),
    );
    await first.close();

    const { solve } = await open([metered], options);
    const { projection, usage } = await solve({}, "x".repeat(5000));
    expect(projection.costUsd / usage.costUsd).toBeCloseTo(1, 1);
  });
});
