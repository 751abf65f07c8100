import { type Sketched, SketchTable, sketch } from "./sketch.ts";
import { dot, highest, scoresOf } from "./vector-math.ts";
import { stem } from "./words.ts";

/** Two words are akin once their cosine passes this, and wholly so at 1. */
const KIN_COSINE = 0.3;
const MAX_KIN = 48;
/** This many words are shortlisted by their sketches, and then compared exactly. */
const SHORTLIST = 600;
const MAX_REMEMBERED_WORDS = 4096;

/** Terms, each with how near it is to some word: from 0 to 1. */
export type Kin = ReadonlyMap<string, number>;

interface Word {
  readonly term: string;
  readonly meaning: Sketched;
  holders: number;
}

/** What is derived from the words, until they change. */
interface View {
  readonly words: readonly Word[];
  readonly sketches: SketchTable;
  readonly kin: Map<string, Kin>;
}

/** The words that a catalog's names are made of, so that "vocalist" can find `singer`. */
export class Vocabulary {
  readonly #words = new Map<string, Word>();
  #view: View | undefined;

  add(word: string, vector: Float32Array): void {
    const known = this.#words.get(word);
    if (known) known.holders++;
    else {
      this.#words.set(word, { term: stem(word), meaning: sketch(vector), holders: 1 });
      this.#view = undefined;
    }
  }

  /** Undoes one `add`. */
  release(word: string): void {
    const known = this.#words.get(word);
    if (known === undefined || --known.holders > 0) return;
    this.#words.delete(word);
    this.#view = undefined;
  }

  /** A word's own term, and with its vector, the terms of the catalog that are nearest to it. */
  kinOf(word: string, vector: Float32Array | undefined): Kin {
    const kin = new Map([[stem(word), 1]]);
    if (vector === undefined) return kin;
    this.#view ??= viewOf([...this.#words.values()]);
    const view = this.#view;
    const remembered = view.kin.get(word);
    if (remembered) return remembered;
    const words = highest(view.sketches.roughCosines(sketch(vector)), SHORTLIST).map((at) => view.words[at] as Word);
    const cosines = scoresOf(words, ({ meaning }) => dot(vector, meaning.vector));
    for (const at of highest(cosines, MAX_KIN)) {
      const { term } = words[at] as Word;
      const nearness = ((cosines[at] as number) - KIN_COSINE) / (1 - KIN_COSINE);
      if (nearness > 0 && !kin.has(term)) kin.set(term, nearness);
    }
    if (view.kin.size >= MAX_REMEMBERED_WORDS) view.kin.clear();
    view.kin.set(word, kin);
    return kin;
  }
}

function viewOf(words: Word[]): View {
  return { words, sketches: new SketchTable(words.map(({ meaning }) => meaning)), kin: new Map() };
}
