import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { defineAgent, z } from "weir";
import { pipeline, toolLoop } from "weir/library";
import { scriptedModel } from "weir/testing";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";
import { fail, fake, open, toolCalls } from "./harness.ts";
import { openShop, order } from "./tool-loop-victim.ts";

const half = defineAgent({
  name: "half",
  inputs: { n: z.number() },
  outputs: { half: z.number() },
  process: ({ n }) => ({ half: n / 2 }),
});
const resultsIn = ({ messages }) => messages.filter(({ role }) => role === "tool").map(({ content }) => content);

async function run(replies, options, { agents = [], ...settings } = {}) {
  const model = scriptedModel({ replies });
  const loop = toolLoop({ name: "loop", ...options });
  const test = await open({ agents: [loop, ...agents], models: [model], ...settings });
  return { ...(await test.call(loop, { task: "Tell the weather forecast" })), requests: model.requests };
}

describe("the tool loop", () => {
  it("gives each malformed, forbidden or failed call back to the model as an error", async () => {
    const [secret, broken] = [fake("secret", "", "", () => ({})), fake("broken", "", "", () => fail("Out of order."))];
    const calls = toolCalls(
      ["half", "{n:"],
      ["half", "[4]"],
      ["half", { n: "four" }],
      ["secret", {}],
      ["broken", {}],
      ["half", { n: 4 }],
    );
    const { answer, requests } = await run([calls, "Two."], { tools: [half, broken] }, { agents: [secret] });
    expect(resultsIn(requests[1])).toEqual([
      expect.stringMatching(/^Error: the arguments must be one JSON object/),
      expect.stringMatching(/^Error: the arguments must be one JSON object/),
      expect.stringMatching(/^Error: .*n: .*expected number/),
      'Error: there is no tool "secret". There are: half, broken.',
      expect.stringMatching(/^Error: .*Out of order/),
      '{"half":2}',
    ]);
    expect([answer, secret.calls]).toEqual(["Two.", []]);
  });

  it("makes the calls of one step at once", async () => {
    let arrive: () => void;
    const both = new Promise<void>((resolve) => {
      arrive = resolve;
    });
    const meet = fake("meet", "last", "", ({ last }) => (last ? arrive() : both));
    const { outcome } = await run([toolCalls(["meet", {}], ["meet", { last: true }]), "Met."], { tools: [meet] });
    expect(outcome).toEqual({ status: "done", steps: 2 });
  });

  it("answers with no tools at the ceiling, and keeps only the start of old results", async () => {
    const long = fake("long", "", "text", () => ({ text: "x".repeat(50_000) }));
    const replies = ({ tools }) => (tools ? toolCalls(["long", {}]) : "I could not finish.");
    const { answer, outcome, requests } = await run(replies, { tools: [long], maxSteps: 6 });
    expect([answer, outcome, long.calls.length]).toEqual(["I could not finish.", { status: "ceiling", steps: 6 }, 6]);
    expect(resultsIn(requests[5]).map(({ length }) => Math.floor(length / 100))).toEqual([4, 4, 80, 80, 80]);
  });

  it("shows a few tools of many, and finds more by search, all from the allowlist", async () => {
    const tool = (name, description) => fake(name, "", "by", () => ({ by: name }), { description });
    const agents = [
      tool("public.weather", "Gives the weather forecast"),
      tool("public.money", "Converts one currency to another"),
      tool("private.money", "Converts one currency to another currency"),
    ];
    const replies = [
      toolCalls(["find_tools", { query: "convert currency" }]),
      toolCalls(["public_money", {}]),
      "Done.",
    ];
    const { requests } = await run(replies, { tools: ["public.*"], maxTools: 1 }, { agents });
    expect(requests[0].tools.map(({ name }) => name)).toEqual(["public_weather", "find_tools"]);
    expect(resultsIn(requests[2])).toEqual(["You can now call: public_money.", '{"by":"public.money"}']);
  });

  it("tells the model of a call that the policy denies", async () => {
    const policy = { rules: [{ name: "no-halves", agent: "half", decision: "deny", reason: "Whole numbers only." }] };
    const { requests } = await run([toolCalls(["half", { n: 1 }]), "I may not."], { tools: [half] }, { policy });
    expect(resultsIn(requests[1])).toEqual([expect.stringContaining("Whole numbers only.")]);
  });

  it("fails before it asks the model where a listed tool does not exist", async () => {
    await expect(run([], { tools: [half, "halve"] })).rejects.toThrow(/"halve".*"half"/);
  });

  it("killed between two calls, resumes without repeating a finished call or turn", async () => {
    const folder = scratchFolder();
    const victim = fileURLToPath(new URL("tool-loop-victim.ts", import.meta.url));
    const child = spawn(process.execPath, ["--import", "tsx", victim, folder], {
      stdio: ["ignore", "pipe", "inherit"],
    });
    const exited = once(child, "exit");
    const lines = [];
    for await (const line of createInterface(child.stdout)) if (lines.push(line) === 2) child.kill("SIGKILL");
    expect(await exited).toEqual([null, "SIGKILL"]);
    const noted = () => readFileSync(join(folder, "notes"), "utf8").trim().split("\n");
    expect(noted()).toEqual(["turn 1", "charge", "turn 2"]);

    const { weir, loop } = await openShop(folder);
    const session = await closedAfterTest(weir).sessions.open(lines[0]);
    const { outputs } = await session.run({ ...order, plan: pipeline(loop) });
    expect(outputs).toEqual({ answer: '{"did":"charge"} {"did":"ship"}', outcome: { status: "done", steps: 3 } });
    expect(noted()).toEqual(["turn 1", "charge", "turn 2", "turn 2", "ship", "turn 3"]);
  });
});
