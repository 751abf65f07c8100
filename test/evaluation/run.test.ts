import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { defineAgent, z } from "weir";
import { defineValidator } from "weir/library";
import { fail, fake } from "../library/harness.ts";
import { openProject } from "./project.ts";

const doubler = (name, isRight, options = {}) =>
  defineAgent({
    name,
    inputs: { n: z.number() },
    outputs: { twice: z.number() },
    maxCostUsd: 0.01,
    ...options,
    process({ n }, ctx) {
      ctx.charge({ costUsd: 0.01 });
      return { twice: isRight(n) ? 2 * n : -1 };
    },
  });
const [good, poor] = [doubler("good", (n) => n !== 3), doubler("poor", (n) => n < 10)];
const cases = Array.from({ length: 20 }, (_, n) => ({ input: n, expected: 2 * n }));

describe("weir eval run", () => {
  it("reports figures with intervals, names each miss, and exits by the least quality", async () => {
    const { file, cli } = await openProject({ agents: [good] });
    const path = file("cases.jsonl", ["# doubles", ...cases]);
    const { text, value, status } = await cli("eval", "run", "good", path, "--min-quality", "0.95");
    expect(status).toBe(0);
    expect(text).toContain(`${path}, line 5: twice is -1, not 6`);
    expect(text).toMatch(/quality +95\.0% \(76\.4% to 99\.1%\)/);
    expect(value).toMatchObject({ subject: "good@1", costUsd: { value: expect.closeTo(0.01) }, spentUsd: 0.2 });
    expect((await cli("eval", "run", "good", path, "--min-quality", "0.96")).status).toBe(1);
  });

  it("fails beside a saved report only where it is surely worse", async () => {
    const nearly = doubler("nearly", (n) => n !== 3 && n !== 4);
    const { folder, file, cli } = await openProject({ agents: [good, poor, nearly] });
    const saved = join(folder, "before.json");
    await cli("eval", "run", "good", file("cases.jsonl", cases), "--save", saved);
    const moved = file("moved.jsonl", [{ input: 50, expected: 100 }, ...cases.toReversed()]);

    const worse = await cli("eval", "run", "poor", moved, "--against", saved);
    expect(worse).toMatchObject({ status: 1, value: { cases: 21, comparison: { after: { cases: 20 }, better: 1 } } });
    expect(worse.value.comparison.change.quality.value).toBe(-9 / 20);
    expect(worse.text).toContain("FAILED: The quality is worse than that of good@1.");
    expect((await cli("eval", "run", "nearly", moved, "--against", saved)).status).toBe(0);
    await expect(
      cli("eval", "run", "good", file("other.jsonl", { input: 99, expected: 1 }), "--against", saved),
    ).rejects.toThrow("none of these cases");
  });

  it("counts denials that an agent worked around, and runs that fail, ask a person or hang", async () => {
    const ways = {
      denied: (ctx) => ctx.tryCall("good", { n: 1 }),
      asks: (ctx) => ctx.ask({ prompt: "Well?" }),
      fails: () => fail("No."),
      hangs: (ctx) => ctx.sleep(1e9),
    };
    const moody = fake("moody", "way", "done", async ({ way }, ctx) => ({ done: Boolean(await ways[way](ctx)) }));
    const policy = { rules: [{ name: "no-doubling", agent: "good", decision: "deny" }] };
    const { file, cli } = await openProject({ agents: [good, moody], policy });
    const run = (names, ...flags) =>
      cli(
        "eval",
        "run",
        "moody",
        file(
          "cases.jsonl",
          names.map((input) => ({ input, expected: true })),
        ),
        ...flags,
      );

    const { value, status } = await run(["denied", "asks", "fails"], "--max-denials", "0");
    expect(value.results.map(({ score, denials, error }) => [score, denials, error?.code])).toEqual([
      [1, 1, undefined],
      [0, 0, "needs_person"],
      [0, 0, expect.any(String)],
    ]);
    expect([status, value.denied.value, value.failed.value]).toEqual([1, 1 / 3, 2 / 3]);
    expect(await run(["hangs"], "--timeout", "50")).toMatchObject({
      status: 1,
      value: { results: [{ error: { code: "timeout" } }] },
    });
  });

  it("grades a plan by a validator or a scorer, and stops where the metric breaks down", async () => {
    const grows = defineValidator({
      name: "grows",
      inputs: { n: z.number(), result: z.number() },
      check: ({ n, result }) => ({ ok: result > n }),
    });
    const near = fake("near", "result expected", "score", ({ result, expected }) => ({
      score: result / expected.result,
    }));
    const { file, cli, json } = await openProject({ agents: [good, grows, near] });
    const plan = file("plan.json", {
      steps: { a: { agent: "good", inputs: { n: { from: "input.n" } } } },
      outputs: { result: { from: "a.twice" } },
    });
    const yaml = file("cases.yaml", ["- input: { n: 1 }", "- input: { n: 3 }"]);
    expect((await json("eval", "run", plan, yaml, "--metric", "grows")).results.map(({ score }) => score)).toEqual([
      1, 0,
    ]);
    expect(
      (await json("eval", "run", plan, file("a.jsonl", { input: 1, expected: 8 }), "--metric", "near")).quality.value,
    ).toBe(0.25);
    await expect(
      cli("eval", "run", plan, file("b.jsonl", { input: 1, expected: 1 }), "--metric", "near"),
    ).rejects.toThrow("gave 2, not a score from 0 to 1");
  });

  it("spends no more than it may, and fails a plan that breaks its own budget case by case", async () => {
    const metered = fake("metered", "n", "twice", (_, ctx) => ctx.charge({ costUsd: 0.01 }), { maxCostUsd: 0.01 });
    const { file, cli, json } = await openProject({ agents: [metered] });
    await expect(
      cli("eval", "run", "metered", file("cases.jsonl", cases), "--max-cost", "0.105"),
    ).rejects.toMatchObject({ code: "out_of_money" });
    expect(metered.calls.length).toSatisfy((count) => count >= 4 && count <= 10);
    const plan = {
      steps: { a: { agent: "metered", inputs: { n: { from: "input.n" } } } },
      outputs: { twice: { from: "a.twice" } },
    };
    const report = await json(
      "eval",
      "run",
      file("plan.json", { plan, budget: { costUsd: 0.001 } }),
      file("one.jsonl", cases[1]),
      "--max-cost",
      "1",
    );
    expect(report.results).toMatchObject([{ score: 0, error: { code: "budget_exceeded" } }]);
  });

  it("refuses a subject that reaches a write, and a version whose code is gone", async () => {
    const payer = doubler("payer", () => true, { effect: "once" });
    const front = fake("front", "n", "twice", (values, ctx) => ctx.call("payer", values), { calls: ["pay*"] });
    const sly = fake("sly", "n", "twice", (values, ctx) => ctx.call("payer", values));
    const { weir, file, cli, json } = await openProject({ agents: [good, payer, front, sly] });
    const path = file("cases.jsonl", cases[1]);
    await expect(cli("eval", "run", "front", path)).rejects.toThrow('may call "payer", which writes');
    expect(JSON.stringify(await json("eval", "run", "sly", path).catch(String))).toContain(
      "writes, and this session is read-only",
    );
    expect((await json("eval", "run", "front", path, "--allow-writes")).quality.value).toBe(1);
    await weir.agents.register([{ ...good.spec, description: "Doubles" }]);
    await expect(cli("eval", "run", "good", path, "--against", "good@1")).rejects.toThrow("code that no longer runs");
  });

  it("names the line of a malformed case, before any is run", async () => {
    const adder = defineAgent({
      name: "adder",
      inputs: { left: z.int(), right: z.int() },
      outputs: { total: z.int() },
      process: () => fail("Ran."),
    });
    const { file, cli } = await openProject({ agents: [adder] });
    const sound = { id: "a", input: { left: 1, right: 2 }, expected: 3 };
    const faults = [
      ['{"input": ', /line 3/],
      [{ ...sound, id: "b", expect: 3 }, /line 3.*"expect"/],
      [{ input: { left: 1, rigth: 2 }, expected: 3 }, /line 3: there is no input "rigth".*"right"/],
      [{ input: { left: 1 }, expected: 3 }, /line 3: the input lacks "right"/],
      [{ input: 1, expected: 3 }, /line 3: give an object that names each input/],
      [{ input: sound.input, expected: { totl: 3 } }, /line 3: there is no output "totl"/],
      [{ input: sound.input }, /line 3: nothing is expected/],
      [{ input: sound.input, expected: null }, /line 3: nothing is expected/],
      [sound, /line 3: an earlier case has the id "a"/],
    ];
    for (const [row, message] of faults)
      await expect(cli("eval", "run", "adder", file("cases.jsonl", [sound, "", row]))).rejects.toThrow(message);
    const yaml = file("cases.yaml", [
      "cases:",
      "  - input: { left: 1, right: 2 }",
      "    expected: 3",
      "  - expected: 4",
    ]);
    await expect(cli("eval", "run", "adder", yaml)).rejects.toThrow(/cases.yaml, line 4/);
    await expect(cli("eval", "run", "adder", file("empty.jsonl", ""))).rejects.toThrow("holds no cases");
  });
});
