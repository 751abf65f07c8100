import { type Entity, type Field, identifies, type Link } from "./schema.ts";

export const COMPARISONS = ["=", "<", "<=", ">", ">="] as const;
export const PERIOD_UNITS = ["day", "week", "month", "quarter", "year"] as const;
export const AGGREGATES = ["sum", "avg", "min", "max", "distinct"] as const;

export type Comparison = (typeof COMPARISONS)[number];
export type PeriodUnit = (typeof PERIOD_UNITS)[number];
export type AggregateFunction = (typeof AGGREGATES)[number];
export type Value = string | number | boolean;

/** A value that each row has, and that rows can therefore be grouped by. */
export type Attribute =
  | { readonly kind: "field"; readonly field: Field }
  /** Rows of a table, shown by their name columns, or with `inFull` by all columns. */
  | { readonly kind: "things"; readonly entity: Entity; readonly inFull?: boolean }
  | { readonly kind: "period"; readonly field: Field; readonly unit: PeriodUnit };

/** One figure for many rows. `distinct` counts different values. */
export type Measure =
  | { readonly kind: "count"; readonly entity: Entity }
  | { readonly kind: "aggregate"; readonly fn: AggregateFunction; readonly field: Field }
  /** The average number of days from one date of a row to another. */
  | { readonly kind: "averageDays"; readonly entity: Entity; readonly since: Field; readonly until: Field }
  /** One of the source's metrics, by its name. */
  | { readonly kind: "metric"; readonly entity: Entity; readonly name: string }
  /** The percentage of rows, or of an `amount` in them, that meet all these conditions. */
  | { readonly kind: "share"; readonly entity: Entity; readonly of: readonly Condition[]; readonly amount?: Field };

export type Term = Attribute | Measure;

export type Condition =
  | { readonly kind: "is"; readonly field: Field; readonly values: readonly Value[] }
  | { readonly kind: "compare"; readonly field: Field; readonly op: Comparison; readonly value: Value }
  /** Compares a column with another of the same row, or else with its own average. */
  | { readonly kind: "versus"; readonly field: Field; readonly op: Comparison; readonly other?: Field }
  /** Compares the number of days by which one date of a row follows another. */
  | {
      readonly kind: "daysAfter";
      readonly field: Field;
      readonly since: Field;
      readonly op: Comparison;
      readonly days: number;
    }
  /** From the start of one ISO day up to the start of another. */
  | { readonly kind: "during"; readonly field: Field; readonly from?: string; readonly to?: string }
  | { readonly kind: "contains"; readonly field: Field; readonly text: string; readonly at?: "start" | "end" }
  | { readonly kind: "present"; readonly field: Field }
  /** One of the source's business terms, by its name. */
  | { readonly kind: "term"; readonly entity: Entity; readonly name: string }
  /** Tests that these fields equal some row of another reading, like `IN (subquery)`. */
  | { readonly kind: "among"; readonly fields: readonly Field[]; readonly reading: Reading }
  | { readonly kind: "all" | "any"; readonly of: readonly Condition[] }
  /** With `orMissing`, a row that has no value to test passes too. */
  | { readonly kind: "not"; readonly of: readonly [Condition]; readonly orMissing?: boolean };

export interface Threshold {
  readonly measure: Measure;
  readonly op: Comparison;
  readonly value: number;
}

export interface SortKey {
  readonly by: Term;
  readonly descending: boolean;
}

/** Keeps the top `count` rows by the first sort key: overall, or `within` each group. */
export interface Top {
  readonly count: number;
  readonly within: readonly Attribute[];
  /** In a ranking by the lowest count, whether things with a count of zero are included. */
  readonly countsZero?: boolean;
}

/**
 * Whether a ranking drops tied rows. "The top 3" is exactly three rows, but "the highest" is every row with that value.
 */
export const cutsTies = ({ count, within }: Top): boolean => count > 1 && within.length === 0;

/**
 * One interpretation of a question, as a query over its source. It can be printed as SQL and as English, and follow-ups
 * edit it.
 */
