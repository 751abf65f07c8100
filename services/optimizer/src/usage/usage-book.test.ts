import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openSqliteStore } from "@weir/store";
import { expect, it, onTestFinished } from "vitest";
import { UsageBook } from "./usage-book.ts";

it("counts a call once, on its own day and for its own tenant, however late it is recorded", async () => {
  const folder = mkdtempSync(join(tmpdir(), "weir-usage-"));
  const store = await openSqliteStore({ path: join(folder, "store.db") });
  onTestFinished(() => store.close().then(() => rmSync(folder, { recursive: true })));
  const book = new UsageBook(store);
  const add = (tenant, key, day) =>
    book.add({ tenant }, key, { at: Date.parse(day), agent: "a", costNanos: 1e8, tokens: 1, overcharged: false });

  await Promise.all([add("acme", "1", "2020-01-01"), add("acme", "1", "2020-01-01"), add("acme", "2", "2020-01-02")]);
  await add("acme-2", "3", "2020-01-01");
  expect(await book.report("acme", {})).toMatchObject({ calls: 2, costUsd: 0.2 });
  await add("acme", "late", "2020-01-01");
  expect(await book.report("acme", {})).toMatchObject({ calls: 3, costUsd: 0.3 });
  expect((await book.report("acme", {})).days).toMatchObject([
    { name: "2020-01-01", costUsd: 0.2 },
    { name: "2020-01-02", costUsd: 0.1 },
  ]);
  expect((await book.report("acme", { from: "2020-01-02" })).calls).toBe(1);
  expect((await book.report(undefined, { to: "2020-01-01" })).tenants.map(({ name, calls }) => [name, calls])).toEqual([
    ["acme", 2],
    ["acme-2", 1],
  ]);
});
