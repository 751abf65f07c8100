import type { Bound, By, Clause, Extreme, PlacedClause, Trade } from "../grammar/clause.ts";
import type { AggregateFunction, Attribute, Condition, Term } from "../reading.ts";
import type { Entity, Field } from "../schema.ts";

/** Something that rows must have, or must not: "in Spain", "with books", "with no late loans". */
export interface Restriction {
  /** The table that the restriction follows in the question, if any had been named. */
  readonly of: Entity | undefined;
  readonly things: Entity[];
  readonly where: Condition[];
  readonly isDenied: boolean;
  /**
   * True if it negates a value without naming the column, so that null passes too. "Not in Oslo" holds for a row with
   * no town, unlike "a town other than Oslo".
   */
  orMissing?: boolean;
  /**
   * True if it follows the last verb or precedes "rate". In a percentage it then defines the numerator, not the
   * denominator.
   */
  isPredicate: boolean;
}

export interface Rank {
  readonly clause: Extreme | Bound;
  readonly of: Entity | undefined;
}

/**
 * A mismatch between the table that the wording points to (`said`, or the subject if undefined) and the table in which
 * a clause was found (`read`).
 */
export interface Attachment {
  readonly said: Entity | undefined;
  readonly read: Entity;
  /**
   * How the wording ties the clause to a table: "loan date", "date of the loan", by being near a noun, or as a time or
   * an amount that names no column.
   */
  readonly tie: "compound" | "owned" | "nearby" | "time" | "amount";
}

/** The clauses of one message, sorted by their roles. It may be a whole question, or a change to one. */
export interface Outline {
  show: Term[];
  /** The things that are asked for, counted, or own the columns that are. */
  subject?: Entity;
  /** Every table that the message names. */
  readonly things: Entity[];
  readonly restrictions: Restriction[];
  readonly each: (readonly Attribute[])[];
  readonly by: By[];
  readonly ranks: Rank[];
  /** Columns that are named and not asked for. The reading must use them in some other way. */
  readonly mentioned: Field[];
  readonly attachments: Attachment[];
  readonly verbs: string[];
  /** The kinds of clause that the message has. */
  readonly has: Set<Clause["kind"]>;
  trade?: Trade;
  fn?: AggregateFunction;
  position?: number;
  number?: number | string;
  /** True for "how many" with no noun. */
  countsThem?: boolean;
  /**
   * Set if the message has a pronoun with no antecedent in it: "her" refers to a person, and the others to the rows.
   */
  refersTo?: "person" | "rows";
  /** True if that pronoun is "it" or "its", which means one row. */
  saysIt?: boolean;
  /** True if the message itself names the row that this pronoun means: "for Ada, what is her phone?". */
  namesReferent?: boolean;
  /** True if that pronoun may just point ahead, as in "those who". */
  mayStandAlone?: boolean;
  /** True if that pronoun is itself what is asked for: "show those of Ada", "which of them is she in". */
  asksForThem?: boolean;
  /** True if the message uses a definite article, as in "the members", and so may mean rows that were already shown. */
  isDefinite?: boolean;
  /** True if the message starts like a change to the last one: "and", "what about", "only", "in". */
  opensAsEdit?: boolean;
  /** True if the message opens with "what" or "which" and a column in the plural, and so asks for that column's values. */
  asksWhichValues?: boolean;
  isYesOrNo?: boolean;
  /** True if the message asks for a figure, and then asks something else. */
  asksTwice?: boolean;
  readonly notes: string[];
  readonly unplaced: PlacedClause[];
  cost: number;
}

export const conditionsOf = ({ restrictions }: Outline): Condition[] =>
  restrictions.flatMap(({ where, isDenied }) => (isDenied ? [] : where));
