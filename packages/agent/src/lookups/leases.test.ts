import { setTimeout as sleep } from "node:timers/promises";
import { agentRemove } from "@weir/messages";
import { openSqliteStore } from "@weir/store";
import { expect, it } from "vitest";
import { Leases } from "./leases.ts";
import { SharedLookup } from "./shared-lookup.ts";

it("reuses an answer under its lease, and asks again for each use without one", async () => {
  for (const [leaseMs, expected] of [
    [60_000, [1, 1, 1]],
    [undefined, [1, 2, 3]],
  ] as const) {
    const lookup = new SharedLookup<number>(1);
    const get = () => lookup.get("key", async (last = 0) => ({ value: last + 1, leaseMs }));
    expect([await get(), await get(), await get()]).toEqual(expected);
  }
});

it("gives no reader a value older than the last acknowledged write, whichever replica granted its lease", async () => {
  const store = await openSqliteStore({ path: ":memory:" });
  const [reading, writing] = [0, 1].map(() => new Leases({ store, leaseMs: 30 }, "registry"));
  const lookup = new SharedLookup<number>(1);
  let [stored, acknowledged] = [0, 0];
  const read = () =>
    lookup.get("tenant", async () => {
      const answer = { leaseMs: await reading.grant("tenant"), value: stored };
      await sleep(3);
      return answer;
    });
  async function keepReading() {
    for (; acknowledged < 5; await sleep(1)) {
      const least = acknowledged;
      expect(await read()).toBeGreaterThanOrEqual(least);
    }
  }
  async function keepWriting() {
    while (stored < 5) {
      await read();
      stored++;
      await writing.awaitExpiry("tenant");
      acknowledged = stored;
      expect(await read()).toBe(stored);
    }
  }
  await Promise.all([keepReading(), keepReading(), keepWriting()]);
  await store.close();
});

it("does not delay a write for a tenant that holds no lease", async () => {
  const store = await openSqliteStore({ path: ":memory:" });
  const leases = new Leases({ store, leaseMs: 3_600_000 }, "registry");
  await leases.grant("busy");
  await expect(leases.awaitExpiry("quiet")).resolves.toBeUndefined();
  await store.close();
});

it("in one process, reuses an answer until a write begins, and not while it runs", async () => {
  const store = await openSqliteStore({ path: ":memory:" });
  const leases = new Leases({ store, leaseMs: "revocable" }, "registry");
  const lookup = new SharedLookup<number>(1);
  const get = () => lookup.get("key", async (last = 0) => ({ value: last + 1, leaseMs: await leases.grant("t") }));
  const twice = async () => [await get(), await get()];
  const writer = leases.serveWrite(agentRemove, twice);
  const write = () => writer.process({ request: {} }, { session: { tenant: "t" } });
  expect([await twice(), await write(), await twice()]).toEqual([[1, 1], { reply: [2, 3] }, [4, 4]]);
  await store.close();
});
