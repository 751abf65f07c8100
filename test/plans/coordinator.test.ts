import { describe, expect, it } from "vitest";
import { createWeir, defineAgent, streaming, z } from "weir";
import { all, gate, openWeir, take } from "../spine/harness.ts";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";
import { answer, call, openSession, question, textAgents, textOf } from "./agents.ts";

const join = (calls: string[] = []) =>
  defineAgent({
    name: "join",
    inputs: { left: z.string(), right: z.string() },
    outputs: { text: z.string() },
    process({ left, right }) {
      calls.push("join");
      return { text: `${left}|${right}` };
    },
  });
const joining = (left: object, right: object) => ({ agent: "join", inputs: { left, right } as never });
const never = { when: { from: "input.no" } };

describe("joins and conditions", () => {
  it("fires a join once, after branches of unequal length", async () => {
    const { agent, calls } = textAgents();
    const session = await openSession([agent("a"), join(calls)]);
    const steps = {
      short: call("a"),
      one: call("a"),
      two: call("a", "one"),
      three: call("a", "two"),
      both: joining({ from: "short.text" }, { from: "three.text" }),
    };
    const run = await session.run({ plan: { steps, outputs: textOf("both") } });
    expect(run.outputs).toEqual({ text: ">a|>a>a>a" });
    expect(calls.filter((name) => name === "join")).toHaveLength(1);
  });

  it("resolves a join whose branch was skipped, or fails it by name", async () => {
    const session = await openSession([textAgents().agent("a"), join()]);
    const branches = { kept: call("a"), off: call("a", undefined, never), further: call("a", "off") };
    const run = (right: object, outputs = textOf("both")) =>
      session.run({ plan: { steps: { ...branches, both: joining({ from: "kept.text" }, right) }, outputs } });

    expect(await run({ from: "further.text", default: "none" })).toMatchObject({
      status: "done",
      outputs: { text: ">a|none" },
      skipped: ["off", "further"],
    });
    expect((await run({ from: "further.text", or: ["kept.text"] })).outputs).toEqual({ text: ">a|>a" });
    expect((await run({ from: "further.text" })).error).toMatchObject({
      code: "missing_input",
      message: expect.stringMatching(/"both".*"right".*"further" was skipped/),
    });
    expect(await run({ value: "" }, textOf("further"))).toMatchObject({
      status: "failed",
      error: { code: "missing_output" },
    });
  });

  it("does not make a ready step wait for an unrelated slow one", async () => {
    const { agent } = textAgents();
    const { open, opened } = gate();
    const slow = agent("slow", { process: ({ text }) => opened.then(() => ({ text })) });
    const opener = agent("opener", { process: () => open() });
    const session = await openSession([slow, opener, agent("a")]);
    const steps = { slow: call("slow"), first: call("a"), second: call("opener", "first") };
    expect((await session.run({ plan: { steps } })).status).toBe("done");
  });
});

