import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { dealIntoFolds, readRecordings } from "../../packages/eval/src/route/recordings.ts";
import { CLI } from "../support/deployment.ts";
import { folderOfJsonLines } from "../support/json-lines.ts";
import { scratchFolder } from "../support/scratch.ts";
import { open, SOLVE, solver, times } from "./harness.ts";

function project() {
  const dataDir = scratchFolder();
  const env = { ...process.env, WEIR_EMBEDDING: "false" };
  const write = (name, values) => {
    writeFileSync(join(dataDir, name), values.map((value) => JSON.stringify(value)).join("\n"));
    return join(dataDir, name);
  };
  const cli = async (...args) =>
    (await promisify(execFile)(process.execPath, [...CLI, ...args, "--data-dir", dataDir], { env })).stdout;
  return { dataDir, write, cli };
}

it("profiles a capability within a budget, explains what that taught, and reports the spend", async () => {
  const { dataDir, write, cli } = project();
  const echo = (name, costUsd, isRight) =>
    solver(
      name,
      { costUsd, answer: (question) => ({ answer: isRight(question) ? question : "?" }) },
      { maxCostUsd: costUsd },
    );
  await open([echo("small", 0.001, (question) => question % 2), echo("large", 0.009, () => true)], { dataDir });

  const examples = write(
    "examples.jsonl",
    times(20, (at) => ({ input: `${at}`, expected: at })),
  );
  const { sampled, agents } = JSON.parse(
    await cli("agents", "profile", "solve", examples, "--max-cost", "0.1", "--json"),
  );
  expect(sampled).toEqual({ examples: 10, of: 20, costUsd: expect.closeTo(0.1) });
  expect(Object.fromEntries(agents.map(({ agent, quality }) => [agent, quality.centre]))).toEqual({
    small: 0.5,
    large: 1,
  });

  const explained = await cli(
    "explain",
    write("plan.json", [SOLVE]),
    "--input",
    "question=why",
    "--min-quality",
    "0.9",
    "--analyze",
  );
  expect(explained).toMatch(/Frontier[\s\S]*\* +\$0.009 .*solve: large/);
  expect(explained).toContain("solve: small misses minQuality 0.9 with 0.5");
  expect(explained).toMatch(/cost +\$0.009 +\$0.009/);
  expect(await cli("usage")).toMatch(/large +\$0.099 +0 +11/);
});

it("finds no gain on unseen prompts where there is nothing to learn, and finds one where there is", async () => {
  const { write, cli } = project();
  // Which of the two is right is a coin's toss, so only a leak could beat the better one by much.
  const coin = (at) => Math.sin(at * 12.9898 + at ** 2) > 0;
  const rows = (isFirstRight, topic) =>
    times(120, (at) => ({
      prompt: `${topic(at)} ${at.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit])}x`,
      outcomes: {
        first: { correct: isFirstRight(at), cost: 0.001 },
        second: { correct: !isFirstRight(at), cost: 0.001 },
      },
    }));
  const accuracy = async (name, values) =>
    JSON.parse(await cli("eval", "route", write(name, values), "--folds", "2", "--json")).goals[0].accuracy;
  expect(
    await accuracy(
      "noise.jsonl",
      rows(coin, () => "riddle"),
    ),
  ).toBeLessThan(0.65);
  expect(
    await accuracy(
      "topics.jsonl",
      rows(coin, (at) => (coin(at) ? "law" : "maths")),
    ),
  ).toBeGreaterThan(0.95);
});

it("keeps a repeated prompt in one fold, and names a row that lacks a model", async () => {
  const outcome = { correct: true, cost: 0 };
  const rows = times(40, (at) => ({ prompt: `p${at % 10}`, outcomes: { a: outcome, b: outcome } }));
  const folder = folderOfJsonLines({ whole: rows, lacking: [...rows, { prompt: "", outcomes: { a: outcome } }] });
  const folds = dealIntoFolds((await readRecordings(`${folder}/whole.jsonl`)).rows, 5, 1);
  expect(folds.map((fold) => [fold.length, new Set(fold.map(({ prompt }) => prompt)).size])).toEqual(
    times(5, () => [8, 2]),
  );
  await expect(readRecordings(`${folder}/lacking.jsonl`)).rejects.toThrow(/row 41 .* "b"/);
});
