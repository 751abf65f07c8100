/*
 * A large answer to a query from outside any session does not go on the log, which would keep it for ever and would
 * copy it in one piece. The reply holds its first rows, and points to pages in the blob store that are read once.
 */
import { randomUUID } from "node:crypto";
import { setImmediate as nextTurn } from "node:timers/promises";
import { type Json, WeirError } from "@weir/core";
import type { QueryResult } from "@weir/messages";
import type { Store } from "@weir/store";
import { recordBlobPrefix } from "./runtime/codec.ts";

/** About how much JSON stays in the reply, and how much goes in a page. */
const FIRST_PAGE_LENGTH = 32 * 1024;
const PAGE_LENGTH = 512 * 1024;
/** Pages that are still unread after this long are deleted when the next large result is stored. */
const KEPT_MS = 60 * 60_000;

/** A row, and its key where the result has a `subject`. */
type Line = readonly [row: Json[], key?: Json[]];

/** The blob prefix of each stored result's pages, keyed by the time of storing. */
const storedResults = (store: Store) => store.collection<string>("runtime.stored-rows");

/** Under the session's prefix, so that erasing the session deletes them too. */
const prefixOf = (session: string, id: string): string => `${recordBlobPrefix(session)}rows/${id}/`;

const keyAt = (ms: number): string => String(ms).padStart(15, "0");

/** One page as JSON: the lines from `start` on, until their size reaches `length`. */
function pageFrom({ rows, subject }: QueryResult, start: number, length: number): { text: string; end: number } {
  const lines: string[] = [];
  let end = start;
  for (let room = length; room > 0 && end < rows.length; end++) {
    const line = JSON.stringify(subject ? [rows[end], subject.keys[end]] : [rows[end]]);
    lines.push(line);
    room -= line.length;
  }
  return { text: `[${lines.join(",")}]`, end };
}

/** The result itself if it is small, and otherwise its first rows, marked as truncated, with `storedRows`. */
export async function storeRows(store: Store, session: string, result: QueryResult): Promise<QueryResult> {
  const { rows, subject, truncated } = result;
  const first = pageFrom(result, 0, FIRST_PAGE_LENGTH).end;
  let page = pageFrom(result, first, PAGE_LENGTH);
  if (page.text.length < PAGE_LENGTH) return result;

  await deleteAbandoned(store);
  const id = randomUUID();
  await storedResults(store).put(`${keyAt(Date.now())}/${id}`, prefixOf(session, id));
  let pages = 0;
  for (let start = first; start < rows.length; start = page.end, page = pageFrom(result, start, PAGE_LENGTH))
    await store.blobs.put(prefixOf(session, id) + pages++, Buffer.from(page.text));
  return {
    ...result,
    rows: rows.slice(0, first),
    subject: subject && { ...subject, keys: subject.keys.slice(0, first) },
    truncated: true,
    storedRows: { id, pages, truncated },
  };
}

/** Adds the stored rows to a result from `storeRows`, in place, and deletes their pages. */
export async function takeRows(
  store: Store,
  session: string,
  { storedRows, ...result }: QueryResult,
): Promise<QueryResult> {
  if (!storedRows) return result;
  const prefix = prefixOf(session, storedRows.id);
  try {
    for (let page = 0; page < storedRows.pages; page++) {
      const bytes = await store.blobs.get(prefix + page);
      if (!bytes)
        throw new WeirError("not_found", "The query's rows were deleted before they were read. Run it again.");
      for (const [row, key] of JSON.parse(new TextDecoder().decode(bytes)) as Line[]) {
        result.rows.push(row);
        if (key) result.subject?.keys.push(key);
      }
      await nextTurn();
    }
  } finally {
    await store.blobs.deletePrefix(prefix);
  }
  return { ...result, truncated: storedRows.truncated };
}

async function deleteAbandoned(store: Store): Promise<void> {
  const old = await storedResults(store).list({ after: keyAt(Date.now() - KEPT_MS), descending: true });
  for (const { value: prefix } of old) await store.blobs.deletePrefix(prefix);
  await storedResults(store).delete(old.map(({ id }) => id));
}
