import { isShortLived, startOfShortLived } from "@weir/core";
import type { Store } from "@weir/store";
import type { Entry } from "@weir/streams";
import type { Environment } from "./environment.ts";

/** Consecutive entries of one session, as `[offset, body]`. Pages may overlap, but leave no gap. */
export type ArchivePage = readonly (readonly [number, string])[];

const PAGES_PER_READ = 50;

/** Pages by `archivePageId`. The archiver writes them, and then moves the watermark. */
export const archivePages = (store: Store) => store.collection<ArchivePage>("archiver.pages");

/** By partition: every entry of a kept session before this offset is in a page. */
export const archiveWatermarks = (store: Store) => store.collection<number>("archiver.watermarks");

/** Pages sort by the offset of their last entry. */
export const archivePageId = (session: string, lastOffset: number): string =>
  `${session}/${String(lastOffset).padStart(16, "0")}`;

export interface HistoryRange {
  readonly session: string;
  readonly partition: number;
  /** The first offset to read, inclusive. */
  readonly from: number;
  /** The offset to stop at, exclusive. */
  readonly to: number;
}

/**
 * A session's entries in order, each once: from the archive up to its watermark, then from the log. Where no
 * archiver runs the watermark stays at 0, and the log has everything.
 */
export async function* readHistory({ log, store }: Environment, range: HistoryRange): AsyncGenerator<readonly Entry[]> {
  const { session, partition, to } = range;
  let { from } = range;
  if (isShortLived(session)) from = Math.max(from, startOfShortLived(session));
  else if (from < to) {
    const watermark = Math.min((await archiveWatermarks(store).get(String(partition)))?.value ?? 0, to);
    if (from < watermark) yield* readArchive(store, { ...range, to: watermark });
    from = Math.max(from, watermark);
  }
  if (from < to) yield* log.read({ partition, session, from, to });
}

async function* readArchive(store: Store, { session, partition, from, to }: HistoryRange): AsyncGenerator<Entry[]> {
  let next = from;
  let after = from > 0 ? archivePageId(session, from - 1) : undefined;
  for (;;) {
    const pages = await archivePages(store).list({ prefix: `${session}/`, after, limit: PAGES_PER_READ });
    for (const { value } of pages) {
      const unseen = value.filter(([offset]) => offset >= next && offset < to);
      next = (unseen.at(-1)?.[0] ?? next - 1) + 1;
      yield unseen.map(([offset, body]) => ({ partition, session, offset, body }));
    }
    if (pages.length < PAGES_PER_READ) return;
    after = pages.at(-1)?.id;
  }
}
