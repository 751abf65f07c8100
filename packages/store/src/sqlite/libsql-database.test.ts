import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { LibsqlDatabase } from "./libsql-database.ts";

it("has the version whose addon was read. Read its wrapper again before raising it", () => {
  const folder = dirname(createRequire(import.meta.url).resolve("libsql"));
  expect(JSON.parse(readFileSync(join(folder, "package.json"), "utf8")).version).toBe("0.5.29");
});

// Node 22.13 and later use node:sqlite, so there no other test reaches the addon.
it.each([0, 1, 100, 250])("writes and reads %i rows through the addon, across its pages", (count) => {
  const database = new LibsqlDatabase(":memory:");
  onTestFinished(() => database.close());
  database.exec("CREATE TABLE t (n INTEGER, text TEXT)");
  const rows = Array.from({ length: count }, (_, n) => ({ n, text: n % 2 === 0 ? `é${n}` : null }));
  const insert = database.prepare("INSERT INTO t VALUES (?, ?)");
  for (const { n, text } of rows) expect(insert.run([n, text]).changes).toBe(1);
  expect(database.prepare("SELECT * FROM t WHERE n >= ? ORDER BY n").all([0])).toEqual(rows);
  expect(() => database.prepare("SELECT * FROM missing")).toThrow(/no such table/);
});
