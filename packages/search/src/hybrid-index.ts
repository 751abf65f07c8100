import { type Draft, LazyIndex, type SearchHit, type SearchOptions } from "./lazy-index.ts";
import { type Meaning, meaningOf, type Profile, profilesOf } from "./profiles.ts";
import { likePastRequest, listWords, nearInMeaning } from "./reasons.ts";
import { splitRequest } from "./split-request.ts";
import { dot, highest, nearest } from "./vector-math.ts";
import { WordIndex, weighTerms } from "./word-index.ts";
import { contentWords, splitWords, stem, terms } from "./words.ts";

/** What one occurrence of a term counts in each field. */
const TERM_WEIGHTS = { name: 1.5, description: 1, details: 0.5, uses: 0.3 };
/** What a point of BM25 is worth in cosines: over all that is known of a document, and over its own words alone. */
const ALL_WORDS_WEIGHT = 0.0144;
const OWN_WORDS_WEIGHT = 0.005;
/** A past request counts for itself once its cosine with the query passes this. */
const NEAR_USE_COSINE = 0.5;
const NEAR_USE_WEIGHT = 0.6;
/** Past requests are compared one by one only for this many of the best documents. */
const NEAR_USE_CANDIDATES = 16;
/** How far the best match of a weakly matched part is lifted towards that of the best matched part. */
const PART_LIFT = 0.5;
const EXACT_NAME_BONUS = 1;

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
  readonly profiles: readonly Profile[];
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
  #snapshot: Snapshot | undefined;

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
    this.#snapshot = undefined;
  }

  protected remove(id: string): void {
    const entry = this.#entries.get(id) as Entry;
    this.#entries.delete(id);
    this.#ownWords.delete(entry);
    this.#allWords.delete(entry);
    this.#snapshot = undefined;
  }

  protected async rank({ query, limit, filter }: SearchOptions): Promise<SearchHit[]> {
    const texts = [...new Set([query, ...splitRequest(query)])];
    const vectors = await this.vectors.ofQueries(texts);
    this.#snapshot ??= snapshotOf([...this.#entries.values()]);
    const snapshot = this.#snapshot;
    const passing = filter ? snapshot.entries.filter(({ id }) => filter(id)) : snapshot.entries;
    const scores = fuseParts(texts.map((text, i) => this.#score(snapshot, passing, text, vectors?.[i])));
    const asName = query.trim().toLowerCase();
    for (const { at, lowerName } of passing) {
      if (lowerName === asName) scores[at] = (scores[at] as number) + EXACT_NAME_BONUS;
    }
    const words = [...new Set(contentWords(query))];
    return highest(scores, limit)
      .filter((at) => vectors !== undefined || (scores[at] as number) > 0)
      .map((at) => this.#hit(snapshot.entries[at] as Entry, scores[at] as number, words, vectors ?? []));
  }

  /** By position in the snapshot. A document that did not pass the filter has -Infinity. */
  #score(snapshot: Snapshot, passing: readonly Entry[], text: string, vector: Float32Array | undefined): Float64Array {
    const scores = new Float64Array(snapshot.entries.length).fill(Number.NEGATIVE_INFINITY);
    const raise = ({ at }: Entry, by: number): void => {
      scores[at] = (scores[at] as number) + by;
    };
    for (const { at } of passing) {
      const profile = snapshot.profiles[at];
      scores[at] = vector && profile ? dot(vector, profile.direction) + profile.bias : 0;
    }
    const wanted = terms(text);
    this.#allWords.match(wanted, (entry, score) => raise(entry, ALL_WORDS_WEIGHT * score));
    this.#ownWords.match(wanted, (entry, score) => raise(entry, OWN_WORDS_WEIGHT * score));
    if (vector === undefined) return scores;
    for (const at of highest(scores, NEAR_USE_CANDIDATES)) {
      const entry = snapshot.entries[at] as Entry;
      raise(entry, NEAR_USE_WEIGHT * Math.max(0, nearest(vector, entry.meaning?.uses ?? []).cosine - NEAR_USE_COSINE));
    }
    return scores;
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

function snapshotOf(entries: readonly Entry[]): Snapshot {
  for (const [at, entry] of entries.entries()) entry.at = at;
  return { entries, profiles: profilesOf(entries.flatMap(({ meaning }) => meaning ?? [])) };
}

/** The mean of a document's score for the whole query, which comes first, and for its best part. */
function fuseParts(parts: readonly Float64Array[]): Float64Array {
  const [whole = new Float64Array()] = parts;
  const tops = parts.map((scores) => scores.reduce((a, b) => Math.max(a, b), 0));
  const lifts = tops.map((top) => PART_LIFT * (Math.max(...tops) - top));
  return whole.map((score, at) => {
    let best = score;
    for (let i = 0; i < parts.length; i++) {
      const part = (parts[i] as Float64Array)[at] as number;
      // A document with nothing to say for a part gains nothing from that part's lift.
      if (part > 0) best = Math.max(best, part + (lifts[i] as number));
    }
    return (score + best) / 2;
  });
}
