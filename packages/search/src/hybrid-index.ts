import { DocumentWords, type IndexedDocument, type QueryExpansion } from "./document-words.ts";
import { splitClauses } from "./english/split-clauses.ts";
import { type Draft, LazyIndex, type SearchHit, type SearchOptions } from "./lazy-index.ts";
import { type DocumentVectors, documentVectors, Profiles } from "./profiles.ts";
import { likePastRequest, nearInMeaning } from "./reasons.ts";
import { fuseParts, NEAR_USE_COSINE, type Part, scorePart, shortlist } from "./score-parts.ts";
import { highest, nearest } from "./vector-math.ts";
import { vocabularyOf } from "./vocabulary.ts";
import { splitWords, terms } from "./words.ts";

const EXACT_NAME_BONUS = 1;
/** For each part of a query, this many documents beyond the limit are shortlisted by their approximate cosines. */
const SHORTLIST = 250;

export interface SearchDocument {
  readonly id: string;
  readonly name: string;
  readonly description?: string;
  /** Secondary text, such as the names of ports. It is matched by words and never embedded. */
  readonly details?: readonly string[];
  /** Past requests that this document served. */
  readonly uses?: readonly string[];
}

interface Entry extends IndexedDocument {
  readonly id: string;
  readonly lowerName: string;
  readonly meaning: DocumentVectors | undefined;
  /** Its position in the snapshot. */
  at: number;
}

interface Snapshot {
  readonly entries: readonly Entry[];
  readonly profiles: Profiles;
  /** The positions of the documents, by their names in lower case. */
  readonly named: ReadonlyMap<string, number>;
}

/**
 * Ranks documents by words and meaning together, and learns from the requests that they served. A query that asks for
 * several things is also matched part by part, so that each part brings its best document.
 */
export class HybridIndex extends LazyIndex<SearchDocument> {
  readonly #entries = new Map<string, Entry>();
  readonly #words = new DocumentWords();
  /** For each past request, the ids of the documents that served it. */
  readonly #documentsOfUse = new Map<string, Set<string>>();
  #snapshot: Snapshot = snapshotOf([]);
  #isStale = false;

  protected override write(id: string, document: SearchDocument | undefined): void {
    const now = new Set(document?.uses);
    for (const use of this.get(id)?.uses ?? []) {
      const documentsOfUse = this.#documentsOfUse.get(use);
      if (now.has(use) || !documentsOfUse?.delete(id)) continue;
      if (documentsOfUse.size === 0) this.#documentsOfUse.delete(use);
      if (documentsOfUse.size === 1) for (const other of documentsOfUse) this.markChanged(other);
    }
    for (const use of now) {
      const documentsOfUse = this.#documentsOfUse.get(use) ?? new Set();
      if (documentsOfUse.size === 1) for (const other of documentsOfUse) this.markChanged(other);
      this.#documentsOfUse.set(use, documentsOfUse.add(id));
    }
    super.write(id, document);
  }

  protected draft(document: SearchDocument): Draft {
    const name = splitWords(document.name).join(" ");
    const text = `${name}: ${document.description ?? ""}`;
    // Of a request that several documents served together, each learns only the part that is nearest to it.
    const readings = (document.uses ?? []).map((use) =>
      this.#documentsOfUse.get(use)?.size === 1 ? [use] : partsOf(use),
    );
    const vocabulary = vocabularyOf(text);
    return {
      texts: [name, text, ...vocabulary, ...readings.flat()],
      add: (vectorOf) => {
        const uses = readings.map((parts) =>
          vectorOf ? (parts[nearest(vectorOf(text), parts.map(vectorOf)).at] as string) : parts.join(" "),
        );
        const entry: Entry = {
          id: document.id,
          lowerName: document.name.toLowerCase(),
          nameTerms: new Set(terms(name)),
          vocabulary,
          meaning: vectorOf && documentVectors(vectorOf(name), vectorOf(text), uses.map(vectorOf)),
          at: 0,
        };
        this.#entries.set(entry.id, entry);
        this.#words.put(entry, { ...document, uses }, vectorOf);
        this.#isStale = true;
      },
    };
  }

  protected remove(id: string): void {
    this.#words.delete(this.#entries.get(id) as Entry);
    this.#entries.delete(id);
    this.#isStale = true;
  }

  protected async rank({ query, limit, filter }: SearchOptions): Promise<SearchHit[]> {
    const texts = [...new Set([query, ...partsOf(query)])];
    const vectors = await this.vectors.ofQueries(texts);
    const related = await this.#words.relatedTo(query, this.vectors);
    if (this.#isStale) this.#snapshot = snapshotOf([...this.#entries.values()], this.#snapshot);
    this.#isStale = false;
    const { entries, profiles } = this.#snapshot;
    const parts = texts.map((text, i): Part => {
      const vector = vectors?.[i];
      return {
        vector,
        querySketch: vector && profiles.prepareQuery(vector),
        wordScores: this.#wordScores(text, related),
      };
    });
    const passes = entries.map(({ id }) => filter?.(id) ?? true);
    const candidates = shortlist(passes, parts, profiles, limit + SHORTLIST).map((at) => entries[at] as Entry);
    const scores = fuseParts(parts.map((part) => scorePart(candidates, part, profiles)));
    return highest(scores, limit)
      .filter((i) => vectors !== undefined || (scores[i] as number) > 0)
      .map((i) => {
        const entry = candidates[i] as Entry;
        return hitOf(entry, scores[i] as number, this.#words.reasons(entry, query, related), vectors ?? []);
      });
  }

  #wordScores(text: string, related: QueryExpansion): Float64Array {
    const sums = new Float64Array(this.#snapshot.entries.length);
    const named = this.#snapshot.named.get(text.trim().toLowerCase());
    if (named !== undefined) sums[named] = EXACT_NAME_BONUS;
    this.#words.addScores(sums, text, related);
    return sums;
  }
}

function hitOf({ id, meaning }: Entry, score: number, why: string[], vectors: readonly Float32Array[]): SearchHit {
  if (meaning === undefined) return { id, score, why };
  const described = nearest(meaning.text, vectors).cosine;
  const served = Math.max(...vectors.map((vector) => nearest(vector, meaning.uses).cosine));
  if (served > NEAR_USE_COSINE) why.push(likePastRequest(served));
  if (why.length === 0) why.push(nearInMeaning(described));
  return { id, score, similarity: Math.max(described, served), why };
}

function snapshotOf(entries: readonly Entry[], earlier?: Snapshot): Snapshot {
  for (const [at, entry] of entries.entries()) entry.at = at;
  const meanings = entries.flatMap(({ meaning }) => meaning ?? []);
  const named = new Map(entries.map(({ lowerName, at }) => [lowerName, at]));
  return { entries, profiles: new Profiles(meanings, earlier?.profiles), named };
}

/** Each part costs an embedding and a pass over the catalog. */
const MAX_REQUEST_PARTS = 6;

function partsOf(request: string): string[] {
  const clauses = splitClauses(request, { limit: MAX_REQUEST_PARTS });
  return clauses.length > 1 ? clauses.map(({ text }) => text) : [request];
}
