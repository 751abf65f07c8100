import { openSqliteStore } from "@weir/store";
import { expect, it } from "vitest";
import { checkpoints, raiseCheckpoint } from "./checkpoints.ts";

it("keeps the latest checkpoint, in whatever order owners write theirs", async () => {
  const store = await openSqliteStore({ path: ":memory:" });
  const raise = (offset: number) => raiseCheckpoint(store, 3, { offset, open: [`s3-${offset}`], due: [] });
  await Promise.all([5, 57, 20].map(raise));
  await raise(1);
  expect((await checkpoints(store).get("3"))?.value).toEqual({ offset: 57, open: ["s3-57"], due: [] });
  await store.close();
});
