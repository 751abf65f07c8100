import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { connectSqlite } from "@weir/store";
import { expect, it } from "vitest";
import { bodies, readAll, watch } from "../../../../test/support/logs.ts";
import { closedAfterTest, scratchFolder } from "../../../../test/support/scratch.ts";
import { openSqliteLog } from "./sqlite-log.ts";

const entry = (body: string, session = "s") => ({ partition: 0, session, body });

async function open() {
  const path = join(scratchFolder(), "log.db");
  return { log: closedAfterTest(await openSqliteLog({ path })), file: connectSqlite(path) };
}

it("delivers an entry ahead of its flush, and packs a session's entries of one turn into one row", async () => {
  const { log, file } = await open();
  const rows = () => file.prepare("SELECT first FROM entries").all().length;
  const { entries } = watch(log, 0);
  void log.append(entry("a"));
  await Promise.resolve();
  void log.append(entry("b"));
  expect([bodies(entries), rows()]).toEqual([["a"], 0]);
  await log.flushed();
  expect([bodies(entries), rows()]).toEqual([["a", "b"], 1]);
});

it("advances partitions together while each entry leads to another, before the event loop turns", async () => {
  const { log } = await open();
  let order = "";
  for (const partition of [0, 1]) {
    const add = () => void log.append({ ...entry(""), partition });
    const onEntries = () => {
      order += partition;
      if (order.length < 5) add();
    };
    log.follow({ partition, from: 0, onEntries, onBroken() {} });
    queueMicrotask(add);
  }
  await new Promise(setImmediate);
  expect(order).toBe("010101");
});

it("rejects a failed flush whole, breaks its followers, and works again afterwards", async () => {
  const { log, file } = await open();
  file.exec(
    "CREATE TRIGGER full BEFORE INSERT ON entries WHEN new.session = 'b' BEGIN SELECT raise(FAIL, 'full'); END",
  );
  const follower = watch(log, 0);
  const waits = [log.append(entry("lost", "a")), log.append(entry("lost", "b")), log.flushed()];
  for (const wait of waits) await expect(wait).rejects.toMatchObject({ code: "storage_failed", retryable: true });
  await log.append(entry("kept"));
  expect(follower.errors).toMatchObject([{ code: "storage_failed" }]);
  expect(bodies(follower.entries)).not.toContain("kept");
  expect(bodies(await readAll(log, 0))).toEqual(["kept"]);
});

it("deletes a forgotten session, flushed or not, but not what is appended afterwards", async () => {
  const { log } = await open();
  await log.append(entry("stored"));
  void log.append(entry("unflushed"));
  await Promise.all([log.forget("s"), log.append(entry("later"))]);
  expect(bodies(await readAll(log, 0))).toEqual(["later"]);
});

it("leaves a newer format, or a file of another kind, untouched", async () => {
  const [newer, text] = [join(scratchFolder(), "newer.db"), join(scratchFolder(), "notes.txt")];
  connectSqlite(newer).exec("PRAGMA user_version = 99");
  writeFileSync(text, "Not a database at all. ".repeat(20));
  const before = [readFileSync(newer), readFileSync(text)];
  await expect(openSqliteLog({ path: newer })).rejects.toMatchObject({ code: "newer_format" });
  await expect(openSqliteLog({ path: text })).rejects.toMatchObject({ code: "storage_failed" });
  expect([readFileSync(newer), readFileSync(text)]).toEqual(before);
});

it("never writes a session that is forgotten before its flush, nor gives its offsets again", async () => {
  const path = join(scratchFolder(), "log.db");
  const log = await openSqliteLog({ path });
  await Promise.all([log.append(entry("a", "brief")), log.forget("brief"), log.append(entry("b"))]);
  await Promise.all([log.append(entry("c", "brief")), log.forget("brief")]);
  await log.close();
  const reopened = closedAfterTest(await openSqliteLog({ path }));
  expect([bodies(await readAll(reopened, 0)), await reopened.end(0)]).toEqual([["b"], 3]);
});
