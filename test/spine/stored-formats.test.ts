import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { scratchFolder } from "../support/scratch.ts";
import { all, openWeir, values } from "./harness.ts";
import { storedAgents } from "./write-fixture.ts";

const FIXTURES = fileURLToPath(new URL("fixtures", import.meta.url));

// A fixture is never written again. When a format changes, add another beside it with write-fixture.ts.
it.each(readdirSync(FIXTURES))("the data folder of %s opens whole, and its open work goes on", async (release) => {
  const dataDir = join(scratchFolder(), "data");
  mkdirSync(dataDir);
  for (const file of ["log.sqlite", "store.sqlite"])
    writeFileSync(join(dataDir, file), gunzipSync(readFileSync(join(FIXTURES, release, `${file}.gz`))));
  const stored = JSON.parse(readFileSync(join(FIXTURES, release, "expected.json"), "utf8"));
  const weir = await openWeir(storedAgents, { dataDir });
  const session = await weir.sessions.open(stored.session);

  expect(await all(session, { chunks: true })).toMatchObject(stored.messages);
  expect((await weir.sessions.list()).map(({ id }) => id)).toContain(stored.session);
  expect(await weir.agents.show({ name: "forecast" })).toMatchObject({ versions: [1, 2] });
  expect(await weir.plans.list()).toMatchObject([{ name: "confirm-plan" }]);
  expect(await weir.sources.search({ query: "orders", level: "table" })).toMatchObject([
    { source: "shop", table: "orders" },
  ]);
  expect(await weir.keys.list()).toMatchObject([{ user: "ada" }]);
  expect(await weir.usage()).toMatchObject({ costUsd: 0.25 });

  await session.post({ value: "R", tags: ["right"] });
  expect(await values(session, "pair")).toEqual(["LR"]);
  await session.answer({ question: (await session.questions())[0].id, value: "yes" });
  expect(await values(session, "run.finished")).toMatchObject([{ status: "done", outputs: { answer: "yes" } }]);
});
