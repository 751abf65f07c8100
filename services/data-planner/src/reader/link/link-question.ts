import type { BusinessTerm, Metric } from "@weir/messages";
import { type Token, tokenize } from "@weir/search";
import type { Entity, Field, Schema } from "../schema.ts";
import type { Period } from "./calendar.ts";
import { findDays, type SaidPeriod } from "./find-days.ts";
import { findNames, findPhrases } from "./find-names.ts";
import type { Held } from "./find-values.ts";
import type { Mention } from "./mention.ts";

export interface LinkOptions {
  readonly schema: Schema;
  /** The tables that are worth considering. */
  readonly scope: readonly Entity[];
  /** The asker's date, as an ISO day. */
  readonly today: string;
  /** The columns that the last answer was filtered or dated by. */
  readonly usedFields: readonly Field[];
  /** The period that the last answer covered, which "the month before" counts from. */
  readonly lastPeriod?: Partial<Period>;
}

/** A question, with everything that each of its spans may refer to in one source. */
export interface Linked extends LinkOptions {
  readonly question: string;
  readonly tokens: readonly Token[];
  readonly entities: readonly Mention<Entity>[];
  readonly fields: readonly Mention<Field>[];
  readonly values: readonly Mention<Held>[];
  readonly terms: readonly Mention<BusinessTerm>[];
  readonly metrics: readonly Mention<Metric>[];
  readonly days: readonly Mention<SaidPeriod>[];
}

/**
 * Links a question's words to one source's catalog. Values are not linked here: they may need queries, so they are
 * looked up later, for the leftover words only.
 */
export async function linkQuestion(question: string, options: LinkOptions): Promise<Linked> {
  const tokens = tokenize(question);
  const { terms, metrics = [] } = options.schema.source;
  return {
    ...options,
    ...findNames(tokens, options.scope),
    question,
    tokens,
    values: [],
    terms: terms.flatMap((term) => findPhrases(tokens, [term.term, ...(term.synonyms ?? [])], term)),
    metrics: metrics.flatMap((metric) => findPhrases(tokens, [metric.name, ...(metric.synonyms ?? [])], metric)),
    days: await findDays(question, tokens, options.today),
  };
}
