import { type Draft, LazyIndex, type SearchHit, type SearchOptions } from "./lazy-index.ts";
import { type Meaning, meaningOf, Profiles } from "./profiles.ts";
import { likePastRequest, listWords, nearInMeaning } from "./reasons.ts";
import { fuseParts, NEAR_USE_COSINE, type Part, scorePart, shortlist } from "./score-parts.ts";
import { splitRequest } from "./split-request.ts";
import { highest, nearest } from "./vector-math.ts";
import { WordIndex, weighTerms } from "./word-index.ts";
import { contentWords, splitWords, stem, terms } from "./words.ts";

/** What one occurrence of a term counts in each field. */
const TERM_WEIGHTS = { name: 1.5, description: 1, details: 0.5, uses: 0.3 };
/** What a point of BM25 is worth in cosines: over all that is known of a document, and over its own words alone. */
const ALL_WORDS_WEIGHT = 0.0144;
const OWN_WORDS_WEIGHT = 0.005;
const EXACT_NAME_BONUS = 1;
/** Each part of a query shortlists this many documents beyond the limit, by their sketches. */
const SHORTLIST = 250;

export interface SearchDocument {
  readonly id: string;
  readonly name: string;
  readonly description?: string;
  /** Lesser text, such as the names of ports. It is matched by words alone. */
  readonly details?: readonly string[];
  /** Past requests that this document served. */
  readonly uses?: readonly string[];
}

interface Entry {
  readonly id: string;
  readonly lowerName: string;
  readonly meaning: Meaning | undefined;
  /** Its position in the snapshot. */
  at: number;
}

interface Snapshot {
  readonly entries: readonly Entry[];
  readonly profiles: Profiles;
  /** The positions of the documents, by their names in lower case. */
  readonly named: ReadonlyMap<string, number>;
  /** For the terms that have been asked for. Common terms are asked for often, and have the most holders. */
  readonly matches: Map<string, TermMatches>;
}

interface TermMatches {
  readonly positions: number[];
  readonly scores: number[];
}

/**
 * Ranks documents by words and meaning together, and learns from the requests that they served. A query that asks for
 * several things is also matched part by part, so that each part brings its best document.
 */
export class HybridIndex extends LazyIndex<SearchDocument> {
  readonly #entries = new Map<string, Entry>();
  readonly #ownWords = new WordIndex<Entry>();
  readonly #allWords = new WordIndex<Entry>();
  /** A past request -> the documents that served it. */
  readonly #servers = new Map<string, Set<string>>();
  #snapshot: Snapshot = snapshotOf([]);
  #isStale = false;

  protected override write(id: string, document: SearchDocument | undefined): void {
    const now = new Set(document?.uses);
    for (const use of this.get(id)?.uses ?? []) {
      const servers = this.#servers.get(use);
      if (now.has(use) || !servers?.delete(id)) continue;
      if (servers.size === 0) this.#servers.delete(use);
      if (servers.size === 1) for (const other of servers) this.markChanged(other);
    }
    for (const use of now) {
      const servers = this.#servers.get(use) ?? new Set();
      if (servers.size === 1) for (const other of servers) this.markChanged(other);
      this.#servers.set(use, servers.add(id));
    }
    super.write(id, document);
  }

  protected draft(document: SearchDocument): Draft {
    const name = splitWords(document.name).join(" ");
    const text = `${name}: ${document.description ?? ""}`;
    // Of a request that several documents served together, each learns only the part that is nearest to it.
    const readings = (document.uses ?? []).map((use) =>
      this.#servers.get(use)?.size === 1 ? [use] : splitRequest(use),
    );
    return {
      texts: [name, text, ...readings.flat()],
      add: (vectorOf) => {
        const uses = readings.map((parts) =>
          vectorOf ? (parts[nearest(vectorOf(text), parts.map(vectorOf)).at] as string) : parts.join(" "),
        );
        this.#add(document, uses, vectorOf && meaningOf(vectorOf(name), vectorOf(text), uses.map(vectorOf)));
      },
    };
  }

