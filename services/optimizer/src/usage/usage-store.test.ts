import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openSqliteStore } from "@weir/store";
import { expect, it, onTestFinished } from "vitest";
import { UsageStore } from "./usage-store.ts";

it("counts a call once, on its own day and for its own tenant, however late it is recorded", async () => {
  const folder = mkdtempSync(join(tmpdir(), "weir-usage-"));
  const store = await openSqliteStore({ path: join(folder, "store.db") });
  onTestFinished(() => store.close().then(() => rmSync(folder, { recursive: true })));
  const usageStore = new UsageStore(store);
  const add = (tenant, key, day) =>
    usageStore.add({ tenant }, key, { at: Date.parse(day), agent: "a", costNanos: 1e8, tokens: 1, overcharged: false });

  await Promise.all([add("acme", "1", "2020-01-01"), add("acme", "1", "2020-01-01"), add("acme", "2", "2020-01-02")]);
  await add("acme-2", "3", "2020-01-01");
  expect(await usageStore.report("acme", {})).toMatchObject({ calls: 2, costUsd: 0.2 });
  await add("acme", "late", "2020-01-01");
  expect(await usageStore.report("acme", {})).toMatchObject({ calls: 3, costUsd: 0.3 });
  expect((await usageStore.report("acme", {})).days).toMatchObject([
    { name: "2020-01-01", costUsd: 0.2 },
    { name: "2020-01-02", costUsd: 0.1 },
  ]);
  expect((await usageStore.report("acme", { from: "2020-01-02" })).calls).toBe(1);
  expect(
    (await usageStore.report(undefined, { to: "2020-01-01" })).tenants.map(({ name, calls }) => [name, calls]),
  ).toEqual([
    ["acme", 2],
    ["acme-2", 1],
  ]);
});

it("keeps only the totals of old days, and reports the same", async () => {
  const store = await openSqliteStore({ path: ":memory:" });
  onTestFinished(() => store.close());
  const usageStore = new UsageStore(store);
  const add = (user, key, at) =>
    usageStore.add({ tenant: "acme", user }, key, { at, agent: "a", costNanos: 1e8, tokens: 1, overcharged: false });
  const old = Date.parse("2021-05-05");
  await Promise.all([add("ida", "1", old), add("ida", "2", old), add("tom", "3", old), add("tom", "4", Date.now())]);
  const before = await usageStore.report("acme", {});

  await Promise.all([usageStore.expire(), usageStore.expire()]);
  expect(await store.collection("optimizer.calls").list()).toHaveLength(1);
  expect(await usageStore.report("acme", {})).toEqual(before);
  await add("ida", "late", old);
  await usageStore.expire();
  expect((await usageStore.report("acme", {})).days.map(({ calls }) => calls)).toEqual([3, 2]);
  await usageStore.eraseUser("acme", (user) => user === "ida");
  expect((await usageStore.report("acme", {})).users).toMatchObject([
    { name: "(erased)", calls: 3 },
    { name: "tom", calls: 2 },
  ]);
});
