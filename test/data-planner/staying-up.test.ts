import { readdirSync, statSync } from "node:fs";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { openDuckDb } from "@weir/connectors";
import { afterAll, expect, it, onTestFinished, vi } from "vitest";
import { sqliteFile } from "../sources/support.ts";
import { scratchFolder } from "../support/scratch.ts";
import { Stores } from "./stores.ts";

const ENDLESS = "SELECT sum(a.range * b.range) FROM range(1e9::BIGINT) a, range(1e9::BIGINT) b";
const stores = new Stores();
afterAll(() => stores.close());

it("collects garbage, reads files and takes a cancel while more long queries run than Node has threads", async () => {
  setFlagsFromString("--expose-gc");
  const collectGarbage = runInNewContext("gc");
  const db = await openDuckDb();
  const cancel = new AbortController();
  const queries = Array.from({ length: 6 }, () =>
    db.query(ENDLESS, [], { signal: cancel.signal }).catch(({ code }) => code),
  );
  for (let round = 0; round < 5; round++) {
    await new Promise((resolve) => setTimeout(resolve, 40));
    collectGarbage();
    await stat(stores.folder);
  }
  cancel.abort();
  expect(await Promise.all(queries)).toEqual(Array(6).fill("cancelled"));
  await db.close();
});

it("stops a query at its limit of time or of spilled data, and leaves no files", async () => {
  const folder = scratchFolder();
  vi.stubEnv("TMPDIR", folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  const db = await openDuckDb({ memoryLimitMb: 48, spillLimitMb: 16 });
  const sorted = "SELECT repeat('x', 200) || range FROM range(1e9::BIGINT) ORDER BY hash(range)";
  await expect(db.query(sorted)).rejects.toMatchObject({ code: "too_large" });
  expect(readdirSync(folder)).toHaveLength(1);
  await expect(db.query(ENDLESS, [], { timeoutMs: 100 })).rejects.toMatchObject({ code: "timeout" });
  const left = readdirSync(folder, { recursive: true }).map((name) => statSync(join(folder, name)));
  expect(left.filter((file) => file.isFile() && file.size > 0)).toEqual([]);
  await db.close();
  expect(readdirSync(folder)).toEqual([]);
});

it("syncs a source whose tables have changed, and tries the query once more", async () => {
  const weir = await stores.weir();
  const url = stores.sqlite({ bins: [{ id: 1, litres: 40, colour: "red" }], vans: [{ id: 1 }] });
  await weir.sources.add({ name: "depot", url });
  const after = async (change, sql) => {
    sqliteFile(change, url);
    return (await weir.query({ sql })).rows;
  };
  expect(await after("ALTER TABLE bins DROP colour", "SELECT * FROM bins")).toEqual([[1, 40]]);
  expect(await after("ALTER TABLE bins RENAME litres TO size", "SELECT size FROM bins")).toEqual([[40]]);
  expect(await after("CREATE TABLE routes AS SELECT 7 AS id", "SELECT id FROM depot.routes")).toEqual([[7]]);
  await expect(after("ALTER TABLE bins RENAME size TO volume", "SELECT size FROM bins")).rejects.toThrow(
    /"size" not found/,
  );

  const [{ syncedAt }] = await weir.sources.list();
  await expect(weir.query({ sql: "SELECT volum FROM bins" })).rejects.toMatchObject({ code: "bad_query" });
  expect(await weir.sources.list()).toMatchObject([{ syncedAt }]);
});
