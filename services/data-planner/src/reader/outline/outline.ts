import type { Kind, Superlative, Trade } from "../grammar/phrase.ts";
import type { Guess } from "../guesses.ts";
import type { AggregateFunction, Attribute, Comparison, Condition, Measure, Term } from "../reading.ts";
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
  /** True for "ignoring" and its like, which leave rows out of a figure. */
  readonly isExclusion?: boolean;
  /** True if it follows the last verb or precedes "rate". In a percentage it then defines the part, and not the whole. */
  isPredicate: boolean;
}

export interface Ranking extends Pick<Superlative, "descending" | "count"> {
  /** What it ranks by. A word leaves that to the rest of the question. */
  readonly by: Term | "size" | "number" | "merit" | "frequency";
  /** The table whose rows are ranked, if the message says. */
  readonly of: Entity | undefined;
  /** True if the values are summed before ranking, as in "most hours" but not "highest fee". */
  readonly addsUp?: boolean;
  /** True if the word comes before what it ranks, as "oldest" does. */
  readonly leads?: boolean;
}

/** A test of each group's figure. `measure` is absent in "more than twice". */
export interface GroupTest {
  readonly measure?: Measure;
  readonly op: Comparison;
  readonly value: number;
  readonly isTimes?: boolean;
  readonly of: Entity | undefined;
}

/** The wording points to the table `said` (or to the subject), but the word was found in the table `read`. */
export interface Attachment {
  readonly said: Entity | undefined;
  readonly read: Entity;
  /** How the wording ties the word to a table: "loan date", "date of the loan", or by being near its name. */
  readonly tie: "compound" | "of" | "near";
}

/** A word that points to the last answer. */
export interface Reference {
  /** "She" means a `person`, "it" means `one` row, and the others mean the `rows`. */
  readonly to: "person" | "one" | "rows";
  /** True for "of those", which must pick from the rows that were shown. */
  readonly isPartitive: boolean;
  /** True if the message may also explain the word itself, as in "those who". */
  readonly mayStandAlone: boolean;
  /** The table of "those loans". */
  readonly noun?: Entity;
}

/** The parts of one message, sorted by their roles. It may be a whole question, or a change to one. */
export interface Outline {
  asked: Term[];
  /** The things that are asked for, counted, or own the columns that are. */
  subject?: Entity;
  /** Every table that the message names. */
  readonly tables: Entity[];
  readonly restrictions: Restriction[];
  /** What follows "each". It is empty for an "each" with no noun. */
  each?: Attribute[];
  readonly by: Term[];
  sort?: { readonly by: Term[]; descending?: boolean };
  ranking?: Ranking;
  readonly groupTests: GroupTest[];
  /** Columns that are named and not asked for. The reading must use them in some other way. */
  readonly mentioned: Field[];
  readonly attachments: Attachment[];
  /** The kinds of phrase that the message has. */
  readonly has: ReadonlySet<Kind>;
  readonly reference: Reference | undefined;
  /** The columns on which the message lifts a restriction. Undefined stands for any date. */
  readonly unrestricted: (Field | undefined)[];
  trade?: Trade;
  /** An aggregate with no noun: "on average", "and the total?". */
  fn?: AggregateFunction;
  /** True for "how many" with no noun. */
  countsThem?: boolean;
  /** True if the wording asks for one sum of the column: "how much", "how many seats", "revenue". */
  wantsSum?: boolean;
  /** True if the column that is asked for was said as "total", or as "total" and more. */
  saysTotal?: boolean;
  /** True if the message opens with "what" or "which" and a column in the plural, and so asks for that column's values. */
  asksWhichValues?: boolean;
  /** The side of a trade that "who" asks for, if its verb tells: "who ordered", "who supplies". */
  side?: "buyer" | "supplier";
  /** True for "the fees of", which asks for each row's own. */
  asksForEach?: boolean;
  /** True if the message says "rank", which puts the highest first. */
  isRanked?: boolean;
  /** True if the message says "show" or "list", as opposed to "what". */
  asksToList?: boolean;
  /** True for "what does Ada teach", where no word names what is asked for. */
  lacksObject?: boolean;
  /** True for "any over 5?", which looks among all the rows that a ranking chose from. */
  asksForAny?: boolean;
  isDistinct?: boolean;
  isYesOrNo?: boolean;
  position?: number;
  number?: number | string;
  readonly notes: string[];
  readonly guesses: Guess[];
}

export const conditionsOf = ({ restrictions }: Outline): Condition[] =>
  restrictions.flatMap(({ where, isDenied }) => (isDenied ? [] : where));

/** Whether a message groups, sorts, ranks or tests groups. */
export const arranges = ({ each, by, sort, ranking, groupTests }: Outline): boolean =>
  Boolean(each || sort || ranking) || by.length + groupTests.length > 0;

export function emptyOutline(has: Outline["has"], reference: Reference | undefined): Outline {
  return {
    has,
    reference,
    asked: [],
    tables: [],
    restrictions: [],
    by: [],
    groupTests: [],
    mentioned: [],
    attachments: [],
    unrestricted: [],
    notes: [],
    guesses: [],
  };
}
