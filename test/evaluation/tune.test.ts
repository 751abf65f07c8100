import { describe, expect, it } from "vitest";
import { defineAgent, z } from "weir";
import { prompted } from "weir/library";
import { scriptedModel } from "weir/testing";
import { fake } from "../library/harness.ts";
import { openProject } from "./project.ts";

const KINDS = ["fish", "bird", "tree"];
const cases = Array.from({ length: 45 }, (_, at) => ({ input: `${KINDS[at % 3]} ${at}`, expected: `k${at % 3}` }));
const labelOf = (text) => `k${KINDS.findIndex((kind) => text.includes(kind))}`;

const sorter = prompted({
  name: "sorter",
  instructions: "Sort it.",
  inputs: { text: z.string() },
  outputs: { label: z.string() },
});

/** Knows a kind only from an example of it, or from instructions that say "by kind". Otherwise it guesses. */
function learner({ advice = "Think hard.", asText = false, ...options } = {}) {
  return scriptedModel({
    ...options,
    replies({ messages }) {
      const asked = messages.at(-1).content;
      if (asked.includes("Write better instructions")) return advice;
      const isShown = messages
        .slice(0, -1)
        .some(({ role, content }) => role === "user" && labelOf(content) === labelOf(asked));
      const label = isShown || messages[0].content.includes("by kind") ? labelOf(asked) : "k0";
      return asText ? label : { value: { label } };
    },
  });
}

const SMALL = ["--candidates", "3", "--examples", "3", "--rewrites", "1"];

