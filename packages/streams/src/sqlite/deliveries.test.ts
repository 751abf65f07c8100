import { setImmediate } from "node:timers/promises";
import { expect, it } from "vitest";
import { Deliveries, MAX_ENTRIES_PER_TURN } from "./deliveries.ts";

/** Two partitions in which each entry leads to another, `length` in all. Gives the partition of each delivery. */
async function orderOfChains(length: number, later: (next: () => void) => void): Promise<string> {
  let order = "";
  const add = (partition: number, offset: number) => deliveries.add({ partition, offset, session: "s", body: "" });
  const deliveries = new Deliveries((partition, [{ offset }]) => {
    order += partition;
    if (offset + 1 < length) later(() => add(partition, offset + 1));
  });
  add(0, 0);
  add(1, 0);
  await setImmediate();
  return order;
}

it("stays with a partition while its work goes on, also across a tick, and ends before the event loop turns", async () => {
  expect(await orderOfChains(3, queueMicrotask)).toBe("000111");
  expect(await orderOfChains(3, (next) => queueMicrotask(() => process.nextTick(next)))).toBe("000111");
});

it("lets no busy partition keep the others waiting", async () => {
  const turn = (partition: string) => partition.repeat(MAX_ENTRIES_PER_TURN);
  expect(await orderOfChains(MAX_ENTRIES_PER_TURN + 1, queueMicrotask)).toBe(`${turn("0")}${turn("1")}01`);
});
