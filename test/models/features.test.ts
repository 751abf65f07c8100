import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { defineAgent, z } from "weir";
import { toolLoop } from "weir/library";
import { scratchFolder } from "../support/scratch.ts";
import { billed, providerOf, schemaIn, serve } from "./providers.ts";
import { Refused } from "./stand-ins/stand-in.ts";
import { runOf, weirWith } from "./support.ts";

const greeter = defineAgent({
  name: "greeter",
  description: "Greets a person",
  inputs: { person: z.string() },
  outputs: { greeting: z.string() },
  process: ({ person }) => ({ greeting: `Hello, ${person}` }),
});
const SQL = "SELECT count(*) AS reviews FROM reviews WHERE stars > 3";
const FILTER = "SELECT id FROM reviews WHERE ai_filter(body, 'complains') ORDER BY id";

async function open(provider, reply) {
  const { server, env } = await serve(provider, reply);
  const url = join(scratchFolder(), "reviews.csv");
  writeFileSync(url, "id,stars,body\n1,5,Lovely mug\n2,1,Arrived broken\n3,4,Fine\n4,2,Handle is broken\n");
  const weir = await weirWith(
    { ...env, WEIR_MODEL: provider.model },
    { agents: [greeter, toolLoop({ name: "helper", tools: [greeter] })], sources: [{ name: "reviews", url }] },
  );
  return { server, weir, session: await weir.sessions.create() };
}

function capable(asked) {
  const [last, fields] = [asked.messages.at(-1), schemaIn(asked)?.properties];
  if (last.role === "tool") return `It said ${JSON.parse(last.content).greeting}.`;
  if (asked.tools.length > 0) return { calls: [{ name: "greeter", input: { person: "Bo" } }] };
  if (fields?.steps) return { value: { steps: [{ id: "a", agent: "greeter", inputs: { person: "Ada" } }] } };
  if (!fields?.[1]) return SQL;
  const rows = [...last.content.matchAll(/^(\d+)\. (.*)$/gm)];
  return { value: Object.fromEntries(rows.map(([, number, row]) => [number, row.includes("broken")])) };
}

describe("on a model that thinks for 2,000 tokens before each answer", () => {
  it.each([
    "gpt-5",
    "gemini-3.1-pro-preview",
    "anthropic/claude-sonnet-5-5",
    "google/gemini-3.1-pro-preview",
    "bedrock/global.anthropic.claude-sonnet-5-5",
  ])("%s plans, answers a question, filters rows and calls tools", async (model) => {
    const provider = providerOf(model);
    const { server, weir, session } = await open(provider, capable);
    expect((await session.ask({ request: "Say something kind to Ada" })).outputs).toEqual({ greeting: "Hello, Ada" });
    expect((await weir.query({ question: "How many of the reviews sound rather upbeat?" })).rows).toEqual([[2]]);
    expect((await weir.query({ sql: FILTER })).rows).toEqual([[2], [4]]);
    const run = await session.run(runOf("helper", { task: "Greet Bo" }));
    expect(run.outputs).toEqual({ answer: "It said Hello, Bo." });

    expect(server.refused).toEqual([]);
    expect(server.bills.map(({ thinking }) => thinking)).toEqual([2000, 2000, 2000, 2000, 2000]);
    expect(server.asked.at(-1).messages.some(({ isSigned }) => isSigned)).toBe(Boolean(provider.signs));
    await expect
      .poll(async () => (await weir.usage()).costUsd, { timeout: 20_000 })
      .toBeCloseTo(billed(provider, server.bills), 8);
  });
});

it("tells each caller why the model failed, and guesses nothing in its place", async () => {
  const broke = () => Promise.reject(new Refused(400, "Your credit balance is too low."));
  const { weir, session } = await open(providerOf("anthropic/claude-sonnet-5-5"), broke);
  const failureOf = (work) => work.then(({ error }) => error).catch((error) => error);
  const failures = [
    await failureOf(session.ask({ request: "Greet Ada" })),
    await failureOf(weir.plan({ request: "Greet Ada" })),
    await failureOf(weir.query({ question: "How many of the reviews sound rather upbeat?" })),
    await failureOf(weir.query({ question: "How many reviews are there?" })),
    await failureOf(weir.query({ sql: FILTER })),
    await failureOf(session.run(runOf("helper", { task: "Greet Bo" }))),
  ];
  expect(failures.map((failure) => failure?.message)).toEqual(
    failures.map(() => expect.stringContaining("credit balance")),
  );
});
