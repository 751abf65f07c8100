import type { SessionRecord } from "@weir/core";
import type { Encoded } from "./codec.ts";

const MAX_KEPT = 1_000;
/**
 * How many pending records to compare with an entry. A failed append is never read back, so the match may not be the
 * oldest.
 */
const MAX_LOOKED_AT = 4;

/**
 * A cache of the records that this process has appended to a session and not yet read back. It only saves decoding, so
 * it may drop any.
 */
export class OwnRecords {
  #awaited: Encoded[] = [];

  add(encoded: Encoded): void {
    if (this.#awaited.push(encoded) > MAX_KEPT) this.#awaited = [encoded];
  }

  /**
   * Removes and returns the record with this text. A record is never returned twice, since the session's state keeps
   * references into it.
   */
  take(text: string): SessionRecord | undefined {
    const awaited = this.#awaited;
    for (let at = 0; at < awaited.length && at < MAX_LOOKED_AT; at++) {
      const candidate = awaited[at] as Encoded;
      if (candidate.text !== text) continue;
      for (let passed = 0; passed <= at; passed++) awaited.shift();
      return candidate.record;
    }
    return undefined;
  }
}