describe("maps, loops and sub-plans", () => {
  it("maps in order with bounded concurrency, and over no items", async () => {
    let [running, most] = [0, 0];
    const double = defineAgent({
      name: "double",
      inputs: { n: z.number() },
      outputs: { n: z.number() },
      async process({ n }) {
        most = Math.max(most, ++running);
        await new Promise((resolve) => setTimeout(resolve, 20 - n));
        running--;
        return { n: 2 * n };
      },
    });
    const session = await openSession([double]);
    const plan = {
      steps: { each: { agent: "double", inputs: { n: { from: "input.list" } }, map: { over: "n", concurrency: 3 } } },
      outputs: { doubled: { from: "each.n" } },
    };
    const list = Array.from({ length: 12 }, (_, n) => n);
    expect((await session.run({ plan, input: { list } })).outputs).toEqual({ doubled: list.map((n) => 2 * n) });
    expect(most).toBeLessThanOrEqual(3);
    expect(most).toBeGreaterThan(1);
    expect((await session.run({ plan, input: { list: [] } })).outputs).toEqual({ doubled: [] });
    expect((await session.run({ plan, input: { list: [1, "x"] } })).error?.message).toMatch(/"each#1"/);
    expect((await session.run({ plan, input: { list: 7 } })).error?.message).toMatch(/not a list/);
  });

  it("loops a sub-plan until its condition holds, and no further than its bound", async () => {
    const session = await openSession([textAgents().agent("a")]);
    const plans = { round: { steps: { add: call("a", "input") }, outputs: textOf("add") } };
    const run = (max: number) => {
      const loop = { max, feed: { text: "text" }, until: { from: "again.text", is: ">a>a>a" } };
      const steps = { again: { plan: "round", inputs: { text: { value: "" } }, loop } };
      return session.run({ plan: { steps, plans, outputs: textOf("again") } });
    };
    expect((await run(9)).outputs).toEqual({ text: ">a>a>a" });
    expect((await run(2)).error?.code).toBe("loop_exhausted");
  });

  it("resumes one waiting branch after a restart, leaves the other waiting, and redoes nothing", async () => {
    const { agent, calls } = textAgents();
    const options = {
      dataDir: scratchFolder(),
      config: false as const,
      embedding: false as const,
      agents: [agent("before"), agent("after")],
    };
    const branch = {
      steps: {
        before: call("before", "input"),
        check: { ask: { prompt: "Go on?" }, inputs: textOf("before") },
        after: { agent: "after", inputs: { text: { from: "check.answer" } } },
      },
      outputs: textOf("after"),
    };
    const plan = {
      steps: { each: { plan: "branch", inputs: { text: { value: ["x", "y"] } }, map: { over: "text" } } },
      plans: { branch },
      outputs: textOf("each"),
    };
    const first = await createWeir(options);
    const started = await first.sessions.create({});
    started.run({ id: "run", plan }).catch(() => undefined);
    await question(started, 2);
    await first.close();

    const session = await closedAfterTest(await createWeir(options)).sessions.open(started.id);
    const questions = await session.questions();
    const about = (text: string) =>
      questions.find(({ value }) => JSON.stringify(value).includes(`"${text}>`))?.id as string;
    await session.answer({ question: about("y"), value: "Y" });
    await take(session, "text", 3);
    expect((await session.questions()).map(({ id }) => id)).toEqual([about("x")]);
    await session.answer({ question: about("x"), value: "X" });
    expect((await session.run({ id: "run", plan })).outputs).toEqual({ text: ["X>after", "Y>after"] });
    expect(calls).toEqual(["before", "before", "after", "after"]);
  });
});

describe("streams", () => {
  const reader = (heard: (word: string) => void) =>
    defineAgent({
      name: "reader",
      inputs: { text: streaming(z.string()) },
      outputs: { text: z.string() },
      async process({ text }, ctx) {
        for await (const word of text) {
          ctx.emit("text", word.toUpperCase());
          heard(word);
        }
      },
    });
  const chain = (first: object) => ({
    steps: { one: call("writer", undefined, first), two: call("reader", "one"), three: call("reader", "two") },
    outputs: textOf("three"),
  });

  it("starts each stage at the first chunk", async () => {
    const { open, opened } = gate();
    const writer = textAgents().agent("writer", {
      async process(_, ctx) {
        ctx.emit("text", "a");
        await opened;
        ctx.emit("text", "b");
      },
    });
    const session = await openSession([writer, reader((word) => word === "A" && open())]);
    expect((await session.run({ plan: chain({}) })).outputs).toEqual({ text: "AB" });
  });

  it("drops what was made from the chunks of an attempt that failed", async () => {
    const { agent } = textAgents();
    const { open, opened } = gate();
    const writer = agent("writer", {
      async process(_, ctx) {
        ctx.emit("text", "x");
        await opened;
        throw new Error("cut off");
      },
    });
    const session = await openSession([writer, agent("spare"), reader((word) => word === "X" && open())]);
    expect((await session.run({ plan: chain({ fallback: ["spare"] }) })).outputs).toEqual({ text: ">SPARE" });
  });
});

