import { setImmediate as nextTurn } from "node:timers/promises";
import { contentWords, stem } from "./words.ts";

/** k1 and b of Okapi BM25, at the values usual for running text. */
const K1 = 1.5;
const B = 0.75;
const PASSAGES_PER_TURN = 200;

export interface Passage {
  readonly heading?: string | null;
  readonly text: string;
}

/** What a passage is indexed and embedded by. */
export const contentOf = ({ heading, text }: Passage): string => (heading ? `${heading}\n${text}` : text);

/** Numbers terms, and remembers those of each passage for as long as the passage lives. */
class Dictionary {
  readonly byStem = new Map<string, number>();
  readonly #byWord = new Map<string, number>();
  readonly #byPassage = new WeakMap<Passage, Uint32Array>();

  /** In ascending order, each as often as it occurs. */
  termsOf(passage: Passage): Uint32Array {
    const known = this.#byPassage.get(passage);
    if (known) return known;
    const terms = Uint32Array.from(
      contentWords(contentOf(passage)),
      (word) => this.#byWord.get(word) ?? this.#add(word),
    );
    this.#byPassage.set(passage, terms.sort());
    return terms;
  }

  #add(word: string): number {
    const stemmed = stem(word);
    const term = this.byStem.get(stemmed) ?? this.byStem.size;
    this.byStem.set(stemmed, term);
    this.#byWord.set(word, term);
    return term;
  }
}

export interface WordScores {
  /** By position. 0 where no term matches, or the passage is not allowed. */
  readonly scores: Float64Array;
  /** What a passage of usual length would score with each of the query's terms once. */
  readonly fullMatch: number;
}

/** BM25 over a fixed list of passages. Its inverted lists are flat arrays, of six bytes for each term of a passage. */
export class PassageWords {
  readonly #dictionary: Dictionary;
  readonly #lengths: Uint32Array;
  readonly #meanLength: number;
  /** Where each term's list starts in `#postings` and `#counts`. */
  readonly #starts: Uint32Array;
  readonly #postings: Uint32Array;
  readonly #counts: Uint16Array;

  /** With `previous`, only the passages that it lacks are read. Other work runs in between. */
  static async of(passages: readonly Passage[], previous?: PassageWords): Promise<PassageWords> {
    const dictionary = previous ? previous.#dictionary : new Dictionary();
    const terms: Uint32Array[] = [];
    for (const passage of passages) {
      if (terms.push(dictionary.termsOf(passage)) % PASSAGES_PER_TURN === 0) await nextTurn();
    }
    return new PassageWords(dictionary, terms);
  }

  private constructor(dictionary: Dictionary, passages: readonly Uint32Array[]) {
    this.#dictionary = dictionary;
    this.#lengths = Uint32Array.from(passages, ({ length }) => length);
    this.#meanLength = this.#lengths.reduce((sum, length) => sum + length, 0) / passages.length;
    const ends = new Uint32Array(dictionary.byStem.size + 1);
    forEachTerm(passages, (term) => void (ends[term] as number)++);
    for (let term = 1; term < ends.length; term++) (ends[term] as number) += ends[term - 1] as number;
    const postings = new Uint32Array(ends.at(-1) ?? 0);
    const counts = new Uint16Array(postings.length);
    // Each list is filled from its end, which leaves `ends` holding the starts.
    forEachTerm(passages, (term, position, count) => {
      const at = --(ends[term] as number);
      postings[at] = position;
      counts[at] = count;
    });
    [this.#starts, this.#postings, this.#counts] = [ends, postings, counts];
  }

  /** Only allowed passages count towards a term's rarity, so that no score tells of the others. */
  score(query: string, allowed?: Uint8Array): WordScores {
    const scores = new Float64Array(this.#lengths.length);
    const size = allowed ? allowed.reduce((sum, one) => sum + one, 0) : scores.length;
    let fullMatch = 0;
    for (const stemmed of new Set(contentWords(query).map(stem))) {
      const term = this.#dictionary.byStem.get(stemmed) ?? this.#starts.length;
      const [start = 0, end = start] = this.#starts.subarray(term, term + 2);
      const postings = this.#postings.subarray(start, end);
      const held = allowed
        ? postings.reduce((sum, position) => sum + (allowed[position] as number), 0)
        : postings.length;
      const idf = Math.log(1 + (size - held + 0.5) / (held + 0.5));
      fullMatch += idf;
      for (let at = 0; at < postings.length; at++) {
        const position = postings[at] as number;
        if (allowed?.[position] === 0) continue;
        const count = this.#counts[start + at] as number;
        const length = (this.#lengths[position] as number) / this.#meanLength;
        const damping = K1 * (1 - B + B * length);
        (scores[position] as number) += (idf * count * (K1 + 1)) / (count + damping);
      }
    }
    return { scores, fullMatch };
  }
}

function forEachTerm(
  passages: readonly Uint32Array[],
  visit: (term: number, position: number, count: number) => void,
): void {
  for (const [position, terms] of passages.entries()) {
    for (let at = 0, next = 0; at < terms.length; at = next) {
      while (terms[next] === terms[at]) next++;
      visit(terms[at] as number, position, next - at);
    }
  }
}
