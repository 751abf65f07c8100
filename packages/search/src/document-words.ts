import { listWords } from "./reasons.ts";
import type { TextVectors } from "./text-vectors.ts";
import { MIN_SHOWN_SIMILARITY, mergeRelated, type RelatedTerms, Vocabulary, vocabularyOf } from "./vocabulary.ts";
import { WordIndex, weighTerms } from "./word-index.ts";
import { contentWords, stem, terms } from "./words.ts";

/** The weight of one occurrence of a term, by field. */
const TERM_WEIGHTS = { name: 1.5, description: 1, details: 0.5, uses: 0.3 };
/**
 * Added to a cosine: for a point of BM25, for related words that match perfectly, and for a name that the query gives
 * in full.
 */
const WEIGHTS = { bm25: 0.014, related: 0.13, name: 0.06 };
/** Only the query's rarest words are expanded to related terms, since each new word costs an embedding. */
const MAX_EXPANDED_WORDS = 8;

export interface IndexedDocument {
  readonly nameTerms: ReadonlySet<string>;
  /** From `vocabularyOf`. */
  readonly vocabulary: readonly string[];
  /** The document's index in an array of scores. */
  readonly at: number;
}

export interface Fields {
  readonly name: string;
  readonly description?: string;
  readonly details?: readonly string[];
  readonly uses: readonly string[];
}

/** The related terms of each word of a query. */
export type QueryExpansion = ReadonlyMap<string, RelatedTerms>;

/** An inverted list: the positions of documents, each with a weight. */
interface Postings {
  readonly positions: number[];
  readonly amounts: number[];
}

/**
 * A term's inverted lists: over all text with its BM25, over all but past requests, and over names with its share of
 * the name.
 */
type TermPostings = Readonly<Record<"all" | "own" | "named", Postings>>;

/**
 * The lexical part of a document's score: BM25 over all its text, plus matches of terms related to the query's words.
 */
export class DocumentWords {
  readonly #own = new WordIndex<IndexedDocument>();
  readonly #all = new WordIndex<IndexedDocument>();
  readonly #vocabulary = new Vocabulary();
  /**
   * Cached for the terms queried since the last change, because common terms are both frequent and have the longest
   * lists.
   */
  readonly #postings = new Map<string, TermPostings>();

  put(entry: IndexedDocument, fields: Fields, vectorOf: ((word: string) => Float32Array) | undefined): void {
    const { name, description = "", details = [], uses } = fields;
    const own = [
      [terms(name), TERM_WEIGHTS.name],
      [terms(description), TERM_WEIGHTS.description],
      [details.flatMap(terms), TERM_WEIGHTS.details],
    ] as const;
    this.#own.put(entry, weighTerms(...own));
    this.#all.put(entry, weighTerms(...own, [uses.flatMap((use) => [...new Set(terms(use))]), TERM_WEIGHTS.uses]));
    for (const word of entry.vocabulary) this.#vocabulary.add(word, vectorOf?.(word));
    this.#postings.clear();
  }

  delete(entry: IndexedDocument): void {
    this.#own.delete(entry);
    this.#all.delete(entry);
    for (const word of entry.vocabulary) this.#vocabulary.release(word);
    this.#postings.clear();
  }

  async relatedTo(query: string, vectors: TextVectors): Promise<QueryExpansion> {
    const rarest = vocabularyOf(query).sort((a, b) => this.#idf(b) - this.#idf(a));
    return this.#vocabulary.relatedTo(rarest.slice(0, MAX_EXPANDED_WORDS), vectors);
  }

  /** Adds each document's lexical score for a text to `sums`. */
  addScores(sums: Float64Array, text: string, related: QueryExpansion): void {
    for (const term of new Set(terms(text))) addPostings(sums, this.#postingsOf(term).all, WEIGHTS.bm25);
    const words = [...new Set(contentWords(text))];
    const length = Math.hypot(...words.map((word) => this.#idf(word)));
    const expansions = words.map((word) => related.get(word) ?? new Map([[stem(word), 1]]));
    // Related terms come most similar first, and only the first match of a word counts for a document.
    const countedFor = new Int32Array(sums.length).fill(-1);
    for (const [i, word] of words.entries()) {
      const weight = (WEIGHTS.related * this.#idf(word)) / length;
      for (const [term, termSimilarity] of expansions[i] as RelatedTerms) {
        for (const at of this.#postingsOf(term).own.positions) {
          if (countedFor[at] !== i) (sums[at] as number) += weight * termSimilarity;
          countedFor[at] = i;
        }
      }
    }
    for (const [term, termSimilarity] of mergeRelated(expansions))
      addPostings(sums, this.#postingsOf(term).named, WEIGHTS.name * termSimilarity);
  }

  reasons(entry: IndexedDocument, query: string, related: QueryExpansion): string[] {
    const words = [...new Set(contentWords(query))];
    const own = words.filter((word) => this.#own.has(entry, stem(word)));
    const learned = words.filter((word) => !own.includes(word) && this.#all.has(entry, stem(word)));
    const onlyRelated = words.filter(
      (word) =>
        !this.#all.has(entry, stem(word)) &&
        [...(related.get(word) ?? [])].some(
          ([term, termSimilarity]) => termSimilarity >= MIN_SHOWN_SIMILARITY && this.#own.has(entry, term),
        ),
    );
    return [
      ...listWords("has the words", own),
      ...listWords("has words related to", onlyRelated),
      ...listWords("past requests had", learned),
    ];
  }

  #idf(word: string): number {
    return this.#all.rarity(stem(word));
  }

  #postingsOf(term: string): TermPostings {
    const known = this.#postings.get(term);
    if (known) return known;
    const none = (): Postings => ({ positions: [], amounts: [] });
    const postings: TermPostings = { all: none(), own: none(), named: none() };
    const post = ({ positions, amounts }: Postings, { at }: IndexedDocument, amount: number): void => {
      positions.push(at);
      amounts.push(amount);
    };
    this.#all.match([term], (entry, score) => post(postings.all, entry, score));
    this.#own.forEachPosting(term, (entry) => {
      post(postings.own, entry, 1);
      if (entry.nameTerms.has(term)) post(postings.named, entry, 1 / entry.nameTerms.size);
    });
    if (postings.all.positions.length > 0) this.#postings.set(term, postings);
    return postings;
  }
}

function addPostings(sums: Float64Array, { positions, amounts }: Postings, factor: number): void {
  for (let i = 0; i < positions.length; i++)
    (sums[positions[i] as number] as number) += factor * (amounts[i] as number);
}
