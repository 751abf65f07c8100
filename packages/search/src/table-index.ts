import { type Draft, LazyIndex, type SearchHit, type SearchOptions } from "./lazy-index.ts";
import { likePastRequest, nearInMeaning } from "./reasons.ts";
import { areNeighbours, type TableDocument, type TableEntry, tableEntry, textsOf, vectorsOf } from "./table-entry.ts";
import { type QueryWord, wordReasons } from "./table-reasons.ts";
import { addTo, dot, highest, nearest, scoresOf } from "./vector-math.ts";
import { Vocabulary } from "./vocabulary.ts";
import { WordIndex } from "./word-index.ts";
import { contentWords, stem } from "./words.ts";

const WEIGHTS = {
  /** The question's cosine with a table's outline, and with its name. */
  outline: 0.27,
  name: 0.37,
  /** For each word of the question that the table holds. */
  word: 0.1,
  /** For the share of the table's name that the question holds. */
  nameShare: 0.1,
  /** For each word of the question that any table of the group holds, and for the group's best outline. */
  groupWord: 0.16,
  groupOutline: 0.4,
  /** Against the logarithm of the group's size: a large group holds most words by chance. */
  groupSize: 0.08,
  /** The share of a better neighbour's lead that a table makes up. */
  neighbour: 0.3,
  pastQuestion: 0.8,
};
/** Beyond this size a group is held back no further, or small files would bury a warehouse. */
const MAX_COUNTED_GROUP_SIZE = 12;
const NEAR_QUESTION_COSINE = 0.5;
const MAX_QUERY_WORDS = 32;
/** Neighbours and past questions are weighed among this many of the best tables. */
const SHORTLIST = 48;

interface Snapshot {
  readonly entries: readonly TableEntry[];
  /** By a table's position, the position of its group. */
  readonly groupOf: Uint32Array;
  readonly groupSizes: readonly number[];
}

interface Question {
  readonly vector: Float32Array | undefined;
  readonly words: readonly QueryWord[];
}

/** What speaks for each table by itself, and for each group. */
interface Evidence {
  readonly tables: Float64Array;
  readonly groups: Float64Array;
}

/**
 * Ranks tables for a question. A question is mostly answered within one database, and often by a join, so a table
 * scores for itself, for how much of the question its group covers, and for its best neighbour.
 */
export class TableIndex extends LazyIndex<TableDocument> {
  readonly #entries = new Map<string, TableEntry>();
  readonly #words = new WordIndex<TableEntry>();
  readonly #vocabulary = new Vocabulary();
  #snapshot: Snapshot | undefined;

  protected draft(table: TableDocument): Draft {
    const entry = tableEntry(table);
    return {
      texts: textsOf(entry),
      add: (vectorOf) => {
        if (vectorOf) {
          entry.vectors = vectorsOf(entry, vectorOf);
          for (const word of entry.texts.words) this.#vocabulary.add(word, vectorOf(word));
        }
        this.#entries.set(table.id, entry);
        this.#words.put(entry, entry.terms);
        this.#snapshot = undefined;
      },
    };
  }

  protected remove(id: string): void {
    const entry = this.#entries.get(id) as TableEntry;
    for (const word of entry.texts.words) this.#vocabulary.release(word);
    this.#entries.delete(id);
    this.#words.delete(entry);
    this.#snapshot = undefined;
  }

  protected async rank({ query, limit, filter }: SearchOptions): Promise<SearchHit[]> {
    const question = await this.#read(query);
    this.#snapshot ??= snapshotOf([...this.#entries.values()]);
    const { entries, groupOf } = this.#snapshot;
    const { tables, groups } = this.#weigh(this.#snapshot, question);
    const scores = tables.map((own, at) => {
      const score = own + (groups[groupOf[at] as number] as number);
      const passes = filter?.((entries[at] as TableEntry).table.id) ?? true;
      return passes && (question.vector || score > 0) ? score : Number.NEGATIVE_INFINITY;
    });

    const best = highest(scores, Math.max(limit, SHORTLIST)).map((at) => entries[at] as TableEntry);
    const ownScore = ({ at }: TableEntry): number => tables[at] as number;
    const leaders = best.slice(0, SHORTLIST).sort((a, b) => ownScore(b) - ownScore(a));
    const ranked = best.map((entry) => {
      const neighbour = leaders.find((other) => ownScore(other) > ownScore(entry) && areNeighbours(entry, other));
      const served = question.vector ? nearest(question.vector, entry.vectors?.queries ?? []).cosine : 0;
      const score =
        (scores[entry.at] as number) +
        WEIGHTS.neighbour * (neighbour ? ownScore(neighbour) - ownScore(entry) : 0) +
        WEIGHTS.pastQuestion * Math.max(0, served - NEAR_QUESTION_COSINE);
      return { entry, neighbour, served, score };
    });
    ranked.sort((a, b) => b.score - a.score);
    return ranked.slice(0, limit).map((found) => hitOf(found, question));
  }

