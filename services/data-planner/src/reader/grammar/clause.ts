import {
  type AggregateFunction,
  type Attribute,
  type Comparison,
  type Condition,
  entitiesTested,
  entityOf,
  type Measure,
  not,
  type Term,
} from "../reading.ts";
import type { Entity, Field } from "../schema.ts";

/** Words that name nothing, and say how the clauses around them relate. */
export type Marker =
  | "and"
  | "or"
  | "but"
  | "both"
  | "not"
  | "of"
  | "possessive"
  | "preposition"
  | "auxiliary"
  | "verb"
  | "stop"
  | "filler"
  | "request"
  | "sort"
  | "which"
  | "who"
  | "when"
  | "howMuch"
  | "count"
  /** "Add up to": asks for the sum of the rows' amounts. */
  | "addsUp"
  | "share"
  | "rate"
  | "distinct"
  | "everything"
  | "pronoun"
  /** "What about", "no, I meant": repeats the last question with a change. */
  | "again"
  | "only"
  | "also"
  | "more"
  /** Whether "the fewest" includes things with a count of zero. */
  | "withZero"
  | "withoutZero"
  /** "Overall": the question is about all rows, not just those of the last answer. */
  | "overall";

export interface Filter {
  readonly kind: "filter";
  readonly condition: Condition;
  /** True if the filter does not name its column, so that it applies to whatever was mentioned last. */
  readonly isBare?: boolean;
  readonly notes?: readonly string[];
}

export const filter = (condition: Condition): Filter => ({ kind: "filter", condition });
export const bare = (found: Filter): Filter => ({ ...found, isBare: true });
export const negated = (found: Filter): Filter => ({ ...found, condition: not(found.condition) });

export interface Extreme {
  readonly kind: "extreme";
  /**
   * What to rank by. Absent in "the most" and "top 3", where the context decides. `noun` means the count of the noun
   * that follows, after any adjectives.
   */
  readonly by?: Term | "frequency" | "noun";
  readonly descending: boolean;
  readonly count?: number;
  /** True if the word comes before what it ranks, as "oldest" does. */
  readonly leads?: boolean;
  /** True if the values are summed before ranking, as in "most hours" but not "highest fee". */
  readonly addsUp?: boolean;
  /**
   * True for a bare count, such as the "5" of "the 5 members with the most loans", which needs the ranking that
   * follows.
   */
  readonly isCountOnly?: boolean;
  /** The rows that take part: "next" ranks only those still to come, and "last" only those that are past. */
  readonly among?: Condition;
}

export interface Bound {
  readonly kind: "bound";
  /** The figure that is compared. Absent in "more than twice". */
  readonly measure?: Measure | "noun";
  readonly op: Comparison;
  readonly value: number;
}

/** A "by" phrase, such as "by country". The rest of the question decides whether it groups, sorts or ranks. */
export interface By {
  readonly kind: "by";
  readonly terms: readonly Term[];
  readonly sorts: boolean;
  readonly descending?: boolean;
}

/** A verb of buying or selling, with the column that says how many of the goods changed hands. */
export interface Trade {
  readonly kind: "trade";
  readonly quantity: Field;
  readonly goods: Entity | undefined;
}

export type Clause =
  | Filter
  | Extreme
  | Bound
  | By
  | Trade
  | { readonly kind: "things"; readonly entity: Entity }
  /** A reference to a column, or to several that make up one name. */
  | { readonly kind: "field"; readonly fields: readonly [Field, ...Field[]] }
  /** "Per hour", after a ranking by a column that is charged by that unit. */
  | { readonly kind: "perUnit"; readonly field: Field }
  /** A unit of time that is asked for, as in "which month". */
  | { readonly kind: "period"; readonly attribute: Attribute }
  | { readonly kind: "figure"; readonly measures: readonly Measure[] }
  | { readonly kind: "each"; readonly attributes: readonly Attribute[] }
  /** These three depend on an earlier answer: "the average", "the second one" (-1 is the last), and a bare number. */
  | { readonly kind: "function"; readonly fn: AggregateFunction }
  | { readonly kind: "position"; readonly position: number }
  | { readonly kind: "number"; readonly value: number | string }
  /** A verb that names a foreign key's role, as "drives" does for `driver_id`. The reading must join by that key. */
  | { readonly kind: "verb"; readonly through: Field }
  | { readonly kind: Marker | "unplaced" };

export type PlacedClause = Clause & { readonly start: number; readonly end: number };

export function entitiesIn(clause: Clause): Entity[] {
  switch (clause.kind) {
    case "things":
      return [clause.entity];
    case "field":
      return [clause.fields[0].entity];
    case "filter":
      return entitiesTested(clause.condition);
    case "figure":
      return clause.measures.map(entityOf);
    case "each":
      return clause.attributes.map(entityOf);
    case "by":
      return clause.terms.map(entityOf);
    case "extreme":
      return typeof clause.by === "object" ? [entityOf(clause.by)] : [];
    case "bound":
      return typeof clause.measure === "object" ? [entityOf(clause.measure)] : [];
    case "trade":
      return [clause.quantity.entity];
    default:
      return [];
  }
}
