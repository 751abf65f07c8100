import type { Form } from "../link/word-use.ts";
import {
  type AggregateFunction,
  type Comparison,
  type Condition,
  entitiesTested,
  entityOf,
  type Measure,
  type PeriodUnit,
  type Term,
} from "../reading.ts";
import type { Entity, Field } from "../schema.ts";
import type { Range } from "./comparisons.ts";
import type { Marker } from "./lexicon.ts";
import type { Span } from "./periods.ts";

export interface Table {
  readonly kind: "table";
  readonly entity: Entity;
  readonly form: Form;
  /** The foreign key that the words name, as "assignee" names `assignee_id`. The reading must join by it. */
  readonly through?: Field;
}

/** A column, or several that make up one name. */
export interface Column {
  readonly kind: "column";
  readonly fields: readonly [Field, ...Field[]];
  /** `question` is for words that ask for the column wherever they stand, as "how old" does. */
  readonly form: Form | "question";
  /** True if the words mean the column's sum, as "revenue" does. */
  readonly isSum?: boolean;
}

export interface Test {
  readonly kind: "test";
  readonly condition: Condition;
  /** `named` says its column, and `bare` does not. A `noun` stands for the rows that pass: "dogs", "order 7". */
  readonly form: "named" | "bare" | "noun";
  readonly notes?: readonly string[];
}

export interface Superlative {
  readonly kind: "superlative";
  readonly descending: boolean;
  readonly count?: number;
  /**
   * What it ranks by. Unless that is a term, the noun that follows decides: "the biggest" goes by `size`, "the most" by
   * `number`, "the top" by `merit`, "the commonest" by `frequency`, "the latest" by `recency`, and "the next" by `imminence`.
   */
  readonly by: Term | "size" | "number" | "merit" | "frequency" | "recency" | "imminence";
  /** The rows that take part: "the next" ranks only those still to come, and "the last" only those that are past. */
  readonly among?: Condition;
}

/** A test of a figure, such as the "more than 3" of "more than 3 loans". */
export interface Bound {
  readonly kind: "bound";
  readonly op: Comparison;
  readonly value: number;
  /** True if it counts how often, as "more than twice" does. */
  readonly isTimes?: boolean;
}

/** A verb of buying or selling, with the column that says how many of the goods changed hands. */
export interface Trade {
  readonly kind: "trade";
  readonly quantity: Field;
  readonly goods: Entity | undefined;
}

/** A few words with one meaning. A question is cut into a sequence of these. */
export type Phrase =
  | Table
  | Column
  | Test
  | Superlative
  | Bound
  | Trade
  | { readonly kind: "measure"; readonly measure: Measure }
  | { readonly kind: "aggregate"; readonly fn: AggregateFunction }
  | { readonly kind: "direction"; readonly descending: boolean }
  /** The "5" of "the 5 members with the most loans". */
  | { readonly kind: "limit"; readonly count: number }
  /** Words that repeat something about a column, as "an hour" does for an hourly rate. The reading must use it. */
  | { readonly kind: "mention"; readonly field: Field }
  /** Words that lift the restriction on a column or on time: "any status", "all time". */
  | { readonly kind: "unrestricted"; readonly field?: Field }
  // These three name no column. The rest of the question decides which one they are about.
  | { readonly kind: "time"; readonly span: Span }
  | { readonly kind: "amount"; readonly range: Range }
  | { readonly kind: "period"; readonly unit: PeriodUnit; readonly field?: Field; readonly isEach?: boolean }
  // These two need an earlier answer: "the second one" (-1 is the last), and a bare number.
  | { readonly kind: "position"; readonly position: number }
  | { readonly kind: "number"; readonly value: number | string }
  | { readonly kind: Marker | "unplaced" };

export type Kind = Phrase["kind"];

/** A phrase with its place among the question's tokens. */
export type Placed<P extends Phrase = Phrase> = P & { readonly start: number; readonly end: number };

export const test = (condition: Condition, form: Test["form"] = "named"): Test => ({ kind: "test", condition, form });

export function entitiesIn(phrase: Phrase): Entity[] {
  switch (phrase.kind) {
    case "table":
      return [phrase.entity];
    case "column":
      return [phrase.fields[0].entity];
    case "test":
      return entitiesTested(phrase.condition);
    case "measure":
      return [entityOf(phrase.measure)];
    case "superlative":
      return typeof phrase.by === "object" ? [entityOf(phrase.by)] : [];
    case "trade":
      return [phrase.quantity.entity];
    case "mention":
    case "period":
      return phrase.field ? [phrase.field.entity] : [];
    default:
      return [];
  }
}
