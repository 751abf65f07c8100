import { scriptedModel } from "@weir/models";
import { describe, expect, it, vi } from "vitest";
import { defineAgent, streaming, WeirError, z } from "weir";
import { all, gate, oneStep, openWeir, sessionOf, take, values } from "./harness.ts";
import { spinner, threadReporter } from "./thread-agents.ts";

const listening = (tag: string) => ({ inputs: { x: z.unknown() }, listen: { x: { include: [tag] } } });
const echo = defineAgent({
  name: "echo",
  ...listening("in"),
  outputs: { echoed: z.unknown() },
  process: ({ x }) => ({ echoed: x }),
});

describe("a handler that goes wrong", () => {
  it("leaves an error on the stream, and its neighbours go on", async () => {
    const thrower = defineAgent({
      name: "thrower",
      ...listening("in"),
      process: () => Promise.reject(new Error("boom")),
    });
    const session = await sessionOf([thrower, echo]);
    await session.post({ value: 1, tags: ["in"] });
    await session.post({ value: 2, tags: ["in"] });
    expect(await values(session, "echoed", 2)).toEqual([1, 2]);
    expect(await take(session, "error")).toMatchObject([
      { from: "thrower", causes: [1], value: { code: "agent_error", message: "boom" } },
    ]);
  });

  it("fails with the path of the field that breaks its schema, on the way in and on the way out", async () => {
    const strict = defineAgent({
      name: "strict",
      inputs: { order: z.object({ lines: z.array(z.object({ count: z.number() })) }) },
      outputs: { total: z.object({ amount: z.number().positive() }) },
      listen: { order: { include: ["in"] } },
      process: () => ({ total: { amount: -1 } }),
    });
    const relay = defineAgent({
      name: "relay",
      inputs: { value: z.unknown() },
      outputs: { in: z.unknown() },
      listen: { value: { include: ["relay"] } },
      process: ({ value }) => ({ in: value }),
    });
    const session = await sessionOf([strict, relay]);
    const wrong = { lines: [{ count: "two" }] };
    await expect(session.post({ value: wrong, tags: ["in"] })).rejects.toThrow("order.lines.0.count");
    await session.post({ value: wrong, tags: ["relay"] });
    await values(session, "error");
    await session.post({ value: { lines: [] }, tags: ["in"] });
    expect(await values(session, "error", 2)).toMatchObject([
      { code: "invalid_input", message: expect.stringContaining("order.lines.0.count") },
      { code: "invalid_output", message: expect.stringContaining("total.amount") },
    ]);
  });

  it("fails when its output cannot be stored as JSON", async () => {
    const big = defineAgent({
      name: "big",
      ...listening("in"),
      outputs: { n: z.unknown() },
      process: () => ({ n: 1n }),
    });
    const session = await sessionOf([big]);
    await session.post({ value: 1, tags: ["in"] });
    expect(await values(session, "error")).toMatchObject([{ message: expect.stringContaining("JSON") }]);
  });

  it("is retried with a growing wait, and a step that it recorded is not done again", async () => {
    const work = vi.fn(() => "fetched");
    const starts: number[] = [];
    const flaky = defineAgent({
      name: "flaky",
      ...listening("in"),
      outputs: { out: z.string() },
      retries: 2,
      backoffMs: 30,
      async process(_, ctx) {
        const out = await ctx.step("fetch", work);
        if (starts.push(performance.now()) < 3) throw new Error("not yet");
        return { out };
      },
    });
    const session = await sessionOf([flaky]);
    await session.post({ value: 1, tags: ["in"] });
    expect(await values(session, "out")).toEqual(["fetched"]);
    expect(work).toHaveBeenCalledTimes(1);
    expect(starts[2] - starts[1]).toBeGreaterThan(55);
    expect((await all(session, { include: ["retry", "error"] })).map(({ tags }) => tags[0])).toEqual([
      "retry",
      "retry",
    ]);
  });

  it("is not retried when it must never repeat, or when its error says that it would not help", async () => {
    const runs: string[] = [];
    const failing = (name: string, effect: "once" | "read", error: Error) =>
      defineAgent({
        name,
        effect,
        ...listening("in"),
        retries: 3,
        backoffMs: 1,
        process() {
          runs.push(name);
          throw error;
        },
      });
    const session = await sessionOf([
      failing("pay", "once", new Error("x")),
      failing("look", "read", new WeirError("not_found", "x")),
    ]);
    await session.post({ value: 1, tags: ["in"] });
    await take(session, "error", 2);
    expect(runs.sort()).toEqual(["look", "pay"]);
  });

  it("times out, sees its signal abort, and has its late result dropped", async () => {
    const [late, aborted] = [gate(), gate<unknown>()];
    const slow = defineAgent({
      name: "slow",
      ...listening("in"),
      outputs: { out: z.string() },
      timeoutMs: 20,
      async process(_, { signal }) {
        signal.addEventListener("abort", () => aborted.open(signal.reason));
        await late.opened;
        return { out: "late" };
      },
    });
    const session = await sessionOf([slow]);
    await session.post({ value: 1, tags: ["in"] });
    expect(await values(session, "error")).toMatchObject([{ code: "timeout" }]);
    expect(await aborted.opened).toMatchObject({ code: "timeout" });
    late.open();
    await session.post({ value: 2, tags: ["other"] });
    expect(await all(session, { include: ["out"] })).toEqual([]);
  });
});