  #add(
    { id, name, description = "", details = [] }: SearchDocument,
    uses: string[],
    meaning: Meaning | undefined,
  ): void {
    const entry: Entry = { id, lowerName: name.toLowerCase(), meaning, at: 0 };
    const own = [
      [terms(name), TERM_WEIGHTS.name],
      [terms(description), TERM_WEIGHTS.description],
      [details.flatMap(terms), TERM_WEIGHTS.details],
    ] as const;
    this.#entries.set(id, entry);
    this.#ownWords.put(entry, weighTerms(...own));
    this.#allWords.put(entry, weighTerms(...own, [uses.flatMap((use) => [...new Set(terms(use))]), TERM_WEIGHTS.uses]));
    this.#isStale = true;
  }

  protected remove(id: string): void {
    const entry = this.#entries.get(id) as Entry;
    this.#entries.delete(id);
    this.#ownWords.delete(entry);
    this.#allWords.delete(entry);
    this.#isStale = true;
  }

  protected async rank({ query, limit, filter }: SearchOptions): Promise<SearchHit[]> {
    const texts = [...new Set([query, ...splitRequest(query)])];
    const vectors = await this.vectors.ofQueries(texts);
    if (this.#isStale) this.#snapshot = snapshotOf([...this.#entries.values()], this.#snapshot);
    this.#isStale = false;
    const { entries, profiles } = this.#snapshot;
    const parts = texts.map((text, i): Part => {
      const vector = vectors?.[i];
      return { vector, aim: vector && profiles.aim(vector), wordScores: this.#wordScores(text) };
    });
    const passes = entries.map(({ id }) => filter?.(id) ?? true);
    const candidates = shortlist(passes, parts, profiles, limit + SHORTLIST).map((at) => entries[at] as Entry);
    const scores = fuseParts(parts.map((part) => scorePart(candidates, part, profiles)));
    const words = [...new Set(contentWords(query))];
    return highest(scores, limit)
      .filter((i) => vectors !== undefined || (scores[i] as number) > 0)
      .map((i) => this.#hit(candidates[i] as Entry, scores[i] as number, words, vectors ?? []));
  }

  #wordScores(text: string): Float64Array {
    const sums = new Float64Array(this.#snapshot.entries.length);
    const named = this.#snapshot.named.get(text.trim().toLowerCase());
    if (named !== undefined) sums[named] = EXACT_NAME_BONUS;
    for (const term of new Set(terms(text))) {
      const { positions, scores } = this.#matches(term);
      positions.forEach((at, i) => {
        sums[at] = (sums[at] as number) + (scores[i] as number);
      });
    }
    return sums;
  }

  #matches(term: string): TermMatches {
    const known = this.#snapshot.matches.get(term);
    if (known) return known;
    const matches: TermMatches = { positions: [], scores: [] };
    const addAt = (weight: number) => (entry: Entry, score: number) => {
      matches.positions.push(entry.at);
      matches.scores.push(weight * score);
    };
    this.#allWords.match([term], addAt(ALL_WORDS_WEIGHT));
    this.#ownWords.match([term], addAt(OWN_WORDS_WEIGHT));
    if (matches.positions.length > 0) this.#snapshot.matches.set(term, matches);
    return matches;
  }

  #hit(entry: Entry, score: number, words: readonly string[], vectors: readonly Float32Array[]): SearchHit {
    const { id, meaning } = entry;
    const own = words.filter((word) => this.#ownWords.has(entry, stem(word)));
    const learned = words.filter((word) => !own.includes(word) && this.#allWords.has(entry, stem(word)));
    const why = [...listWords("has the words", own), ...listWords("past requests had", learned)];
    if (meaning === undefined) return { id, score, why };
    const described = nearest(meaning.text, vectors).cosine;
    const served = Math.max(...vectors.map((vector) => nearest(vector, meaning.uses).cosine));
    if (served > NEAR_USE_COSINE) why.push(likePastRequest(served));
    if (why.length === 0) why.push(nearInMeaning(described));
    return { id, score, similarity: Math.max(described, served), why };
  }
}

function snapshotOf(entries: readonly Entry[], earlier?: Snapshot): Snapshot {
  for (const [at, entry] of entries.entries()) entry.at = at;
  const meanings = entries.flatMap(({ meaning }) => meaning ?? []);
  const named = new Map(entries.map(({ lowerName, at }) => [lowerName, at]));
  return { entries, profiles: new Profiles(meanings, earlier?.profiles), named, matches: new Map() };
}
