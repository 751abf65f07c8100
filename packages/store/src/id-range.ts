import type { ListOptions } from "./store.ts";

/** Ids as UTF-8 bytes, from `low` (inclusive) to `high` (exclusive). */
export interface IdRange {
  readonly low: Buffer;
  readonly high: Buffer;
}

/** No UTF-8 text holds this byte, so it sorts after every continuation of an id. */
const PAST_ALL_TEXT = Buffer.from([0xff]);

/** The ids that a listing covers. `after` follows the listing's direction, so that it pages either way. */
export function idRange({ prefix = "", after, descending }: ListOptions): IdRange {
  const low = Buffer.from(prefix);
  const high = Buffer.concat([low, PAST_ALL_TEXT]);
  if (after === undefined) return { low, high };
  const bound = Buffer.from(descending ? after : `${after}\0`);
  if (descending) return { low, high: bound.compare(high) < 0 ? bound : high };
  return { low: bound.compare(low) > 0 ? bound : low, high };
}