describe("failures", () => {
  it("retries, then falls back, with one idempotency key for all attempts at a write", async () => {
    const { agent, calls } = textAgents();
    const keys = new Set<string>();
    const flaky = agent("flaky", {
      effect: "idempotent",
      process: (_, ctx) => Promise.reject(new Error(`down ${keys.add(ctx.idempotencyKey).size}`)),
    });
    const session = await openSession([flaky, agent("spare")]);
    const steps = { only: call("flaky", undefined, { retries: 2, backoffMs: 5, fallback: ["spare"] }) };
    expect((await session.run({ plan: { steps, outputs: textOf("only") } })).outputs).toEqual({ text: ">spare" });
    expect(calls).toEqual(["flaky", "flaky", "flaky", "spare"]);
    expect(keys.size).toBe(1);
  });

  it("falls back to another agent of the step's capability", async () => {
    const { agent, failing, calls } = textAgents();
    const session = await openSession([
      failing("cheap", { capability: "job", expected: { costUsd: 0, quality: 1, latencyMs: 1 } }),
      agent("dear", { capability: "job", expected: { costUsd: 1, quality: 0.9, latencyMs: 900 } }),
    ]);
    const plan = { steps: { only: { capability: "job", inputs: { text: { value: "" } } } }, outputs: textOf("only") };
    expect((await session.run({ plan })).outputs).toEqual({ text: ">dear" });
    expect(calls).toEqual(["cheap", "dear"]);
  });

  it("neither repeats nor replaces a once action, even inside a sub-plan that may be retried", async () => {
    const { agent, failing, calls } = textAgents();
    const session = await openSession([
      failing("pay", { effect: "once" }),
      agent("send", { effect: "once" }),
      failing("bad"),
      agent("spare"),
    ]);
    const direct = { only: call("pay", undefined, { retries: 3, fallback: ["spare"] }) };
    expect((await session.run({ plan: { steps: direct, onFailure: "replan" } })).status).toBe("failed");
    const plans = { inner: { steps: { send: call("send"), bad: call("bad", "send") } } };
    const run = await session.run({ plan: { steps: { outer: { plan: "inner", retries: 3, backoffMs: 0 } }, plans } });
    expect(run.error?.message).toMatch(/"outer\/bad" \(bad\) failed: bad is down/);
    expect(calls).toEqual(["pay", "send", "bad"]);
  });

  it("compensates in reverse order, goes on past a compensation that fails, and keeps partial outputs", async () => {
    const { agent, failing } = textAgents();
    const undone: string[] = [];
    const undo = agent("undo", { effect: "idempotent", process: ({ text }) => void undone.push(text) });
    const session = await openSession([agent("book", { effect: "once" }), undo, failing("bad")]);
    const booked = (name: string, after?: string, by = "undo") =>
      call("book", after, { compensate: { agent: by, inputs: textOf(name) } });
    const steps = { a: booked("a"), b: booked("b", "a", "bad"), c: booked("c", "b"), d: call("bad", "c") };
    const run = await session.run({
      plan: { steps, outputs: { early: { from: "a.text" }, late: { from: "d.text" } } },
    });
    expect(undone).toEqual([">book>book>book", ">book"]);
    expect(run).toMatchObject({
      status: "failed",
      outputs: { early: ">book" },
      error: { details: { step: "d", agent: "bad" } },
    });
    expect(run.error?.message).toMatch(/Step "b" was not undone/);
  });

  it("asks for a new plan that keeps finished work", async () => {
    const { agent, failing, calls } = textAgents();
    const description = "Translates a text into French";
    const session = await openSession([
      agent("fetch"),
      failing("translator", { description }),
      agent("other-translator", { description }),
    ]);
    const steps = { get: call("fetch"), turn: call("translator", "get") };
    const run = await session.run({ plan: { steps, outputs: textOf("turn"), onFailure: "replan" } });
    expect(run.outputs).toEqual({ text: ">fetch>other-translator" });
    expect(calls).toEqual(["fetch", "translator", "other-translator"]);
  });

  it("drops a result that arrives after its timeout", async () => {
    const { agent, calls } = textAgents();
    const [late, returned] = [gate(), gate()];
    const slow = agent("slow", { process: () => late.opened.then(() => ({ text: "late" })).finally(returned.open) });
    const session = await openSession([slow, agent("next")]);
    const plans = { inner: { steps: { slow: call("slow") }, outputs: textOf("slow") } };
    const steps = { outer: { plan: "inner", timeoutMs: 1500 }, next: call("next", "outer") };
    expect((await session.run({ plan: { steps, plans } })).error?.code).toBe("timeout");
    late.open();
    await returned.opened;
    await session.post({ value: "a message after the late result" });
    expect(await all(session, { include: ["text"] })).toEqual([]);
    expect(calls).toEqual(["slow"]);
  });

  it("cancels calls in flight at any depth", async () => {
    const [started, aborted] = [gate(), gate()];
    const deep = textAgents().agent("deep", {
      process(_, { signal }) {
        started.open();
        return new Promise((_resolve, reject) => signal.addEventListener("abort", () => reject(aborted.open())));
      },
    });
    const caller = textAgents().agent("caller", { process: (inputs, ctx) => ctx.call("deep", inputs) as never });
    const weir = await openWeir([deep, caller]);
    await weir.plans.save({ name: "saved", plan: { steps: { call: call("caller", "input") } } });
    const plan = { steps: { outer: { plan: "inner" } }, plans: { inner: { steps: { saved: call("saved") } } } };
    const cancel = new AbortController();
    const run = (await weir.sessions.create({})).run({ plan, signal: cancel.signal });
    await started.opened;
    cancel.abort();
    await aborted.opened;
    expect((await run).status).toBe("cancelled");
  });
});

