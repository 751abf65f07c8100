import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { MongoClient } from "mongodb";
import { describe, expect, it, onTestFinished } from "vitest";
import { closedAfterTest, scratchFolder } from "../../../test/support/scratch.ts";
import { testServer, uniqueName } from "../../../test/support/servers.ts";
import { connectSqlite, openMongoStore, openSqliteStore } from "./index.ts";

const mongodb = await testServer("mongodb");

/** Each gives a way to open one and the same fresh store, and to mark it as written by a newer Weir. */
const backEnds = {
  SQLite() {
    const path = join(scratchFolder(), "store.db");
    return { open: () => openSqliteStore({ path }), age: () => connectSqlite(path).exec("PRAGMA user_version = 99") };
  },
  MongoDB() {
    const url = Object.assign(new URL(`${mongodb}`), { pathname: uniqueName("store") }).href;
    const client = new MongoClient(url);
    onTestFinished(async () => {
      await client.db().dropDatabase();
      await client.close();
    });
    const age = () =>
      client
        .db()
        .collection("format")
        .updateMany({}, { $set: { version: 99 } });
    return { open: () => openMongoStore({ url }), age };
  },
};

const ids = (documents: { id: string }[]) => documents.map(({ id }) => id);

for (const [name, fresh] of Object.entries(backEnds)) {
  describe.skipIf(name === "MongoDB" && !mongodb)(`the store on ${name}`, () => {
    const open = async () => closedAfterTest(await fresh().open());

    async function holding(all: string[]) {
      const things = (await open()).collection("test.things");
      await things.putMany(all.map((id) => ({ id, value: id })));
      return things;
    }

    it("returns any JSON unchanged, with a revision that rises", async () => {
      const things = await holding([]);
      const odd = JSON.parse('{"$set":{"a.b":[1.5,9007199254740991,null]},"__proto__":"\\u0000😀","_id":""}');
      for (const [index, value] of [odd, null, false, "", "long ".repeat(4_000_000)].entries()) {
        await things.put("id", value);
        expect(JSON.stringify(await things.get("id"))).toBe(JSON.stringify({ id: "id", revision: index + 1, value }));
      }
      expect(await things.get("missing")).toBeUndefined();
    });

    it("lets one of several conditional writes win", async () => {
      const things = await holding([]);
      for (const revision of [0, 1]) {
        const won = await Promise.all([0, 1, 2, 3].map((writer) => things.putIf("id", writer, revision)));
        expect(won.filter(Boolean)).toHaveLength(1);
        expect(await things.get("id")).toEqual({ id: "id", value: won.indexOf(true), revision: revision + 1 });
      }
      expect(await things.putIf("missing", 0, 1)).toBe(false);
    });

    it("lists by UTF-8 bytes, and pages in both directions", async () => {
      const sorted = ["", "B", "a", "a\0", "a/1", "a/10", "a/2", "a/\uffff", "a/😀", "a0"];
      const things = await holding(sorted.toReversed());
      expect(ids(await things.list())).toEqual(sorted);
      expect(ids(await things.list({ prefix: "a/", after: "a/1", limit: 2 }))).toEqual(["a/10", "a/2"]);
      expect(ids(await things.list({ prefix: "a/", after: "B" }))).toEqual(sorted.slice(4, 9));
      expect(ids(await things.list({ prefix: "a/", descending: true, limit: 1 }))).toEqual(["a/😀"]);
      expect(ids(await things.list({ prefix: "a/", descending: true, after: "a/2" }))).toEqual(["a/10", "a/1"]);
      expect(await things.list({ limit: 0 })).toEqual([]);
    });

    it("takes a prefix as plain text", async () => {
      const all = [".*", "%", "_", "a|b", "(x", "\\E", "[a]", "$", "\0", "' --", "😀", "\n"];
      const things = await holding([...all, "b"]);
      for (const prefix of all) {
        expect(ids(await things.list({ prefix }))).toEqual([prefix]);
        await things.deletePrefix(prefix);
      }
      expect(ids(await things.list())).toEqual(["b"]);
    });

    it("keeps collections apart, even where one's name starts another's", async () => {
      const store = await open();
      const [short, long] = [store.collection("test.a"), store.collection("test.a/b")];
      await Promise.all([short.put("b/1", 1), short.put("2", 2), long.put("1", 3)]);
      await short.delete(["2", "missing"]);
      expect(await short.list()).toEqual([{ id: "b/1", value: 1, revision: 1 }]);
      await short.deletePrefix("");
      expect(await long.list()).toEqual([{ id: "1", value: 3, revision: 1 }]);
    });

    it("names its collections, and takes documents back at their revisions", async () => {
      const store = await open();
      const names = ["other", "test.a", "test.a-b", "test.a.b", "test.a/b"];
      for (const name of names) await store.collection(name).restore([{ id: "x/y", value: name, revision: 7 }]);
      await store.blobs.put("test/blob", Buffer.from("no collection"));
      expect(await store.collections()).toEqual(names);
      expect(await store.collection("test.a").putIf("x/y", "next", 7)).toBe(true);
    });

    it("keeps, replaces and deletes blobs, from none to 20 MB", async () => {
      const { blobs } = await open();
      for (const bytes of [randomBytes(20_000_000), new Uint8Array([9, 1, 2]).subarray(1), new Uint8Array()]) {
        await blobs.put("t/blob", bytes);
        expect(Buffer.compare((await blobs.get("t/blob")) as Uint8Array, bytes)).toBe(0);
      }
      await Promise.all([1, 2, 3].map(() => blobs.put("u/blob", Buffer.from("same"))));
      await blobs.deletePrefix("t/");
      expect([await blobs.get("t/blob"), `${await blobs.get("u/blob")}`]).toEqual([undefined, "same"]);
    });

    it("has it all after reopening, and refuses a newer format", async () => {
      const place = fresh();
      const first = await place.open();
      await first.collection("test.things").put("id", 1);
      await first.close();
      const second = await place.open();
      expect(await second.collection("test.things").get("id")).toMatchObject({ value: 1 });
      await second.close();
      await expect(second.collection("test.things").put("id", 2)).rejects.toMatchObject({ code: "closed" });
      await place.age();
      await expect(place.open()).rejects.toMatchObject({ code: "newer_format" });
    });
  });
}
