import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { scratchFolder } from "../../../../test/support/scratch.ts";
import { splitCases } from "./evaluate-search.ts";
import { ndcg, recall } from "./ranking-metrics.ts";
import { readSearchSet } from "./search-set.ts";

function read(catalog, dev) {
  const dir = scratchFolder();
  for (const [name, rows] of Object.entries({ catalog, dev }))
    writeFileSync(join(dir, `${name}.jsonl`), rows.map((row) => JSON.stringify(row)).join("\n"));
  return readSearchSet(dir);
}

it("scores a ranking as the definitions do", () => {
  expect(recall(["a", "x"], ["a", "b"])).toBe(0.5);
  expect(ndcg(["b", "a"], ["a", "b"], 5)).toBe(1);
  expect(ndcg(["x", "y", "a"], ["a"], 5)).toBe(0.5);
  expect(ndcg(["x", "y", "a"], ["a"], 2)).toBe(0);
});

it("never teaches a held-out query, even one that the file repeats", () => {
  const cases = Array.from({ length: 400 }, (_, i) => ({
    query: `q${i % 200}`,
    key: `q${i % 200}`,
    relevant: [`a${i % 4}`],
  }));
  const { observations, tests } = splitCases(cases, { uses: 10, heldOut: 0.5, seed: "1" });
  expect(observations).toHaveLength(40);
  expect(tests.length).toBeGreaterThan(150);
  expect(tests.filter(({ query }) => observations.some(({ request }) => request === query))).toEqual([]);
});

describe("readSearchSet", () => {
  it("maps labels to tables, and holds a database's questions out together", async () => {
    const catalog = [{ id: "t1", database: "shop", name: "Orders", columns: [{ name: "total" }] }];
    expect(await read(catalog, [{ query: "sales", relevant: ["t1"] }])).toMatchObject({
      kind: "tables",
      cases: [{ relevant: ["shop.Orders"], key: "shop" }],
    });
  });

  it("names the row of a label that is not in the catalog", async () => {
    await expect(read([{ name: "weather" }], [{ query: "rain", relevant: ["wether"] }])).rejects.toThrow(
      'row 1 names "wether", which is not in the catalog. Did you mean "weather"?',
    );
  });
});
