import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { closedAfterTest, scratchFolder } from "../../../test/support/scratch.ts";
import { testServer, uniqueName } from "../../../test/support/servers.ts";
import { openQdrantVectors, openSqliteStore, storedVectors } from "./index.ts";

const qdrant = await testServer("qdrant");

/** Each gives a function that opens the same fresh vectors, as another process would. */
const backEnds = {
  "a store"() {
    const path = join(scratchFolder(), "store.db");
    return async () => storedVectors(closedAfterTest(await openSqliteStore({ path })));
  },
  Qdrant() {
    const prefix = uniqueName("vectors");
    return () => openQdrantVectors({ url: `${qdrant}`, prefix });
  },
};

const at = (angle: number) => Float32Array.of(Math.cos(angle), 0, Math.sin(angle));
const ids = (found: { id: string }[]) => found.map(({ id }) => id);
const shape = { name: "test.points", dimensions: 3 };

for (const [name, fresh] of Object.entries(backEnds)) {
  describe.skipIf(name === "Qdrant" && !qdrant)(`vectors in ${name}`, () => {
    const open = async () => (await fresh()()).index(shape);

    it("finds the nearest by cosine, best first, among more points than one request or page holds", async () => {
      const vectors = fresh();
      const points = Array.from({ length: 2100 }, (_, step) => ({ id: `p${step}`, vector: at(step / 400) }));
      await (await (await vectors()).index(shape)).upsert(points);
      const found = await (await (await vectors()).index(shape)).nearest({ vector: at(999.3 / 400), limit: 3 });
      expect(ids(found)).toEqual(["p999", "p1000", "p998"]);
      expect(found[2].score).toBeCloseTo(Math.cos(1.3 / 400), 6);
    });

    it("empties the indexes that a new one replaces, and no other", async () => {
      const vectors = fresh();
      const names = ["test.texts-old", "test.texts-new", "test.other"];
      const opened = async (name, more = {}) => (await vectors()).index({ name, dimensions: 3, ...more });
      for (const name of names) await (await opened(name)).upsert([{ id: "p", vector: at(0) }]);
      await opened("test.texts-new", { replaces: "test.texts-" });
      const kept = await Promise.all(names.map(async (name) => (await (await opened(name)).get(["p"])).length));
      expect(kept).toEqual([0, 1, 1]);
    });

    it("filters before it takes the best", async () => {
      const index = await open();
      await index.upsert([
        { id: "bare", vector: at(0) },
        { id: "a", vector: at(0.1), fields: { tenant: "a", "odd.name": "x" } },
        { id: "b", vector: at(0.2), fields: { tenant: "b", "odd.name": "x" } },
        { id: "c", vector: at(3), fields: { tenant: "b", "odd.name": "y" } },
      ]);
      const best = async (where) => ids(await index.nearest({ vector: at(0), limit: 1, where }));
      expect(await best({ tenant: ["b", "z"] })).toEqual(["b"]);
      expect(await best({ tenant: ["a", "b"], "odd.name": ["y"] })).toEqual(["c"]);
      expect(await best({ tenant: [] })).toEqual([]);
      expect(await best({})).toEqual(["bare"]);
    });

    it("replaces, returns, deletes and clears points of any id", async () => {
      const index = await open();
      const point = { id: "t/née 😀", vector: at(1), fields: { kind: "new" } };
      await index.upsert([
        { ...point, vector: at(0), fields: { old: "yes" } },
        { id: "other", vector: at(2) },
      ]);
      await index.upsert([point]);
      expect(await index.get(["missing", point.id])).toEqual([point]);
      await index.delete([point.id, "missing"]);
      expect(ids(await index.nearest({ vector: at(1), limit: 5 }))).toEqual(["other"]);
      await index.clear();
      expect(await index.get(["other"])).toEqual([]);
    });

    it("sees another process's writes after a refresh, even where it wrote in between", async () => {
      const vectors = fresh();
      const [ours, theirs] = [await (await vectors()).index(shape), await (await vectors()).index(shape)];
      await theirs.upsert([{ id: "theirs", vector: at(0) }]);
      await ours.upsert([{ id: "ours", vector: at(1) }]);
      await ours.refresh();
      expect(ids(await ours.nearest({ vector: at(0), limit: 5 }))).toEqual(["theirs", "ours"]);
    });

    it("refuses a vector of another length, and keeps indexes of other names apart", async () => {
      const vectors = await fresh()();
      const [index, other] = [await vectors.index(shape), await vectors.index({ ...shape, name: "test.others" })];
      await expect(index.upsert([{ id: "a", vector: Float32Array.of(1) }])).rejects.toMatchObject({
        code: "wrong_dimensions",
      });
      await index.upsert([{ id: "a", vector: at(0) }]);
      expect(await other.get(["a"])).toEqual([]);
    });
  });
}
