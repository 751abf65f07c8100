import { dot, highest } from "./vector-math.ts";
import { stem } from "./words.ts";

/** Two words are akin once their cosine passes this, and wholly so at 1. */
const KIN_COSINE = 0.3;
const MAX_KIN = 48;
const MAX_REMEMBERED_WORDS = 4096;

/** Terms, each with how near it is to some word: from 0 to 1. */
export type Kin = ReadonlyMap<string, number>;

interface Word {
  readonly term: string;
  readonly vector: Float32Array;
  holders: number;
}

/** The words that a catalog's names are made of, so that "vocalist" can find `singer`. */
export class Vocabulary {
  readonly #words = new Map<string, Word>();
  readonly #kin = new Map<string, Kin>();

  add(word: string, vector: Float32Array): void {
    const known = this.#words.get(word);
    if (known) known.holders++;
    else {
      this.#words.set(word, { term: stem(word), vector, holders: 1 });
      this.#kin.clear();
    }
  }

  /** Undoes one `add`. */
  release(word: string): void {
    const known = this.#words.get(word);
    if (known === undefined || --known.holders > 0) return;
    this.#words.delete(word);
    this.#kin.clear();
  }

  /** A word's own term, and with its vector, the terms of the catalog that are nearest to it. */
  kinOf(word: string, vector: Float32Array | undefined): Kin {
    const remembered = this.#kin.get(word);
    if (remembered) return remembered;
    const kin = new Map([[stem(word), 1]]);
    if (vector === undefined) return kin;
    const words = [...this.#words.values()];
    const nearness = new Float64Array(
      words.map((other) => (dot(vector, other.vector) - KIN_COSINE) / (1 - KIN_COSINE)),
    );
    for (const at of highest(nearness, MAX_KIN)) {
      const { term } = words[at] as Word;
      if ((nearness[at] as number) > 0 && !kin.has(term)) kin.set(term, nearness[at] as number);
    }
    if (this.#kin.size >= MAX_REMEMBERED_WORDS) this.#kin.clear();
    this.#kin.set(word, kin);
    return kin;
  }
}
