import { openSqliteStore } from "@weir/store";
import { expect, it } from "vitest";
import { checkpoints, risingCheckpoints } from "./checkpoints.ts";

it("keeps the latest checkpoint, in whatever order owners write theirs", async () => {
  const store = await openSqliteStore({ path: ":memory:" });
  const owners = [risingCheckpoints(store), risingCheckpoints(store)];
  const raise = (offset: number, owner: number) =>
    owners[owner % 2].raise(3, { offset, open: [`s3-${offset}`], due: [] });
  const stored = async () => (await checkpoints(store).get("3"))?.value;
  await Promise.all([5, 57, 20].map(raise));
  await raise(1, 0);
  await raise(30, 0);
  expect(await stored()).toEqual({ offset: 57, open: ["s3-57"], due: [] });
  await raise(60, 0);
  await raise(58, 1);
  expect((await stored()).offset).toBe(60);
  await store.close();
});
