import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { storeRows, takeRows } from "@weir/agent";
import { openSqliteStore } from "@weir/store";
import { expect, it, onTestFinished, vi } from "vitest";
import { defineAgent, z } from "weir";
import { openGateway } from "../gateway/harness.ts";
import { scratchFolder } from "../support/scratch.ts";

const ROWS = Array.from({ length: 12_000 }, (_, id) => [
  id,
  `Parcel ${id} for Åsa, left at the depot ${"x".repeat(60)}`,
]);

const counter = defineAgent({
  name: "counter",
  outputs: { count: z.int() },
  process: async (_, ctx) => ({ count: (await ctx.query({ sql: "SELECT * FROM parcels" })).rows.length }),
});

it("gives all the rows of a large result, by any route, and keeps none but the first", async () => {
  const url = join(scratchFolder(), "parcels.tsv");
  writeFileSync(url, ["id\tnote", ...ROWS.map((row) => row.join("\t"))].join("\n"));
  const gateway = await openGateway([counter]);
  await gateway.operator.sources.add({ name: "parcels", url });
  const weir = await gateway.as("ada", { roles: ["member"] });
  const { blobs } = gateway.node.runtime.env.store;
  const put = vi.spyOn(blobs, "put");

  const sql = "SELECT * FROM parcels ORDER BY id";
  const whole = await weir.query({ sql });
  expect(whole.rows).toEqual(ROWS);
  expect([whole.truncated, whole.storedRows]).toEqual([false, undefined]);
  const response = await fetch(`${gateway.url}/v1/data/query`, {
    method: "POST",
    headers: { "content-type": "application/json", authorization: `Bearer ${weir.token}` },
    body: JSON.stringify({ sql, maxRows: 11_000 }),
  });
  const cut = await response.json();
  expect([cut.rows, cut.truncated]).toEqual([ROWS.slice(0, 11_000), true]);

  expect(put.mock.calls.length).toBeGreaterThan(2);
  for (const [id] of put.mock.calls) expect(await blobs.get(id)).toBeUndefined();
  const plan = { steps: { count: { agent: "counter", inputs: {} } }, outputs: { count: { from: "count.count" } } };
  expect((await (await weir.sessions.create()).run({ plan })).outputs).toEqual({ count: ROWS.length });
});

it("keeps each row with its key, and deletes the pages that nobody came for", async () => {
  const store = await openSqliteStore({ path: ":memory:" });
  const result = { rows: ROWS, truncated: false, subject: { keys: ROWS.map(([id]) => [id]) } };
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const abandoned = await storeRows(store, "s1", result);
  expect(abandoned.rows.length).toBeLessThan(500);
  expect(abandoned.subject.keys).toHaveLength(abandoned.rows.length);
  expect(abandoned.truncated).toBe(true);

  vi.advanceTimersByTime(40 * 60_000);
  const recent = await storeRows(store, "s2", result);
  vi.advanceTimersByTime(40 * 60_000);
  await storeRows(store, "s3", result);
  expect(await takeRows(store, "s2", recent)).toEqual(result);
  await expect(takeRows(store, "s1", abandoned)).rejects.toMatchObject({ code: "not_found" });
  await store.close();
});
