import { expect, it } from "vitest";
import { WorkerPool } from "./worker-pool.ts";

it("serves tenants in turn, then their users in turn, and each user in order", () => {
  const pool = new WorkerPool(0);
  const served: string[] = [];
  for (const name of ["a/ida/1", "a/ida/2", "a/ida/3", "a/ida/4", "a/tom/1", "b/ida/1", "b/ida/2"]) {
    const [tenant = "", user] = name.split("/");
    pool.queue({ tenant, user }, () => served.push(name) > 0);
  }
  for (let turn = 0; turn < 7; turn++) pool.release();
  expect(served).toEqual(["a/ida/1", "b/ida/1", "a/tom/1", "b/ida/2", "a/ida/2", "a/ida/3", "a/ida/4"]);
  expect(pool.tryTake()).toBe(false);
  pool.release();
  expect(pool.tryTake()).toBe(true);
});
