/** k1 and b of Okapi BM25 (Robertson and Zaragoza, "The Probabilistic Relevance Framework", 2009). */
const K1 = 1.2;
const B = 0.5;

/** Terms, each with how much it counts. */
export type WeightedTerms = ReadonlyMap<string, number>;

/** Counts the terms of several fields, each occurrence at its field's weight. */
export function weighTerms(...fields: readonly (readonly [terms: readonly string[], weight: number])[]): WeightedTerms {
  const weights = new Map<string, number>();
  for (const [terms, weight] of fields) for (const term of terms) weights.set(term, (weights.get(term) ?? 0) + weight);
  return weights;
}

interface Entry<Id> {
  readonly id: Id;
  readonly terms: WeightedTerms;
  readonly length: number;
}

/** BM25 over documents that come and go. */
export class WordIndex<Id = string> {
  readonly #entries = new Map<Id, Entry<Id>>();
  readonly #postings = new Map<string, Map<Entry<Id>, number>>();
  #totalLength = 0;

  put(id: Id, given: readonly string[] | WeightedTerms): void {
    this.delete(id);
    const terms = "get" in given ? given : weighTerms([given, 1]);
    const entry = { id, terms, length: [...terms.values()].reduce((sum, weight) => sum + weight, 0) };
    this.#entries.set(id, entry);
    this.#totalLength += entry.length;
    for (const [term, weight] of terms) {
      this.#postings.set(term, (this.#postings.get(term) ?? new Map()).set(entry, weight));
    }
  }

  delete(id: Id): void {
    const entry = this.#entries.get(id);
    if (entry === undefined) return;
    this.#entries.delete(id);
    this.#totalLength -= entry.length;
    for (const term of entry.terms.keys()) {
      const posting = this.#postings.get(term);
      posting?.delete(entry);
      if (posting?.size === 0) this.#postings.delete(term);
    }
  }

  has(id: Id, term: string): boolean {
    return this.#entries.get(id)?.terms.has(term) ?? false;
  }

  /** Whether any document has the term. */
  holds(term: string): boolean {
    return this.#postings.has(term);
  }

  /** A term's inverse document frequency. */
  rarity(term: string): number {
    return this.#inverseFrequency(this.#postings.get(term)?.size ?? 0);
  }

  /** `rarity` from 0 to 1, where 1 is that of a term in one document or none. */
  relativeRarity(term: string): number {
    return Math.min(1, this.rarity(term) / this.#inverseFrequency(1));
  }

  #inverseFrequency(holders: number): number {
    return Math.log(1 + (this.#entries.size - holders + 0.5) / (holders + 0.5));
  }

  /** Visits the documents that contain a term, each with the term's weight in it. */
  forEachPosting(term: string, visit: (id: Id, weight: number) => void): void {
    this.#postings.get(term)?.forEach((weight, { id }) => {
      visit(id, weight);
    });
  }

  /** Calls `add` for each term and each document that holds it. A document's score is the sum. */
  match(terms: readonly string[], add: (id: Id, score: number) => void): void {
    const meanLength = this.#totalLength / this.#entries.size;
    for (const term of new Set(terms)) {
      const most = this.rarity(term) * (K1 + 1);
      this.#postings.get(term)?.forEach((weight, { id, length }) => {
        const damping = K1 * (1 - B + (B * length) / meanLength);
        add(id, (most * weight) / (weight + damping));
      });
    }
  }

  /** The documents that hold any of the terms, with their scores. */
  score(terms: readonly string[]): Map<Id, number> {
    const scores = new Map<Id, number>();
    this.match(terms, (id, score) => scores.set(id, (scores.get(id) ?? 0) + score));
    return scores;
  }
}
