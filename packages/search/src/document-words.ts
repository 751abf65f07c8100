import { listWords } from "./reasons.ts";
import type { TextVectors } from "./text-vectors.ts";
import { type Kin, MIN_SHOWN_KINSHIP, nearestOf, Vocabulary, vocabularyOf } from "./vocabulary.ts";
import { WordIndex, weighTerms } from "./word-index.ts";
import { contentWords, stem, terms } from "./words.ts";

/** What one occurrence of a term counts in each field. */
const TERM_WEIGHTS = { name: 1.5, description: 1, details: 0.5, uses: 0.3 };
/** In cosines: a point of BM25; own words that are wholly akin to the query's; a name that the query says in full. */
const WEIGHTS = { bm25: 0.014, kin: 0.13, name: 0.06 };
/** Only so many of a query's words, the rarest, are matched by their kin, since a new one costs an embedding. */
const MAX_KIN_WORDS = 8;

export interface Worded {
  readonly nameTerms: ReadonlySet<string>;
  /** From `vocabularyOf`. */
  readonly vocabulary: readonly string[];
  /** Its position among the scores. */
  readonly at: number;
}

export interface Fields {
  readonly name: string;
  readonly description?: string;
  readonly details?: readonly string[];
  readonly uses: readonly string[];
}

/** The kin of a query's words, by word. */
export type QueryKin = ReadonlyMap<string, Kin>;

/** Some documents' positions, each with an amount. */
interface Postings {
  readonly positions: number[];
  readonly amounts: number[];
}

/** The documents that hold a term: with its BM25; among their own words; and in their names, with its share of those. */
type Holders = Readonly<Record<"all" | "own" | "named", Postings>>;

/** What words say of documents: BM25 over all that is known of each, and the kin of the query's words among its own. */
export class DocumentWords {
  readonly #own = new WordIndex<Worded>();
  readonly #all = new WordIndex<Worded>();
  readonly #vocabulary = new Vocabulary();
  /** For the terms that have been asked for since the last change. Common ones are asked for often, and have the most holders. */
  readonly #holders = new Map<string, Holders>();

  put(entry: Worded, fields: Fields, vectorOf: ((word: string) => Float32Array) | undefined): void {
    const { name, description = "", details = [], uses } = fields;
    const own = [
      [terms(name), TERM_WEIGHTS.name],
      [terms(description), TERM_WEIGHTS.description],
      [details.flatMap(terms), TERM_WEIGHTS.details],
    ] as const;
    this.#own.put(entry, weighTerms(...own));
    this.#all.put(entry, weighTerms(...own, [uses.flatMap((use) => [...new Set(terms(use))]), TERM_WEIGHTS.uses]));
    for (const word of entry.vocabulary) this.#vocabulary.add(word, vectorOf?.(word));
    this.#holders.clear();
  }

  delete(entry: Worded): void {
    this.#own.delete(entry);
    this.#all.delete(entry);
    for (const word of entry.vocabulary) this.#vocabulary.release(word);
    this.#holders.clear();
  }

  async kinOf(query: string, vectors: TextVectors): Promise<QueryKin> {
    const rarest = vocabularyOf(query).sort((a, b) => this.#rarity(b) - this.#rarity(a));
    return this.#vocabulary.kinOf(rarest.slice(0, MAX_KIN_WORDS), vectors);
  }

  /** Adds to each document's sum what the words of a text say for it. */
  addScores(sums: Float64Array, text: string, kin: QueryKin): void {
    for (const term of new Set(terms(text))) addPostings(sums, this.#holdersOf(term).all, WEIGHTS.bm25);
    const words = [...new Set(contentWords(text))];
    const length = Math.hypot(...words.map((word) => this.#rarity(word)));
    const kins = words.map((word) => kin.get(word) ?? new Map([[stem(word), 1]]));
    // Kin come nearest first, and a word counts once for a document.
    const countedFor = new Int32Array(sums.length).fill(-1);
    for (const [i, word] of words.entries()) {
      const weight = (WEIGHTS.kin * this.#rarity(word)) / length;
      for (const [term, nearness] of kins[i] as Kin) {
        for (const at of this.#holdersOf(term).own.positions) {
          if (countedFor[at] !== i) (sums[at] as number) += weight * nearness;
          countedFor[at] = i;
        }
      }
    }
    for (const [term, nearness] of nearestOf(kins))
      addPostings(sums, this.#holdersOf(term).named, WEIGHTS.name * nearness);
  }

  reasons(entry: Worded, query: string, kin: QueryKin): string[] {
    const words = [...new Set(contentWords(query))];
    const own = words.filter((word) => this.#own.has(entry, stem(word)));
    const learned = words.filter((word) => !own.includes(word) && this.#all.has(entry, stem(word)));
    const akin = words.filter(
      (word) =>
        !this.#all.has(entry, stem(word)) &&
        [...(kin.get(word) ?? [])].some(
          ([term, nearness]) => nearness >= MIN_SHOWN_KINSHIP && this.#own.has(entry, term),
        ),
    );
    return [
      ...listWords("has the words", own),
      ...listWords("has words akin to", akin),
      ...listWords("past requests had", learned),
    ];
  }

  #rarity(word: string): number {
    return this.#all.rarity(stem(word));
  }

  #holdersOf(term: string): Holders {
    const known = this.#holders.get(term);
    if (known) return known;
    const none = (): Postings => ({ positions: [], amounts: [] });
    const holders: Holders = { all: none(), own: none(), named: none() };
    const post = ({ positions, amounts }: Postings, { at }: Worded, amount: number): void => {
      positions.push(at);
      amounts.push(amount);
    };
    this.#all.match([term], (entry, score) => post(holders.all, entry, score));
    this.#own.forEachHolder(term, (entry) => {
      post(holders.own, entry, 1);
      if (entry.nameTerms.has(term)) post(holders.named, entry, 1 / entry.nameTerms.size);
    });
    if (holders.all.positions.length > 0) this.#holders.set(term, holders);
    return holders;
  }
}

function addPostings(sums: Float64Array, { positions, amounts }: Postings, factor: number): void {
  for (let i = 0; i < positions.length; i++)
    (sums[positions[i] as number] as number) += factor * (amounts[i] as number);
}
