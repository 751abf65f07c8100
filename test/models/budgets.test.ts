import { describe, expect, it } from "vitest";
import { assistantMessage, defineAgent, z } from "weir";
import { libraryAgents, writeLibrary } from "../chat/library.ts";
import { scratchFolder } from "../support/scratch.ts";
import { billed, prose, providerOf, system, user } from "./providers.ts";
import { openai, readChat } from "./stand-ins/openai.ts";
import { KEY, standIn } from "./stand-ins/stand-in.ts";
import { runOf, weirWith } from "./support.ts";

const tools = [{ name: "look", description: "Looks it up", parameters: { type: "object" } }];
const agent = (name, process) =>
  defineAgent({ name, description: name, outputs: { answer: z.string() }, retries: 0, process });

/** Two calls with a prompt of this many tokens, as a turn of a conversation makes. */
const turn = (tokens) =>
  agent("turn", async (_inputs, ctx) => {
    const messages = [system(prose(tokens)), user("Where is my parcel?")];
    const first = await ctx.model.chat({ messages, tools, maxTokens: 1000 });
    const result = { role: "tool", toolCallId: first.toolCalls[0].id, content: "With a neighbour." };
    const { text } = await ctx.model.chat({
      messages: [...messages, assistantMessage(first), result],
      tools,
      maxTokens: 1000,
    });
    return { answer: text };
  });
const converse = ({ messages }) => (messages.length === 2 ? { calls: [{ name: "look", input: {} }] } : "Next door.");

/** The provider's model, thinking for at most this many tokens. */
async function open(provider, thinking, reply, options) {
  const read = (...request) => {
    const asked = provider.protocol.read(...request);
    return { ...asked, thinking: Math.min(thinking, asked.thinking) };
  };
  const server = await standIn({ ...provider.protocol, read }, reply);
  const weir = await weirWith({ ...provider.env(server.url, KEY), WEIR_MODEL: provider.model }, options);
  return { server, weir, session: await weir.sessions.create() };
}

const gpt41 = {
  ...providerOf("gpt-5"),
  model: "gpt-4.1",
  protocol: { ...openai, read: readChat },
  price: [2, 0.5, 0, 8],
};

describe("a budget of five cents", () => {
  it.each([
    ["gpt-5", 6000, 1000],
    ["gpt-4.1", 6000, 0],
    ["anthropic/claude-sonnet-5-5", 6000, 500],
    ["anthropic/claude-sonnet-4-5", 6000, 0],
    ["google/gemini-3.1-pro-preview", 6000, 500],
    ["bedrock/global.anthropic.claude-sonnet-4-5-20250929-v1:0", 6000, 0],
    ["gemini-3.1-pro-preview", 3000, 500],
  ])("allows a turn on %s with a prompt of %d tokens and %d of thinking", async (model, tokens, thinking) => {
    const provider = providerOf(model) ?? gpt41;
    const { server, weir, session } = await open(provider, thinking, converse, { agents: [turn(tokens)] });
    const run = await session.run({ ...runOf("turn"), budget: { costUsd: 0.05 } });
    expect(run).toMatchObject({ status: "done", outputs: { answer: "Next door." } });
    expect(server.bills[0].input).toBeGreaterThanOrEqual(tokens);
    expect(run.usage.costUsd).toBeCloseTo(billed(provider, server.bills), 8);
    await expect.poll(() => weir.usage(), { timeout: 20_000 }).toMatchObject({ calls: 2, overcharged: 0 });
  });

  it.each([
    "gpt-5",
    "anthropic/claude-sonnet-4-5",
    "google/gemini-3.1-pro-preview",
    "bedrock/global.anthropic.claude-sonnet-5-5",
  ])("allows a turn of session.chat that runs a query, on %s", async (model) => {
    const steps = [{ id: "r1", sql: "SELECT sum(fine) AS fines FROM desk.loans" }];
    const reply = ({ messages }) =>
      messages.at(-1).role === "tool"
        ? "The fines come to 24.75."
        : { calls: [{ name: "run_plan", input: { steps } }] };
    const options = { agents: libraryAgents(() => {}), sources: writeLibrary(scratchFolder()) };
    const { server, session } = await open(providerOf(model), 500, reply, options);
    const turn = await session.chat({ message: "What do the fines come to?", budget: { costUsd: 0.05 } });
    expect(turn).toMatchObject({ kind: "answer", text: "The fines come to 24.75.", tables: [{ rows: [[24.75]] }] });
    expect(turn.usage.costUsd).toBeCloseTo(billed(providerOf(model), server.bills), 8);
    expect(server.refused).toEqual([]);
    expect(server.bills[1].cacheRead).toBeGreaterThan(1000);
  });

  it("allows it as a tenant's budget for the day, too", async () => {
    const options = { agents: [turn(3000)], budgets: { tenant: { costUsd: 0.05, per: "day" } } };
    const { session } = await open(providerOf("gpt-5"), 300, converse, options);
    expect(await session.run(runOf("turn"))).toMatchObject({ status: "done" });
  });
});

describe("calls side by side", () => {
  const ask = (ctx, at) => ctx.model.chat({ messages: [user(`Is ${at} odd?`)], maxTokens: 50 });
  const many = agent("many", async (_inputs, ctx) => {
    const answers = await Promise.all([1, 2, 3, 4, 5, 6].map((at) => ask(ctx, at)));
    return { answer: answers.map(({ text }) => text).join("") };
  });

  it("take turns where the budget covers their use but not all their worst cases", async () => {
    const { session } = await open(providerOf("gpt-5"), 100, () => "y", { agents: [many] });
    expect((await session.run({ ...runOf("many"), budget: { costUsd: 0.02 } })).outputs).toEqual({ answer: "yyyyyy" });
  });

  it.each([{ costUsd: 0.05 }, { tokens: 5000 }])("never pass %j, however long the model thinks", async (budget) => {
    const provider = providerOf("gpt-5");
    const { server, session } = await open(provider, 2000, () => "y", { agents: [many] });
    expect(await session.run({ ...runOf("many"), budget })).toMatchObject({ status: "aborted" });
    const tokens = server.bills.reduce((sum, { input, output }) => sum + input + output, 0);
    expect(tokens).toBeGreaterThan(4000);
    expect(budget.tokens ? tokens : billed(provider, server.bills)).toBeLessThanOrEqual(
      budget.tokens ?? budget.costUsd,
    );
  });

  it("do not start where not even the least answer is covered", async () => {
    const { server, session } = await open(providerOf("gpt-5"), 0, () => "y", { agents: [many] });
    const { error } = await session.run({ ...runOf("many"), budget: { costUsd: 0.0001 } });
    expect(error.message).toMatch(/budget is used up.*may take \$0\.000\d/);
    expect(server.requests).toEqual([]);
  });
});

it("shows a handler the text as it streams, and emits none of it", async () => {
  const chunks = [];
  const watcher = agent("watcher", async (_inputs, ctx) => {
    await ctx.model.chat({ messages: [user("Hi")], onText: (chunk) => chunks.push(chunk) });
    return { answer: "checked" };
  });
  const { session } = await open(providerOf("gpt-5"), 0, () => "Unchecked words", { agents: [watcher] });
  await session.run(runOf("watcher"));
  expect(chunks).toEqual(["Unchecked ", "words"]);
  const kinds = new Set();
  for await (const { kind } of session.read({ chunks: true, follow: false })) kinds.add(kind);
  expect([...kinds].sort()).toEqual(["control", "data"]);
});