export interface Reading {
  /** What the question is about. */
  readonly subject: Entity;
  readonly show: readonly Term[];
  readonly distinct: boolean;
  readonly where: readonly Condition[];
  /** Other things that the rows must have: the books of "authors with books". */
  readonly related: readonly Entity[];
  readonly groupBy: readonly Attribute[];
  readonly having: readonly Threshold[];
  readonly order: readonly SortKey[];
  readonly top?: Top;
  /** How many rows earlier answers have shown. */
  readonly skip: number;
  /** The keys that connect its tables, as a tree. */
  readonly links: readonly Link[];
}

export function readingOf(subject: Entity, parts: Partial<Reading> = {}): Reading {
  const lists = { show: [], where: [], related: [], groupBy: [], having: [], order: [], links: [] };
  return { subject, distinct: false, skip: 0, ...lists, ...parts };
}

export const fieldTerm = (field: Field): Attribute => ({ kind: "field", field });
export const thingsTerm = (entity: Entity): Attribute => ({ kind: "things", entity });
export const countOf = (entity: Entity): Measure => ({ kind: "count", entity });
export const aggregateOf = (fn: AggregateFunction, field: Field): Measure => ({ kind: "aggregate", fn, field });
export const present = (field: Field): Condition => ({ kind: "present", field });
export const compare = (field: Field, op: Comparison, value: Value): Condition =>
  op === "=" ? { kind: "is", field, values: [value] } : { kind: "compare", field, op, value };
export const not = (condition: Condition): Condition => ({ kind: "not", of: [condition] });

export const isMeasure = (term: Term): term is Measure =>
  term.kind !== "field" && term.kind !== "things" && term.kind !== "period";
export const isAttribute = (term: Term): term is Attribute => !isMeasure(term);

export const entityOf = (term: Term): Entity => ("field" in term ? term.field.entity : term.entity);

export const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

export function unique<T>(items: readonly T[]): T[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}

/** The fields that a condition tests, leaving out those of the readings within it. */
export function fieldsTested(condition: Condition): readonly Field[] {
  if ("field" in condition) return [condition.field];
  if ("of" in condition) return condition.of.flatMap(fieldsTested);
  return condition.kind === "among" ? condition.fields : [];
}

export function entitiesTested(condition: Condition): Entity[] {
  if ("of" in condition) return condition.of.flatMap(entitiesTested);
  return condition.kind === "term" ? [condition.entity] : fieldsTested(condition).map(({ entity }) => entity);
}

/** The table of which a condition names particular rows, by their key or their name. */
export function identified(condition: Condition): Entity | undefined {
  return condition.kind === "is" && identifies(condition.field) ? condition.field.entity : undefined;
}

export const isExtreme = (term: Term): boolean => term.kind === "aggregate" && (term.fn === "min" || term.fn === "max");

/** All that a reading shows, groups by, tests for each group or sorts by. */
export function termsOf({ show, groupBy, having, order, top }: Reading): Term[] {
  const ranked = [...order.map(({ by }) => by), ...(top?.within ?? [])];
  return [...show, ...groupBy, ...having.map(({ measure }) => measure), ...ranked];
}

export function entitiesOf(reading: Reading): Entity[] {
  const terms = termsOf(reading);
  const conditions = [...reading.where, ...terms.flatMap((term) => (term.kind === "share" ? term.of : []))];
  const tested = conditions.flatMap(entitiesTested);
  return [...new Set([reading.subject, ...terms.map(entityOf), ...reading.related, ...tested])];
}

export const isGrouped = (reading: Reading): boolean => termsOf(reading).some(isMeasure);

/** The condition that something is one of those that a reading finds. Undefined where no column identifies it. */
export function among(attribute: Attribute, reading: Reading): Condition | undefined {
  if (attribute.kind === "period") return undefined;
  const fields = attribute.kind === "field" ? [attribute.field] : attribute.entity.key;
  const order = reading.top ? reading.order : [];
  const inner = { ...reading, show: fields.map(fieldTerm), distinct: false, order };
  return fields.length > 0 ? { kind: "among", fields, reading: inner } : undefined;
}

/** Whether a ranking or a HAVING test limits a reading's rows. */
export const isCut = ({ top, having }: Reading): boolean => top !== undefined || having.length > 0;
