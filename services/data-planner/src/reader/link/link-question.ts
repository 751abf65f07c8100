import type { BusinessTerm, Metric } from "@weir/messages";
import { type Token, tokenize } from "@weir/search";
import type { Entity, Schema } from "../schema.ts";
import type { Period } from "./calendar.ts";
import { findDays, type SaidPeriod } from "./find-days.ts";
import { findNames, findPhrases, type Naming } from "./find-names.ts";
import type { Held } from "./find-values.ts";
import type { Mention } from "./mention.ts";

/** The shorthand of chat messages. */
const SHORTHAND: ReadonlyMap<string, string> = new Map(
  Object.entries({
    n: "and",
    u: "you",
    ur: "your",
    em: "them",
    pls: "please",
    plz: "please",
    thx: "thanks",
    thru: "through",
    ppl: "people",
    yr: "year",
    yrs: "years",
    qtr: "quarter",
    mth: "month",
    wk: "week",
    hrs: "hours",
    qty: "quantity",
    amt: "amount",
    dept: "department",
    depts: "departments",
    whichs: "which",
  }),
);

const spelledOut = (token: Token): Token => ({ ...token, word: SHORTHAND.get(token.word) ?? token.word });

export interface LinkOptions {
  readonly schema: Schema;
  /** The tables that are worth considering. */
  readonly scope: readonly Entity[];
  /** The asker's date, as an ISO day. */
  readonly today: string;
  /** The tables of the last answer. */
  readonly known: readonly Entity[];
  /** The period that the last answer covered, which "the month before" counts from. */
  readonly lastPeriod?: Partial<Period>;
}

/** A question, with everything that each of its spans may refer to in one source. */
export interface Linked extends LinkOptions {
  readonly question: string;
  readonly tokens: readonly Token[];
  readonly names: readonly Mention<Naming>[];
  readonly values: readonly Mention<Held>[];
  readonly terms: readonly Mention<BusinessTerm>[];
  readonly metrics: readonly Mention<Metric>[];
  readonly days: readonly Mention<SaidPeriod>[];
}

/**
 * Links a question's words to one source's catalog. Stored values are not linked here: they may need queries, so they
 * are looked up later, for the leftover words only.
 */
export async function linkQuestion(question: string, options: LinkOptions): Promise<Linked> {
  const tokens = tokenize(question).map((token) => (token.text === token.word ? spelledOut(token) : token));
  const { terms, metrics = [] } = options.schema.source;
  return {
    ...options,
    question,
    tokens,
    names: findNames(tokens, options.scope),
    values: [],
    terms: terms.flatMap((term) => findPhrases(tokens, [term.term, ...(term.synonyms ?? [])], term)),
    metrics: metrics.flatMap((metric) => findPhrases(tokens, [metric.name, ...(metric.synonyms ?? [])], metric)),
    days: await findDays(question, tokens, options.today),
  };
}
