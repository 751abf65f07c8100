import { planPrice, statsShow } from "@weir/messages";
import { describe, expect, it } from "vitest";
import { defineAgent, z } from "weir";
import { inTurn, open, SOLVE, solver, times } from "./harness.ts";

const numberIn = (question) => Number(/\d+/.exec(question)[0]);
const truth = (question) => `${numberIn(question) * 2}`;

/** It doubles the number in a question, and is wrong in a way of its own wherever `errs` says. */
const doubler = (name, costUsd, errs, more = () => ({})) =>
  solver(name, {
    costUsd,
    answer: (question) => ({
      answer: errs(numberIn(question), question) ? `${name}?` : truth(question),
      ...more(question),
    }),
  });

async function taught(agents, questions, latencyMs) {
  const opened = await open(agents);
  const observe = ({ name, answer, costUsd }, question) => {
    const output = answer(question);
    return {
      agent: name,
      input: { question },
      output,
      quality: Number(output.answer === truth(question)),
      costUsd,
      latencyMs,
    };
  };
  await opened.weir.agents.observe(questions.flatMap((question) => agents.map((agent) => observe(agent, question))));
  const choice = async (budget) => (await opened.weir.request(planPrice, { plan: SOLVE, budget })).choices.solve;
  return { ...opened, choice };
}

const QUESTIONS = times(300, (at) => `double ${at}`);
const errsAt = (remainder) => (number) => number % 5 === remainder;

describe("a cascade", () => {
  const team = () => [
    doubler("a", 0.001, errsAt(0)),
    doubler("b", 0.001, errsAt(1)),
    doubler("judge", 0.1, () => false),
  ];

  it("stops where two cheap agents agree, and asks the dear one where they do not", async () => {
    const { solve } = await taught(team(), QUESTIONS);
    const [agreed, disputed] = [
      await solve({ minQuality: 0.99 }, "double 1002"),
      await solve({ minQuality: 0.99 }, "double 1000"),
    ];
    expect(agreed).toMatchObject({ outputs: { answer: "2004" }, usage: { costUsd: 0.002 } });
    expect(disputed).toMatchObject({ outputs: { answer: "2000" }, usage: { costUsd: 0.102 } });
  });

  it("goes on past a member that fails", async () => {
    const agents = team();
    const { solve } = await taught(agents, QUESTIONS);
    agents[0].answer = () => Promise.reject(new Error("down"));
    expect((await solve({ minQuality: 0.99 }, "double 1002")).outputs.answer).toBe("2004");
    expect(agents[2].calls).toBe(1);
  });

  it("is given up once a member no longer is as its examples were", async () => {
    const { weir, choice } = await taught(team(), QUESTIONS);
    await weir.agents.observe(times(20, () => ({ agent: "a", quality: 0 })));
    expect(await choice({ minQuality: 0.99 })).not.toMatch(/\ba\b/);
  });

  it("can be run again from the plan that pricing gave", async () => {
    const { weir, solve } = await taught(team(), QUESTIONS);
    const { plan } = await weir.request(planPrice, { plan: SOLVE, budget: { minQuality: 0.99 } });
    expect(plan.steps.solve.agent).toBe("plan.strategy");
    expect((await solve({ minQuality: 0.99 }, "double 7", plan)).outputs.answer).toBe("14");
  });

  it("never repeats an agent that has effects", async () => {
    const agents = team().map((one) => ({ ...one, agent: solver(one.name, {}, { effect: "once" }).agent }));
    expect(await (await taught(agents, QUESTIONS)).choice({ minQuality: 0.99 })).toBe("judge");
  });

  it("escalates where the cheap agent is not confident", async () => {
    const confidence = (question) => ({ confidence: errsAt(0)(numberIn(question)) ? 0.3 : 0.9 });
    const { solve } = await taught(
      [doubler("a", 0.001, errsAt(0), confidence), doubler("judge", 0.1, () => false)],
      QUESTIONS,
    );
    expect((await solve({ minQuality: 0.99 }, "double 1001")).usage.costUsd).toBe(0.001);
    expect((await solve({ minQuality: 0.99 }, "double 1000")).outputs.answer).toBe("2000");
  });

  it("escalates where a checker fails the answer, and learns from its verdicts", async () => {
    const checker = defineAgent({
      name: "checker",
      capability: "check:solve",
      inputs: { question: z.string(), answer: z.string() },
      outputs: { ok: z.boolean() },
      process: ({ question, answer }) => ({ ok: answer === truth(question) }),
    });
    const { weir, solve } = await open([doubler("a", 0.001, errsAt(0)), doubler("judge", 0.1, () => false), checker]);
    await weir.agents.observe(
      times(10, (at) => [
        { agent: "a", quality: Number(at % 5 > 0), costUsd: 0.001 },
        { agent: "judge", quality: 1, costUsd: 0.1 },
      ]).flat(),
    );
    const runs = await inTurn(2, (at) => solve({ minQuality: 0.99 }, `double ${at}`));
    expect(runs.map(({ outputs, usage }) => [outputs.answer, usage.costUsd])).toEqual([
      ["0", 0.101],
      ["2", 0.001],
    ]);
    expect((await weir.request(statsShow, { subjects: [{ agent: "a" }] }))[0].quality.samples).toBe(12);
  });
});

it("votes where time is short, with no more voters than help", async () => {
  const good = times(3, (at) => doubler(`good${at}`, 0.01, errsAt(at)));
  const poor = times(2, (at) => doubler(`poor${at}`, 0.01, (number) => number % 7 > at));
  const { solve, choice } = await taught([...good, ...poor], QUESTIONS, 10_000);
  const budget = { optimize: "quality", latencyMs: 11_000 };
  expect(await choice(budget)).toBe("vote(good0, good1, good2)");
  expect(await solve(budget, "double 1000")).toMatchObject({ outputs: { answer: "2000" }, usage: { costUsd: 0.03 } });
});

it("routes each request to the agent that suits it", async () => {
  const agents = [
    doubler("junior", 0.001, (_, question) => question.includes("tricky")),
    doubler("senior", 0.1, () => false),
  ];
  const { solve } = await taught(
    agents,
    times(300, (at) => `a ${at % 3 ? "plain" : "tricky"} sum: double ${at}`),
  );
  const runs = await inTurn(2, (at) => solve({ minQuality: 0.99 }, `a ${at ? "plain" : "tricky"} sum: double 1000`));
  expect(runs.map(({ outputs, usage }) => [outputs.answer, usage.costUsd])).toEqual([
    ["2000", 0.1],
    ["2000", 0.001],
  ]);
});

it("reuses a result for the same input and user, with its labels", async () => {
  const answer = (question, ctx) => ctx.label({ trusted: false }) ?? { answer: question };
  const lookup = solver("lookup", { costUsd: 0.01, answer }, { properties: { cacheMs: 60_000 } });
  const { weir, session, solve } = await open([lookup]);
  const plan = { ...SOLVE, steps: { solve: { agent: "lookup", inputs: SOLVE.steps.solve.inputs } } };
  const runs = await inTurn(3, (at) => solve({}, at < 2 ? "same" : "other", plan));
  expect(runs.map(({ outputs, usage }) => [outputs.answer, usage.costUsd])).toEqual([
    ["same", 0.01],
    ["same", 0],
    ["other", 0.01],
  ]);
  const trust = [];
  for await (const { labels } of session.read({ include: ["run.finished"], follow: false })) trust.push(labels.trusted);
  expect(trust).toEqual([false, false, false]);

  await (await weir.sessions.create({ user: "ada" })).run({ plan, input: { question: "same" } });
  expect(lookup.calls).toBe(3);
});
