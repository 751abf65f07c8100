import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createWeir } from "@weir/weir/create-weir.ts";
import { describe, expect, it } from "vitest";
import { library } from "../../../../test/nl2q/library.ts";
import { closedAfterTest, scratchFolder } from "../../../../test/support/scratch.ts";
import { evaluateQueries, shareOf } from "./evaluate-queries.ts";
import { heldOutSample, readQuestionSet } from "./question-set.ts";
import { sameRows } from "./same-rows.ts";

function withRows(dir, rows) {
  writeFileSync(join(dir, "dev.jsonl"), rows.map((row) => JSON.stringify(row)).join("\n"));
  return dir;
}

it("counts right, wrong and declined answers, and leaves out SQL that does not run", async () => {
  const dir = scratchFolder();
  library(dir);
  const rows = [
    ["How many authors are from Brazil?", 'SELECT count(*) FROM author WHERE country = "Brazil"'],
    ["How many authors are there?", "SELECT count(*) FROM book"],
    ["Who would win a prize?", "SELECT name FROM author"],
    ["How many books are there?", "SELECT count(*) FROM shelf"],
  ].map(([question, sql]) => ({ db: "library", question, sql }));
  const weir = closedAfterTest(
    await createWeir({ dataDir: join(dir, "weir"), config: false, embedding: false, models: [] }),
  );
  const report = await evaluateQueries(weir, await readQuestionSet(withRows(dir, rows)), () => {});
  expect(report.cases.map(({ outcome }) => outcome)).toEqual(["right", "wrong", "declined"]);
  expect(report).toMatchObject({ questions: 3, unusable: 1, right: { count: 1 }, failed: { count: 0 } });
});

it("asks each turn in its conversation, and takes a kept tie for right", async () => {
  const [dir, databases] = [scratchFolder(), scratchFolder()];
  library(databases);
  const turns = [
    ["How many authors are from Brazil?", "SELECT count(*) FROM author WHERE country = 'Brazil'"],
    ["and Ireland?", "SELECT count(*) FROM author WHERE country = 'Ireland'"],
    ["Which country has the fewest authors?", "SELECT country FROM author GROUP BY 1 ORDER BY count(*) LIMIT 1"],
    ["Titles of books sorted by price", "SELECT title FROM book ORDER BY price DESC"],
  ].map(([question, sql]) => ({ question, sql }));
  const weir = closedAfterTest(
    await createWeir({ dataDir: join(dir, "weir"), config: false, embedding: false, models: [] }),
  );
  const cases = await readQuestionSet(withRows(dir, [{ db: "library", turns }]), databases);
  const report = await evaluateQueries(weir, cases, () => {});
  expect(report.cases.map(({ outcome, tied }) => (tied ? "tied" : outcome))).toEqual([
    "right",
    "right",
    "tied",
    "wrong",
  ]);
  expect(report.laterRight).toMatchObject({ count: 2, share: 2 / 3 });
});

it("names the row whose database is missing", async () => {
  const rows = [{ db: "gone", question: "How many?", sql: "SELECT 1" }];
  await expect(readQuestionSet(withRows(scratchFolder(), rows))).rejects.toThrow(/row 1 .*gone\.sqlite/);
});

it("holds out whole databases, and draws a smaller sample from within a larger", () => {
  const cases = Array.from({ length: 400 }, (_, at) => ({
    db: `db${at % 40}`,
    turns: [{ question: `q${at}`, sql: "" }],
    path: "",
  }));
  const sample = (options) => heldOutSample(cases, { seed: "1", heldOut: 0.3, ...options });
  const held = new Set(sample({}).map(({ db }) => db));
  expect(sample({})).toEqual(cases.filter(({ db }) => held.has(db)));
  expect(held.size).toBeLessThan(20);
  expect(sample({ seed: "2" })).not.toEqual(sample({}));
  expect(sample({ limit: 30 })).toEqual(expect.arrayContaining(sample({ limit: 10 })));
});

it("gives the Wilson interval", () => {
  expect(shareOf(45, 100).interval).toEqual([expect.closeTo(0.356, 3), expect.closeTo(0.548, 3)]);
});

describe("two answers", () => {
  const rows = (text) => text.split(";").map((row) => row.split(","));

  it.each([
    ["a,1;b,2", "2,b;1,a", false, true],
    ["a,1;b,2", "b,2;a,1", true, false],
    ["a,1;b,2", "a,2;b,1", false, false],
    ["a;a;b", "a;b;b", false, false],
    ["a,1", "a", false, false],
    ["a;b", "1,b,x;2,a,y", false, true],
    ["a", "a,1,2,3", false, false],
  ])("%s and %s, ordered: %s, agree: %s", (expected, actual, ordered, agree) => {
    expect(sameRows(rows(expected), rows(actual), { ordered })).toBe(agree);
  });
});