describe("workers", () => {
  it("are bounded for each agent, and a saturated one starves no other", async () => {
    const release = gate();
    let [running, most] = [0, 0];
    const hog = defineAgent({
      name: "hog",
      ...listening("in"),
      outputs: { fed: z.unknown() },
      concurrency: 2,
      async process({ x }) {
        most = Math.max(most, ++running);
        await release.opened;
        running--;
        return { fed: x };
      },
    });
    const session = await sessionOf([hog, echo]);
    for (let n = 0; n < 10; n++) await session.post({ value: n, tags: ["in"] });
    await take(session, "echoed", 10);
    release.open();
    await take(session, "fed", 10);
    expect(most).toBe(2);
  });

  it("are not held by a firing that waits for a person", async () => {
    const asker = defineAgent({
      name: "asker",
      ...listening("in"),
      outputs: { age: z.number() },
      concurrency: 1,
      process: async ({ x }, ctx) => ({ age: await ctx.ask({ prompt: `How old is ${x}?`, schema: z.number() }) }),
    });
    const session = await sessionOf([asker]);
    await session.post({ value: "Ada", tags: ["in"] });
    await session.post({ value: "Bo", tags: ["in"] });
    await take(session, "form", 2);
    const [, second] = await session.questions();
    await expect(session.answer({ question: second.id, value: "old" })).rejects.toMatchObject({
      code: "invalid_input",
    });
    await session.answer({ question: second.id, value: 7 });
    await expect(session.answer({ question: second.id, value: 8 })).rejects.toMatchObject({ code: "not_found" });
    expect(await values(session, "age")).toEqual([7]);
    expect(await session.questions()).toMatchObject([{ prompt: "How old is Ada?" }]);
  });

  it("run on threads for an agent that asks, with steps and chunks, and a spinning thread is ended", async () => {
    const session = await sessionOf([threadReporter, spinner]);
    await session.post({ value: 3, tags: ["count"] });
    expect(await values(session, "report")).toEqual([{ mainThread: false, doubled: 6 }]);
    expect(await values(session, "text")).toEqual(["ab"]);
    const { seq } = await session.post({ value: 1, tags: ["spin"] });
    await take(session, "progress");
    await session.cancel({ firing: `spinner@${seq}` });
    expect(await take(session, "cancel")).toMatchObject([{ from: "spinner" }]);
  });
});