describe("budgets", () => {
  const expected = (costUsd: number, quality: number) => ({
    expected: { costUsd, quality, latencyMs: 1 },
    maxCostUsd: costUsd,
  });
  async function overrun(onExceed: "abort" | "replan" | "ask") {
    const { agent, calls } = textAgents();
    const spends = (costUsd: number) => ({
      process({ text }, ctx) {
        ctx.charge({ costUsd });
        return { text: `${text}$` };
      },
    });
    const session = await openSession([
      agent("greedy", { ...expected(0.01, 1), maxCostUsd: 0.07, ...spends(0.07) }),
      agent("fine", { capability: "job", ...expected(0.05, 0.99), ...spends(0.01), maxCostUsd: 0.02 }),
      agent("plain", { capability: "job", ...expected(0.01, 0.6), ...spends(0.01) }),
    ]);
    const steps = { first: call("greedy"), second: { capability: "job", inputs: textOf("first") } };
    const plan = { steps, outputs: { early: { from: "first.text" }, late: { from: "second.text" } } };
    return { calls, session, running: session.run({ plan, budget: { costUsd: 0.1, optimize: "quality", onExceed } }) };
  }

  it("aborts with the partial outputs once the projection passes a limit, and says so on the stream", async () => {
    const { running, session, calls } = await overrun("abort");
    expect(await running).toMatchObject({
      status: "aborted",
      outputs: { early: "$" },
      error: { code: "budget_exceeded" },
    });
    expect(calls).toEqual(["greedy"]);
    const [figures] = await all(session, { include: ["run.projection"] });
    expect(figures.value).toMatchObject({ actual: { costUsd: 0.07 }, projected: { costUsd: expect.closeTo(0.12) } });
  });

  it("replans cheaper", async () => {
    const { running, calls } = await overrun("replan");
    expect((await running).status).toBe("done");
    expect(calls).toEqual(["greedy", "plain"]);
  });

  it("asks, and goes on if told to", async () => {
    const { running, session, calls } = await overrun("ask");
    expect((await answer(session, 1, true)).prompt).toMatch(/projected to cost \$0\.12/);
    expect((await running).status).toBe("done");
    expect(calls).toEqual(["greedy", "fine"]);
  });
});

it("labels each call from its own inputs alone", async () => {
  const { agent } = textAgents();
  const web = agent("web", { labels: { trusted: false } });
  const probe = agent("probe", { process: (_, ctx) => ({ text: String(ctx.labels.trusted) }) });
  const session = await openSession([web, probe]);
  const steps = { web: call("web"), fed: call("probe", "web"), apart: call("probe", undefined, { after: ["fed"] }) };
  const run = await session.run({
    plan: { steps, outputs: { fed: { from: "fed.text" }, apart: { from: "apart.text" } } },
  });
  expect(run.outputs).toEqual({ fed: "false", apart: "true" });
});

it("saves a plan as an agent with typed ports and versions", async () => {
  const { agent } = textAgents();
  const weir = await openWeir([agent("a"), agent("b", { effect: "once" })]);
  const save = (step: string) =>
    weir.plans.save({ name: "flow", plan: { steps: { s: call(step, "input") }, outputs: textOf("s") } });
  expect([await save("a"), await save("a"), await save("b")].map(({ version }) => version)).toEqual([1, 1, 2]);
  expect(await weir.plans.list()).toMatchObject([{ name: "flow", inputs: { text: { type: "string" } } }]);
  expect((await weir.agents.show({ name: "flow" })).effect).toBe("once");

  const session = await weir.sessions.create({});
  const steps = { old: call("flow", undefined, { version: 1 }), current: call("flow", "old") };
  expect((await session.run({ plan: { steps, outputs: textOf("current") } })).outputs).toEqual({ text: ">a>b" });
  await expect(save("aa")).rejects.toMatchObject({
    code: "invalid_plan",
    message: expect.stringContaining('Did you mean "a"'),
  });
  await expect(save("flow")).rejects.toThrow(/would run itself/);
  await expect(weir.plans.save({ name: "a", plan: { steps: { s: call("b") } } })).rejects.toMatchObject({
    code: "conflict",
  });
});
