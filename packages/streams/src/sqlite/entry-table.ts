import { groupBy, invariant } from "@weir/core";
import { bytesOf, type Connection, openDurable, type Statement } from "@weir/store";
import type { Entry, ReadOptions } from "../log.ts";

/**
 * The most entries in one write. Reads rely on it as the widest range of offsets in a row, so never lower it within one
 * format.
 */
export const MAX_ENTRIES_PER_WRITE = 4096;

const FORMAT = 1;
const ROWS_PER_PAGE = 256;

// A row holds what one session added in one write: a row for each entry would cost several times as much.
const SCHEMA = `
  CREATE TABLE IF NOT EXISTS entries (
    first INTEGER PRIMARY KEY, last INTEGER NOT NULL, part INTEGER NOT NULL, session TEXT NOT NULL, packed BLOB NOT NULL
  );
  CREATE INDEX IF NOT EXISTS entries_by_session ON entries (session);
  CREATE INDEX IF NOT EXISTS entries_by_part ON entries (part);
  CREATE TABLE IF NOT EXISTS high_water (last INTEGER NOT NULL);
  INSERT INTO high_water VALUES (-1)`;

interface Row {
  readonly first: number;
  readonly session: string;
  readonly packed: ArrayBuffer | Uint8Array;
}

/** The durable part of the SQLite log. Every call is synchronous. */
export class EntryTable {
  readonly #connection: Connection;
  readonly #insert: Statement<never>;
  readonly #ofPartition: Statement<Row>;
  readonly #ofSession: Statement<Row>;
  readonly #forget: Statement<never>;
  readonly #markHighWater: Statement<never>;

  constructor(path: string) {
    const connection = openDurable({ path, format: FORMAT, schema: SCHEMA });
    const select = "SELECT first, session, packed FROM entries";
    const range = `part = ? AND first > ? AND first < ? AND last >= ? ORDER BY first LIMIT ${ROWS_PER_PAGE}`;
    this.#connection = connection;
    this.#insert = connection.prepare("INSERT INTO entries VALUES (?, ?, ?, ?, ?)");
    this.#ofPartition = connection.prepare(`${select} INDEXED BY entries_by_part WHERE ${range}`);
    this.#ofSession = connection.prepare(`${select} INDEXED BY entries_by_session WHERE session = ? AND ${range}`);
    this.#forget = connection.prepare("DELETE FROM entries WHERE session = ?");
    this.#markHighWater = connection.prepare("UPDATE high_water SET last = max(last, ?)");
  }

  /** The offset past every entry that was ever stored. */
  end(): number {
    const newest = `SELECT last FROM entries ORDER BY first DESC LIMIT ${MAX_ENTRIES_PER_WRITE}`;
    const sql = `SELECT max(last) + 1 AS next FROM (SELECT last FROM high_water UNION ALL SELECT last FROM (${newest}))`;
    return this.#connection.prepare<{ next: number }>(sql).all()[0]?.next ?? 0;
  }

  /**
   * Stores entries in one transaction. `forgotten` maps a session to the offset before which its entries are deleted.
   */
  write(entries: readonly Entry[], forgotten: ReadonlyMap<string, number>): void {
    const kept =
      forgotten.size === 0 ? entries : entries.filter(({ session, offset }) => offset >= (forgotten.get(session) ?? 0));
    const keptEnd = (kept.at(-1)?.offset ?? -1) + 1;
    this.#connection.transaction(() => {
      for (const [session, end] of forgotten) {
        this.#forget.run(session);
        // The deleted rows may have been the newest, so record the highest offset to keep it from being reused.
        if (end > keptEnd) this.#markHighWater.run(end - 1);
      }
      for (const [partition, ofPartition] of groupBy(kept, (entry) => entry.partition)) {
        for (const [session, row] of groupBy(ofPartition, (entry) => entry.session)) {
          const [first, last] = [row[0], row.at(-1)] as [Entry, Entry];
          this.#insert.run(first.offset, last.offset, partition, session, pack(row));
        }
      }
    });
  }

  *read({ partition, session, from, to }: ReadOptions): Generator<Entry[]> {
    let after = from - MAX_ENTRIES_PER_WRITE;
    let held: Entry[] = [];
    while (after < to) {
      const range = [partition, after, to, from];
      const rows = session === undefined ? this.#ofPartition.all(...range) : this.#ofSession.all(session, ...range);
      const unpacked = rows.flatMap((row) => unpack(partition, row));
      const entries = held.concat(unpacked.filter(({ offset }) => offset >= from && offset < to));
      entries.sort((a, b) => a.offset - b.offset);
      after = rows[ROWS_PER_PAGE - 1]?.first ?? to;
      // Rows of one write interleave, so an entry waits until every row that starts before it has been read.
      held = entries.filter(({ offset }) => offset > after);
      if (entries.length > held.length) yield entries.slice(0, entries.length - held.length);
    }
  }

  close(): void {
    this.#connection.close();
  }
}

/**
 * Encodes entries for one row: each is `OFFSET LENGTH`, a line break, and the body. It is a blob, since SQLite text
 * would end at a NUL.
 */
function pack(entries: readonly Entry[]): Uint8Array {
  let text = "";
  for (const { offset, body } of entries) text += `${offset} ${body.length}\n${body}`;
  return Buffer.from(text);
}

function unpack(partition: number, { session, packed }: Row): Entry[] {
  const text = bytesOf(packed).toString();
  const entries: Entry[] = [];
  for (let at = 0; at < text.length; ) {
    const start = text.indexOf("\n", at) + 1;
    const [offset = -1, length = -1] = text.slice(at, start).split(" ").map(Number);
    at = start + length;
    invariant(start > 0 && offset >= 0 && length >= 0 && at <= text.length, `a row of the session ${session} is whole`);
    entries.push({ partition, session, offset, body: text.slice(start, at) });
  }
  return entries;
}