describe("the context", () => {
  it("keeps each session's state apart, and serial firings lose no update", async () => {
    const counter = defineAgent({
      name: "counter",
      ...listening("in"),
      outputs: { count: z.number() },
      serial: true,
      properties: { step: 1 },
      async process(_, ctx) {
        const count = Number(ctx.state.get("count") ?? 0) + Number(ctx.properties.step);
        await new Promise(setImmediate);
        ctx.state.set("count", count);
        return { count };
      },
    });
    const weir = await openWeir([counter]);
    const ones = await weir.sessions.create({ agents: ["counter"] });
    const tens = await weir.sessions.create({ agents: [{ agent: "counter", properties: { step: 10 } }] });
    await Promise.all(
      [ones, tens].flatMap((session) => [1, 2, 3].map((value) => session.post({ value, tags: ["in"] }))),
    );
    expect([await values(ones, "count", 3), await values(tens, "count", 3)]).toEqual([
      [1, 2, 3],
      [10, 20, 30],
    ]);
  });

  it("reads shared values from the scopes around it, and history from before it joined", async () => {
    const reader = defineAgent({
      name: "reader",
      ...listening("in"),
      outputs: { seen: z.unknown() },
      process: async (_, ctx) => ({
        seen: [ctx.scope.get("a"), ctx.scope.get("b"), (await ctx.history()).map(({ value }) => value)],
      }),
    });
    const session = await (await openWeir([reader])).sessions.create();
    await session.post({ value: "early", tags: ["note"] });
    await session.post({ value: "beside", tags: ["note"], scope: "billing" });
    await session.share({ key: "a", value: "outer" });
    await session.share({ key: "b", value: "outer" });
    await session.share({ key: "b", value: "inner", scope: `session:${session.id}:profile` });
    await session.join({ agent: "reader", scope: "profile" });
    await session.post({ value: 1, tags: ["in"] });
    expect(await values(session, "seen")).toEqual([["outer", "inner", ["early"]]]);
  });

  it("carries labels from inputs and calls to outputs", async () => {
    const web = defineAgent({
      name: "web",
      outputs: { page: z.string() },
      labels: { trusted: false },
      process: () => ({ page: "hi" }),
    });
    const caller = defineAgent({
      name: "caller",
      ...listening("in"),
      outputs: { out: z.unknown() },
      process: async (_, ctx) => ({ out: (await ctx.call("web", {})).page }),
    });
    const session = await sessionOf([web, caller]);
    await session.post({ value: 1, tags: ["in"], labels: { audience: ["hr"] } });
    expect(await take(session, "out")).toMatchObject([{ value: "hi", labels: { trusted: false, audience: ["hr"] } }]);
  });

  it("delivers a message to another session once its firing commits", async () => {
    const sender = defineAgent({
      name: "sender",
      ...listening("in"),
      process: ({ x }, ctx) => ctx.send(String(x), { value: "hello", tags: ["mail"] }),
    });
    const weir = await openWeir([sender]);
    const [from, to] = [await weir.sessions.create({ agents: ["sender"] }), await weir.sessions.create()];
    await from.post({ value: to.id, tags: ["in"] });
    expect(await take(to, "mail")).toMatchObject([{ value: "hello", from: "sender" }]);
  });

  it("records a model's prompt, charges the run, and refuses an unpriced model under a cost budget", async () => {
    const talker = defineAgent({
      name: "talker",
      outputs: { text: z.string() },
      process: async (_, ctx) => ({
        text: (await ctx.model.chat({ messages: [{ role: "user", content: "Hi" }] })).text,
      }),
    });
    const unpriced = {
      ...scriptedModel({ replies: ["Hello"] }),
      worstCase: () => ({ tokens: 10, costUsd: undefined }),
    };
    const session = await sessionOf([talker], { models: [unpriced] });
    expect(await session.run({ plan: oneStep("talker"), budget: { costUsd: 1 } })).toMatchObject({
      error: { code: "unknown_price" },
    });
    expect((await session.run({ plan: oneStep("talker") })).usage.tokens).toBeGreaterThan(0);
    expect(await values(session, "model.call")).toMatchObject([
      { request: { messages: [{ content: "Hi" }] }, answer: { text: "Hello" } },
    ]);
  });
});

describe("a streaming input", () => {
  it("gets chunks before its upstream ends, and starts again when the upstream does", async () => {
    const heard = [gate(), gate()];
    let tries = 0;
    const writer = defineAgent({
      name: "writer",
      ...listening("in"),
      outputs: { words: z.string() },
      retries: 1,
      backoffMs: 1,
      async process(_, ctx) {
        const attempt = tries++;
        ctx.emit("words", attempt === 0 ? "wrong " : "right ");
        await heard[attempt].opened;
        if (attempt === 0) throw new Error("lost the connection");
        ctx.emit("words", "answer");
      },
    });
    const shouter = defineAgent({
      name: "shouter",
      inputs: { words: streaming(z.string()) },
      outputs: { shout: z.string() },
      listen: { words: { include: ["words"] } },
      async process({ words }, ctx) {
        for await (const word of words) {
          ctx.emit("shout", word.toUpperCase());
          heard[tries - 1].open();
        }
      },
    });
    const session = await sessionOf([writer, shouter]);
    await session.post({ value: 1, tags: ["in"] });
    expect(await values(session, "shout")).toEqual(["RIGHT ANSWER"]);
    const shown = (await all(session, { include: ["shout", "stream.reset"], chunks: true })).filter(
      ({ from }) => from === "shouter",
    );
    expect(shown.map(({ value, tags }) => value ?? tags[0])).toEqual([
      "WRONG ",
      "stream.reset",
      "RIGHT ",
      "ANSWER",
      "RIGHT ANSWER",
    ]);
  });
});
