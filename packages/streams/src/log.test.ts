import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { bodies, eventually, joinAndWatch, numbered, readAll, watch } from "../../../test/support/logs.ts";
import { closedAfterTest, scratchFolder } from "../../../test/support/scratch.ts";
import { testServer, uniqueName } from "../../../test/support/servers.ts";
import { type Log, MAX_BODY_BYTES, openKafkaLog, openSqliteLog } from "./index.ts";

const broker = await testServer("kafka");
const partitions = 4;

/** Each gives a function that opens one and the same fresh log, as often as it is called. */
const backEnds = {
  SQLite() {
    const path = join(scratchFolder(), "log.db");
    return () => openSqliteLog({ path, partitions });
  },
  Kafka() {
    const prefix = uniqueName("log");
    return () => openKafkaLog({ brokers: [`${broker}`], prefix, partitions });
  },
};

const add = (log: Log, body: string, session = "s", partition = 0) => log.append({ partition, session, body });

for (const [name, fresh] of Object.entries(backEnds)) {
  describe.skipIf(name === "Kafka" && !broker)(`the log on ${name}`, () => {
    const open = async () => closedAfterTest(await fresh()());

    it("keeps each partition in the order of the calls, across sessions, writes and pages", async () => {
      const log = await open();
      const sent = numbered(9000);
      await Promise.all(sent.map((body, index) => add(log, body, `s${index % 1400}`, index % 2)));
      for (const partition of [0, 1]) {
        const entries = await readAll(log, partition);
        expect(bodies(entries)).toEqual(sent.filter((_, index) => index % 2 === partition));
        expect(entries.every(({ offset }, index) => offset > (entries[index - 1]?.offset ?? -1))).toBe(true);
      }
      expect(await readAll(log, 2)).toEqual([]);
    });

    it("reads from and to any offset, and one session alone", async () => {
      const log = await open();
      await Promise.all(numbered(8).map((body, index) => add(log, body, index % 2 ? "odd" : "even")));
      const all = await readAll(log, 0);
      const range = { from: all[3].offset, to: all[7].offset };
      expect(bodies(await readAll(log, 0, range))).toEqual(["3", "4", "5", "6"]);
      expect(bodies(await readAll(log, 0, { ...range, session: "odd" }))).toEqual(["3", "5"]);
    });

    it("returns any text unchanged", async () => {
      const log = await open();
      const sent = ["", "a\0b", '"\\\n', "née 😀", "x".repeat(MAX_BODY_BYTES)];
      await Promise.all(sent.map((body) => add(log, body, "séance")));
      expect(bodies(await readAll(log, 0, { session: "séance" }))).toEqual(sent);
    });

    it("gives followers that come at any moment every entry once, in order", async () => {
      const log = await open();
      const followers = [];
      const appends = [];
      for (const [index, body] of numbered(300).entries()) {
        appends.push(add(log, body));
        if (index % 23 === 0) followers.push(watch(log, 0));
        if (index % 7 === 0) await appends.at(-1);
      }
      await eventually(() => expect(followers.every(({ entries }) => entries.length >= 300)).toBe(true));
      for (const { entries } of followers) expect(bodies(entries)).toEqual(numbered(300));
    });

    it("follows from an offset, never from inside a call, and stops when told", async () => {
      const log = await open();
      await add(log, "before");
      const stopped = watch(log, 0, await log.end(0));
      const kept = watch(log, 0);
      void add(log, "during");
      expect([...stopped.entries, ...kept.entries]).toEqual([]);
      await eventually(() => expect(bodies(stopped.entries)).toEqual(["during"]));
      stopped.stop();
      await add(log, "after");
      await eventually(() => expect(bodies(kept.entries)).toEqual(["before", "during", "after"]));
      expect(bodies(stopped.entries)).toEqual(["during"]);
    });

    it("can read whatever a follower has been given", async () => {
      const log = await open();
      const read = new Promise((resolve, reject) => {
        log.follow({ partition: 0, from: 0, onEntries: () => resolve(readAll(log, 0)), onBroken: reject });
      });
      await add(log, "seen");
      expect(await read).toMatchObject([{ body: "seen" }]);
    });

    it("refuses an oversized entry and an unknown partition at once, and takes their neighbours", async () => {
      const log = await open();
      const before = add(log, "before");
      const tooLarge = add(log, "é".repeat(MAX_BODY_BYTES / 2 + 1));
      await expect(tooLarge).rejects.toMatchObject({ code: "too_large", retryable: false });
      await expect(add(log, "lost", "s", partitions)).rejects.toMatchObject({ code: "unknown_partition" });
      await Promise.all([before, add(log, "after")]);
      expect(bodies(await readAll(log, 0))).toEqual(["before", "after"]);
    });

    it("stores what was waiting when it closes, and goes on from there when reopened", async () => {
      const reopen = fresh();
      const first = await reopen();
      await Promise.all([add(first, "one"), first.close()]);
      await expect(add(first, "late")).rejects.toMatchObject({ code: "closed" });
      const second = closedAfterTest(await reopen());
      await add(second, "two");
      expect(bodies(await readAll(second, 0))).toEqual(["one", "two"]);
      expect([first.healthy(), second.healthy()]).toEqual([false, true]);
    });

    it("never reuses the offsets of a forgotten session, and keeps the other sessions", async () => {
      const reopen = fresh();
      const first = await reopen();
      await Promise.all([add(first, "kept", "a"), add(first, "gone", "b")]);
      const end = await first.end(0);
      await first.forget("b");
      await first.close();
      const second = closedAfterTest(await reopen());
      expect(await second.end(0)).toBe(end);
      expect(bodies(await readAll(second, 0, { session: "a" }))).toEqual(["kept"]);
    });

    it("shares the partitions within a group, and hands them back when a member leaves", async () => {
      const log = await open();
      const first = await joinAndWatch(log, "workers");
      const elsewhere = await joinAndWatch(log, "others");
      expect(first.owned()).toEqual([0, 1, 2, 3]);
      const second = await joinAndWatch(log, "workers");
      await eventually(() => expect([...first.owned(), ...second.owned()].sort()).toEqual([0, 1, 2, 3]));
      expect(second.owned()).toHaveLength(2);
      await first.leave();
      await eventually(() => expect(second.owned()).toEqual([0, 1, 2, 3]));
      expect(elsewhere.shares).toEqual([[0, 1, 2, 3]]);
    });
  });
}