describe("weir eval tune", () => {
  it("finds examples for an agent in code, shows it no held-out case first, and saves a derived agent", async () => {
    const model = learner();
    const { weir, file, json } = await openProject({ agents: [sorter], models: [model] });
    const all = file("cases.jsonl", cases);
    const test = file("test.jsonl", cases.slice(30));
    const report = await json("eval", "tune", "sorter", all, "--test", test, ...SMALL);

    expect(report).toMatchObject({
      cases: { learning: 10, choosing: 20, heldOut: 15 },
      heldOut: { before: { quality: { value: 1 / 3 } }, after: { quality: { value: 1 } } },
      saved: { name: "sorter-tuned", version: 1 },
      runs: model.requests.length - 1,
    });
    const mentionsHeldOut = (messages) => /(fish|bird|tree) [34]\d/.test(JSON.stringify(messages));
    expect(model.requests.slice(0, -30).filter(({ messages }) => mentionsHeldOut(messages))).toEqual([]);
    expect(mentionsHeldOut(report.winner.prompt)).toBe(false);
    expect((await json("eval", "run", "sorter-tuned", test)).quality.value).toBe(1);
    expect(await weir.agents.list({ names: ["instruction-writer"] })).toEqual([]);
  });

  it("makes the model's instructions the next version of a prompt, which can be set beside the last", async () => {
    const { weir, file, cli, json } = await openProject({ models: [learner({ advice: "Go by kind.", asText: true })] });
    const ports = { inputs: { text: { type: "string" } }, outputs: { label: { type: "string" } } };
    await weir.agents.register([{ name: "sorter", ...ports, adapter: { kind: "model", prompt: "Sort {{text}}" } }]);
    const all = file("cases.jsonl", cases);

    expect((await cli("eval", "tune", "sorter", all, ...SMALL, "--examples", "0")).text).toContain(
      "Saved as sorter@2.",
    );
    expect((await weir.agents.show({ name: "sorter" })).properties).toEqual({ instructions: "Go by kind." });
    const { comparison } = await json("eval", "run", "sorter", all, "--against", "sorter@1");
    expect(comparison).toMatchObject({ better: 30, worse: [] });

    await weir.agents.rollback({ name: "sorter" });
    const { winner, saved } = await json("eval", "tune", "sorter", all, ...SMALL, "--rewrites", "0");
    expect([winner.prompt.examples.length, saved.version]).toEqual([3, 3]);
  });

  it("teaches a plan's step from the runs that passed", async () => {
    const shout = defineAgent({
      name: "shout",
      inputs: { label: z.string() },
      outputs: { loud: z.string() },
      process: ({ label }) => ({ loud: `${label}!` }),
    });
    const plan = {
      steps: {
        sort: { agent: "sorter", inputs: { text: { from: "input.thing" } } },
        end: { agent: "shout", inputs: { label: { from: "sort.label" } } },
      },
      outputs: { loud: { from: "end.loud" } },
    };
    const { file, json } = await openProject({ agents: [sorter, shout], models: [learner()] });
    const all = file(
      "cases.jsonl",
      cases.map(({ input, expected }) => ({ input, expected: `${expected}!` })),
    );
    const report = await json(
      "eval",
      "tune",
      file("plan.json", plan),
      all,
      ...SMALL,
      "--try",
      "Go by kind.",
      "--no-save",
    );

    expect(report).toMatchObject({ step: "sort", winner: { prompt: { instructions: "Go by kind." } } });
    expect(report.saved).toBeUndefined();
    const examples = report.candidates.flatMap(({ prompt }) => prompt.examples ?? []);
    expect(examples.length).toBeGreaterThan(0);
    for (const one of examples)
      expect(one).toEqual({ input: { text: expect.stringContaining("fish") }, output: { label: "k0" } });
  });

  it("saves no winner that fails on the held-out cases", async () => {
    const { weir, file, cli } = await openProject({ agents: [sorter], models: [learner()] });
    const test = file(
      "test.jsonl",
      [1, 2, 3, 4].map((at) => ({ input: `bird of prey ${at}`, expected: "k0" })),
    );
    const { text } = await cli(
      "eval",
      "tune",
      "sorter",
      file("cases.jsonl", cases.slice(0, 24)),
      "--test",
      test,
      ...SMALL,
    );
    expect(text).toContain("gained nothing on the held-out cases");
    expect(await weir.agents.list({ names: ["sorter-tuned"] })).toEqual([]);
  });

  it("keeps within its runs and its money, and still checks the leader", async () => {
    const answer = ({ text }, ctx) => {
      ctx.charge({ costUsd: 0.01 });
      return { label: ctx.properties.instructions === "right" ? labelOf(text) : "none" };
    };
    const paid = fake("paid", "text", "label", answer, { maxCostUsd: 0.01, properties: { instructions: "" } });
    const { file, json } = await openProject({ agents: [paid] });
    const tries = ["a", "right", "b"].flatMap((text) => ["--try", text]);
    const flags = [
      ...tries,
      "--candidates",
      "3",
      "--rewrites",
      "0",
      "--max-runs",
      "70",
      "--concurrency",
      "1",
      "--no-save",
    ];
    const tune = (limit) => json("eval", "tune", "paid", file("cases.jsonl", cases), ...flags, "--max-cost", limit);

    expect(await tune("1")).toMatchObject({ runs: 70, spentUsd: expect.closeTo(0.7), notes: [] });
    expect(paid.calls).toHaveLength(70);
    expect(await tune("0.62")).toMatchObject({
      spentUsd: expect.toSatisfy((usd) => usd <= 0.62),
      notes: [expect.stringContaining("ran out")],
      winner: { prompt: { instructions: "right" } },
      heldOut: { after: { cases: 14 } },
    });
    await expect(tune("0.2")).rejects.toMatchObject({ code: "out_of_money" });
  });

  it("says why it cannot start", async () => {
    const echo = defineAgent({
      name: "echo",
      inputs: { text: z.string() },
      outputs: { label: z.string() },
      process: () => ({}),
    });
    const { file, cli } = await openProject({ agents: [sorter, echo] });
    const all = file("cases.jsonl", cases);
    await expect(cli("eval", "tune", "echo", all)).rejects.toThrow("nothing to tune in echo@1");
    await expect(cli("eval", "tune", "sorter", file("few.jsonl", cases.slice(0, 9)))).rejects.toThrow("too few cases");
    await expect(cli("eval", "tune", "sorter", all, "--max-runs", "20")).rejects.toThrow("Raise --max-runs");
    await expect(cli("eval", "tune", "sorter", all, "--as", "echo")).rejects.toThrow('cannot replace the agent "echo"');
    await expect(cli("eval", "tune", "sorter", all)).rejects.toMatchObject({ code: "no_model" });
  });
});
