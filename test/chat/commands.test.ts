import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { scratchFolder } from "../support/scratch.ts";

const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

it("the support example talks at the terminal with no model, and can be measured", () => {
  const cwd = scratchFolder();
  const env = { ...process.env, WEIR_MODEL: "", WEIR_EMBEDDING: "off" };
  const weir = (args: string[], ...lines: string[]) =>
    spawnSync(process.execPath, [CLI, ...args], { cwd, env, input: lines.join("\n"), encoding: "utf8" }).stdout;
  weir(["init", "--example", "support"]);

  const said = weir(
    ["chat", "--app", "support"],
    "Where is order 1007?",
    "Refund 20 EUR on order 1003",
    "yes",
    "Refund 500 EUR on order 1005",
    "yes",
  );
  expect(said).toMatch(/Dortmund depot[\s\S]*Order id: 1003\n- Amount: 20[\s\S]*someone else's approval/);
  expect(readFileSync(join(cwd, "refunds.jsonl"), "utf8")).toBe('{"order_id":1003,"amount":20}\n');
  expect(JSON.parse(weir(["chat", "--json"], "hello"))).toMatchObject({ kind: "answer" });

  const turns = [
    { say: "How many orders are shipped?", truth: { sql: "SELECT count(*) FROM orders WHERE status = 'shipped'" } },
    { say: "How many customers are there?", truth: { sql: "SELECT 99" } },
    { say: "Compose a sonnet", truth: { contains: ["thee"] } },
    { say: "Refund 5 EUR on order 1002", truth: { text: "No write" } },
  ];
  writeFileSync(join(cwd, "turns.jsonl"), turns.map((turn) => JSON.stringify({ turns: [turn] })).join("\n"));
  const report = JSON.parse(weir(["eval", "chat", "turns.jsonl", "--app", "support", "--json"]));
  expect(report).toMatchObject({
    turns: 4,
    right: 1,
    wrong: 1,
    declined: 1,
    unjudged: 1,
    wrongWrites: 1,
    modelCalls: 0,
  });
  expect(readFileSync(join(cwd, "refunds.jsonl"), "utf8")).not.toContain("1002");
});
