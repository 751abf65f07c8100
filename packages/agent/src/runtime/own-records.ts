import type { SessionRecord } from "@weir/core";
import type { Encoded } from "./codec.ts";

const MAX_KEPT = 1_000;
/** An append that failed never comes back, so the one that does may not be the oldest. */
const MAX_LOOKED_AT = 4;

/** What this process has appended to a session and not yet read back. It only saves decoding, so it may forget. */
export class OwnRecords {
  #awaited: Encoded[] = [];

  add(encoded: Encoded): void {
    if (this.#awaited.push(encoded) > MAX_KEPT) this.#awaited = [encoded];
  }

  /** Each is given once, since the fold keeps parts of it. */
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
