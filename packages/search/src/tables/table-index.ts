import { type Draft, LazyIndex, type SearchHit, type SearchOptions } from "../lazy-index.ts";
import { likePastRequest, nearInMeaning } from "../reasons.ts";
import { Vocabulary } from "../vocabulary.ts";
import { WordIndex } from "../word-index.ts";
import { chancesOf, type Join, listJoins, NEAR_QUESTION_COSINE } from "./joins.ts";
import { type Question, readQuestion } from "./question.ts";
import { type Candidate, shortlist } from "./shortlist.ts";
import { type Snapshot, snapshotOf } from "./snapshot.ts";
import { type TableDocument, type TableEntry, tableEntry, textsOf, vectorsOf } from "./table-entry.ts";
import { wordReasons } from "./table-reasons.ts";

/**
 * Ranks tables for a question. Candidate joins of one or a few tables are scored, and a table's score is the
 * probability that the right join includes it.
 */
export class TableIndex extends LazyIndex<TableDocument> {
  readonly #entries = new Map<string, TableEntry>();
  readonly #words = new WordIndex<TableEntry>();
  readonly #values = new WordIndex<TableEntry>();
  readonly #vocabulary = new Vocabulary();
  #snapshot: Snapshot | undefined;

  protected draft(table: TableDocument): Draft {
    const entry = tableEntry(table);
    return {
      texts: textsOf(entry),
      add: (vectorOf) => {
        if (vectorOf) entry.vectors = vectorsOf(entry, vectorOf);
        for (const word of entry.texts.words) this.#vocabulary.add(word, vectorOf?.(word));
        this.#entries.set(table.id, entry);
        this.#words.put(entry, entry.terms);
        this.#values.put(entry, entry.valueTerms);
        this.#snapshot = undefined;
      },
    };
  }

  protected remove(id: string): void {
    const entry = this.#entries.get(id) as TableEntry;
    for (const word of entry.texts.words) this.#vocabulary.release(word);
    this.#entries.delete(id);
    this.#words.delete(entry);
    this.#values.delete(entry);
    this.#snapshot = undefined;
  }

  protected async rank(options: SearchOptions): Promise<SearchHit[]> {
    const { question, joins } = await this.consider(options);
    const ranked = [...chancesOf(joins)].sort(([, a], [, b]) => b - a).slice(0, options.limit);
    return ranked.map(([table, score], place) => {
      const joined = ranked.slice(0, place).find(([better]) => table.links.neighbours.has(better.entry));
      return hitOf(table, score, joined?.[0], question);
    });
  }

  /** The candidate joins that a search would score. The tables must have been prepared. */
  async consider({ query, limit, filter }: SearchOptions): Promise<{ question: Question; joins: Join[] }> {
    const isHeld = (term: string): boolean => this.#values.holds(term);
    const question = await readQuestion(query, { vocabulary: this.#vocabulary, vectors: this.vectors, isHeld });
    this.#snapshot ??= snapshotOf([...this.#entries.values()]);
    const passes = ({ table }: TableEntry): boolean => filter?.(table.id) ?? true;
    const found = shortlist({ question, snapshot: this.#snapshot, words: this.#words, limit, passes });
    return { question, joins: listJoins(found, question.words) };
  }
}

function hitOf(table: Candidate, score: number, joined: Candidate | undefined, question: Question): SearchHit {
  const { entry, summary, served } = table;
  const why = wordReasons(entry, question.words);
  if (served > NEAR_QUESTION_COSINE) why.push(likePastRequest(served));
  if (joined) why.push(`joins ${joined.entry.table.name}`);
  const similarity = question.vector && Math.max(summary, served);
  if (why.length === 0)
    why.push(similarity === undefined ? "other tables of its source match" : nearInMeaning(similarity));
  return { id: entry.table.id, score, ...(similarity !== undefined && { similarity }), why };
}
