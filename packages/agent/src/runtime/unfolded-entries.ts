import type { Entry } from "@weir/streams";

/**
 * The buffer's size for each partition. It is enough for the sessions of the last few requests, which are the likeliest
 * to be needed.
 */
const MAX_CHARACTERS = 256 * 1024;

/** The latest entries of the sessions that are not in memory, undecoded, so that loading one seldom needs a request. */
export class UnfoldedEntries {
  /**
   * The entries by session, ordered by each session's first entry. Each list has no gap up to the partition's position.
   */
  readonly #bySession = new Map<string, Entry[]>();
  #characters = 0;

  add(entry: Entry): void {
    const entries = this.#bySession.get(entry.session);
    if (entries) entries.push(entry);
    else this.#bySession.set(entry.session, [entry]);
    this.#characters += entry.session.length + entry.body.length;
  }

  take(session: string): readonly Entry[] {
    const entries = this.#bySession.get(session) ?? [];
    this.#bySession.delete(session);
    for (const { body } of entries) this.#characters -= session.length + body.length;
    return entries;
  }

  /**
   * Drops the oldest sessions until the rest fit. Returns the offset after the first entry of the last session dropped,
   * or 0.
   */
  trim(maxCharacters = MAX_CHARACTERS): number {
    let past = 0;
    for (const session of this.#bySession.keys()) {
      if (this.#characters <= maxCharacters) break;
      past = (this.take(session)[0] as Entry).offset + 1;
    }
    return past;
  }
}
