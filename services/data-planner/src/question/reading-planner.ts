import { invariant } from "@weir/core";
import type { QueryResult } from "@weir/messages";
import { limit, type Query, type Row } from "../plan/plan.ts";
import type { QueryContext } from "../query-context.ts";
import { describe, ungroupedNotes } from "../reader/describe.ts";
import { layoutOf } from "../reader/layout.ts";
import type { Previous } from "../reader/meaning/follow-up.ts";
import type { Candidate } from "../reader/read-question.ts";
import type { Reading } from "../reader/reading.ts";
import { isSameAnswer } from "../reader/same-answer.ts";
import { storeReading } from "../reader/stored-reading.ts";
import { cutAtTies, RUNNERS_UP } from "../reader/ties.ts";
import { toSql } from "../reader/to-sql.ts";
import { rewrite } from "../rules/rewrite.ts";
import { planSql } from "../sql/plan-sql.ts";

/** Longer answers are not compared, and count as different. */
const MAX_COMPARED_ROWS = 10_000;

/** Turns the offline reader's readings into plans, by way of the SQL that anyone else would send. */
export class ReadingPlanner {
  readonly #queryContext: QueryContext;

  constructor(queryContext: QueryContext) {
    this.#queryContext = queryContext;
  }

  /** The first rows of a reading, for the reader's own use. */
  async rows(candidate: Candidate): Promise<readonly Row[]> {
    const { plan } = await this.#plan(candidate, false);
    return this.#queryContext.probe(rewrite(limit(plan, MAX_COMPARED_ROWS + 1)).plan);
  }

  /** The competing interpretations whose rows differ from those of the best one and from each other's. */
  async differing(best: Candidate, rivals: readonly Candidate[]): Promise<Candidate[]> {
    if (rivals.length === 0) return [];
    const different: { candidate: Candidate; rows: readonly Row[] }[] = [];
    for (const candidate of [best, ...rivals]) {
      const rows = await this.rows(candidate);
      const isKnown = rows.length <= MAX_COMPARED_ROWS && different.some((other) => isSameAnswer(other.rows, rows));
      if (!isKnown) different.push({ candidate, rows });
    }
    return different.slice(1).map(({ candidate }) => candidate);
  }

  /**
   * Plans the answer for `answered`. A follow-up question still builds on the candidate's own reading, even if
   * `answered` differs from it.
   */
  async answer(candidate: Candidate, answered: Reading = candidate.reading): Promise<Query> {
    const query = await this.#plan({ ...candidate, reading: answered }, true);
    return {
      ...query,
      notes: [...candidate.notes, ...ungroupedNotes(answered)],
      finish: (result) => this.#finish(result, candidate, answered),
    };
  }

  #plan({ reading, schema }: Candidate, isAnswer: boolean): Promise<Query> {
    const statement = toSql(reading, { schema, withIdentity: isAnswer, runnersUp: isAnswer ? RUNNERS_UP : 0 });
    return planSql({ ...statement, sources: [schema.source] }, this.#queryContext);
  }

  /**
   * Removes the columns that were added only to identify rows, and adds a description of the rows and columns to the
   * result.
   */
  #finish(result: QueryResult, { reading, schema, isFollowUp }: Candidate, answered: Reading): QueryResult {
    const layout = layoutOf(answered);
    invariant(layout, "an answered reading has a layout");
    const { columns, identity, rowEntity } = layout;
    const source = schema.source.name;
    const { rows, truncated, notes } = cutAtTies(result, answered, layout);
    const keys = rows.map((row) => row.slice(columns.length));
    const { sql: text, parameters } = toSql(answered, { schema });
    const previous = { reading, rows: keys.length, truncated, keys: keys as Previous["keys"] };
    return {
      ...result,
      columns: result.columns.slice(0, columns.length),
      rows: rows.map((row) => row.slice(0, columns.length)),
      truncated,
      provenance: { ...result.provenance, notes: [...result.provenance.notes, ...notes] },
      reading: storeReading(schema, previous),
      isFollowUp,
      covers: describe(answered),
      subject:
        rowEntity && identity.length > 0
          ? { source, table: rowEntity.id, key: identity.map(({ column }) => column.name), keys }
          : undefined,
      origins: columns.map((shown) => {
        if (shown.kind !== "field" || shown.field.derived) return null;
        const { entity, column } = shown.field;
        return { source, table: entity.id, column: column.name, unit: column.unit };
      }),
      sql: { text, parameters },
    };
  }
}