  async #read(query: string): Promise<Question> {
    const words = [...new Map(contentWords(query).map((word) => [stem(word), word])).values()].slice(
      0,
      MAX_QUERY_WORDS,
    );
    const [vector, ...wordVectors] = (await this.vectors.ofQueries([query, ...words])) ?? [];
    const kinOf = (word: string, i: number): QueryWord["kin"] =>
      this.#vocabulary.kinOf(word, /^\d/.test(word) ? undefined : wordVectors[i]);
    return { vector, words: words.map((word, i) => ({ word, kin: kinOf(word, i) })) };
  }

  #weigh(snapshot: Snapshot, { vector, words }: Question): Evidence {
    const evidence: Evidence = {
      tables: new Float64Array(snapshot.entries.length),
      groups: new Float64Array(snapshot.groupSizes.length),
    };
    const nearness = new Map<string, number>();
    for (const word of words) {
      const matches = this.#matches(word, snapshot.entries.length);
      addTo(evidence.tables, matches, WEIGHTS.word);
      addTo(evidence.groups, bestOfGroups(snapshot, matches), WEIGHTS.groupWord);
      for (const [term, near] of word.kin) nearness.set(term, Math.max(near, nearness.get(term) ?? 0));
    }
    const nameShares = scoresOf(
      snapshot.entries,
      ({ nameTerms }) => nameTerms.reduce((sum, term) => sum + (nearness.get(term) ?? 0), 0) / (nameTerms.length || 1),
    );
    addTo(evidence.tables, nameShares, WEIGHTS.nameShare);
    if (vector === undefined) return evidence;

    const outlines = scoresOf(snapshot.entries, ({ vectors }) => (vectors ? dot(vector, vectors.outline) : 0));
    const names = scoresOf(snapshot.entries, ({ vectors }) => (vectors ? dot(vector, vectors.name) : 0));
    const sizes = scoresOf(snapshot.groupSizes, (size) => Math.log(Math.min(size, MAX_COUNTED_GROUP_SIZE)));
    addTo(evidence.tables, outlines, WEIGHTS.outline);
    addTo(evidence.tables, names, WEIGHTS.name);
    addTo(evidence.groups, bestOfGroups(snapshot, outlines), WEIGHTS.groupOutline);
    addTo(evidence.groups, sizes, -WEIGHTS.groupSize);
    return evidence;
  }

  /** How well each table holds a word or one akin to it, from 0 to 1. Common words count less. */
  #matches({ word, kin }: QueryWord, tableCount: number): Float64Array {
    const matches = new Float64Array(tableCount);
    const wordRarity = this.#words.relativeRarity(stem(word));
    for (const [term, nearness] of kin) {
      const worth = nearness * Math.sqrt(Math.min(wordRarity, this.#words.relativeRarity(term)));
      this.#words.forEachHolder(term, ({ at }, strength) => {
        matches[at] = Math.max(matches[at] as number, worth * strength);
      });
    }
    return matches;
  }
}

function snapshotOf(entries: readonly TableEntry[]): Snapshot {
  const groups = new Map<string, number>();
  const groupSizes: number[] = [];
  const groupOf = Uint32Array.from(entries, (entry, at) => {
    entry.at = at;
    const group = groups.get(entry.table.group) ?? groups.size;
    groups.set(entry.table.group, group);
    groupSizes[group] = (groupSizes[group] ?? 0) + 1;
    return group;
  });
  return { entries, groupOf, groupSizes };
}

function bestOfGroups({ groupOf, groupSizes }: Snapshot, scores: Float64Array): Float64Array {
  const best = new Float64Array(groupSizes.length);
  for (let at = 0; at < scores.length; at++) {
    const group = groupOf[at] as number;
    best[group] = Math.max(best[group] as number, scores[at] as number);
  }
  return best;
}

interface Ranked {
  readonly entry: TableEntry;
  readonly neighbour: TableEntry | undefined;
  /** The cosine with its nearest past question. */
  readonly served: number;
  readonly score: number;
}

function hitOf({ entry, neighbour, served, score }: Ranked, { vector, words }: Question): SearchHit {
  const why = wordReasons(entry, words);
  if (served > NEAR_QUESTION_COSINE) why.push(likePastRequest(served));
  if (neighbour) why.push(`joins ${neighbour.table.name}`);
  const similarity = vector && entry.vectors && Math.max(dot(vector, entry.vectors.outline), served);
  if (why.length === 0)
    why.push(similarity === undefined ? "other tables of its source match" : nearInMeaning(similarity));
  return { id: entry.table.id, score, ...(similarity !== undefined && { similarity }), why };
}
