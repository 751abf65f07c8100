import type { Bound, By, Clause, Extreme, PlacedClause, Trade } from "../grammar/clause.ts";
import type { AggregateFunction, Attribute, Condition, Term } from "../reading.ts";
import type { Entity, Field } from "../schema.ts";

/** Something that rows must have, or must not: "in Spain", "with books", "with no late loans". */
export interface Restriction {
  /** What it was said of, where the question had named anything. */
  readonly of: Entity | undefined;
  readonly things: Entity[];
  readonly where: Condition[];
  readonly isDenied: boolean;
  /** It denies a value without naming its column. "Not in Oslo" holds where there is no town, unlike "a town other than Oslo". */
  orMissing?: boolean;
  /** It follows the last verb or stands before "rate", so a share counts it and is not of it. */
  isPredicate: boolean;
}

export interface Rank {
  readonly clause: Extreme | Bound;
  readonly of: Entity | undefined;
}

/** The wording points to one table, or with none to the subject, and a clause was read in another. */
export interface Attachment {
  readonly said: Entity | undefined;
  readonly read: Entity;
  /** "loan date", "date of the loan", a clause near a noun, or a time or an amount that names no column. */
  readonly tie: "compound" | "owned" | "nearby" | "time" | "amount";
}

/** The clauses of one message, sorted by the part that each plays. It may be a whole question, or a change to one. */
export interface Outline {
  show: Term[];
  /** The things that are asked for, counted, or own the columns that are. */
  subject?: Entity;
  /** All the things that it names. */
  readonly things: Entity[];
  readonly restrictions: Restriction[];
  readonly each: (readonly Attribute[])[];
  readonly by: By[];
  readonly ranks: Rank[];
  /** Columns that are named and not asked for. The reading must use them in some other way. */
  readonly mentioned: Field[];
  readonly attachments: Attachment[];
  readonly verbs: string[];
  /** The kinds of clause that it has. */
  readonly has: Set<Clause["kind"]>;
  trade?: Trade;
  fn?: AggregateFunction;
  position?: number;
  number?: number | string;
  /** "How many", with no noun. */
  countsThem?: boolean;
  /** It has a pronoun that nothing in it explains: "her" stands for a person, and the others for the rows. */
  refersTo?: "person" | "rows";
  /** That pronoun may only point ahead, as in "those who". */
  mayStandAlone?: boolean;
  /** That pronoun is itself what is asked for: "show those of Ada", "which of them is she in". */
  asksForThem?: boolean;
  /** It speaks of "the members", as of some that are known. */
  isDefinite?: boolean;
  /** It opens as a change does: "and", "what about", "only", "in". */
  opensAsEdit?: boolean;
  isYesOrNo?: boolean;
  /** It asks for a figure, and then asks something else. */
  asksTwice?: boolean;
  readonly notes: string[];
  readonly unplaced: PlacedClause[];
  cost: number;
}

export const conditionsOf = ({ restrictions }: Outline): Condition[] =>
  restrictions.flatMap(({ where, isDenied }) => (isDenied ? [] : where));
