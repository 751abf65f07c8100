import { fieldName } from "./describe.ts";
import type { PlacedClause } from "./grammar/clause.ts";
import { clausesAt, search } from "./grammar/search.ts";
import { findValues, type ValueFinder } from "./link/find-values.ts";
import { type Linked, linkQuestion } from "./link/link-question.ts";
import type { Previous } from "./meaning/follow-up.ts";
import { type Interpretation, interpret } from "./meaning/interpret.ts";
import { outlineOf } from "./meaning/outline-of.ts";
import { PENALTY } from "./meaning/penalties.ts";
import { entitiesOf, fieldsTested, type Reading, type Scored, termsOf } from "./reading.ts";
import { type Entity, type Field, fieldNamed, isMoney, type Schema } from "./schema.ts";
import { isCurrency, unitNamed, unitOf } from "./units.ts";

/** Longer questions are seldom of a shape that the grammar has. */
const MAX_TOKENS = 60;
/** The highest cost of a reading that is acted on. Above it, the reading is too much of a guess. */
const MAX_COST = 0.37;
/** A reading whose cost is within this of the best one competes with it. */
const RIVAL_MARGIN = 0.27;
/** A clause or a name that costs less than this counts as understood. */
const SURE_COST = 0.45;

export interface ReadOptions {
  readonly schema: Schema;
  /** The tables that are worth considering. */
  readonly scope: readonly Entity[];
  /** The asker's date, as an ISO day. */
  readonly today: string;
  readonly finder: ValueFinder;
  readonly previous?: Previous;
}

export interface Candidate extends Interpretation {
  readonly schema: Schema;
  readonly cost: number;
  /** Notes for the asker on how words were interpreted. */
  readonly notes: readonly string[];
}

export interface Attempt {
  /** The readings that account for every word, the likeliest first. */
  readonly candidates: readonly Candidate[];
  /** The words that the closest parse leaves over, as they were typed. */
  readonly unplaced: readonly string[];
  /** The tables and columns that the question clearly mentions. */
  readonly topics: readonly Entity[];
  readonly columns: readonly Field[];
}

/** Finds every reading of a question in one source. Its only I/O is through the value finder. */
export async function readQuestion(question: string, options: ReadOptions): Promise<Attempt> {
  const { schema, previous } = options;
  const named = await linkQuestion(question, {
    ...options,
    usedFields: previous ? fieldsUsed(previous.reading, schema) : [],
    lastPeriod: previous?.reading.where.find((each) => each.kind === "during"),
  });
  if (named.tokens.length > MAX_TOKENS) return { candidates: [], unplaced: [], topics: [], columns: [] };
  const linked = await withValues(named, options.finder);
  const parses = search(linked, previous ? entitiesOf(previous.reading) : [])
    .map(({ value, cost }) => ({ ...outlined(value, cost, linked), clauses: value }))
    .sort((a, b) => a.cost - b.cost);
  const candidates = parses
    .filter(({ cost }) => cost < PENALTY.unlikely)
    .flatMap(({ value: outline, cost }) =>
      interpret(outline, previous).map((each) => ({
        ...each.value,
        schema,
        cost: cost + each.cost,
        notes: [...outline.notes, ...currencyNotes(each.value.reading, linked)],
      })),
    );
  const closest = parses[0]?.value;
  const columns = linked.fields.filter(({ cost }) => cost < SURE_COST).map(({ value }) => value);
  const topics = [...new Set([...(closest?.things ?? []), ...columns.map(({ entity }) => entity)])];
  // Report the words that match nothing at all in preference to those that only fail to fit the parse.
  const known = knownTokens(linked);
  const guessed = (parses[0]?.clauses ?? []).filter(({ start }) => !known[start]);
  const leftOver = closest?.unplaced.length ? closest.unplaced : guessed;
  const unknown = leftOver.filter(({ start }) => !known[start]);
  return { candidates, unplaced: phrasesOf(unknown.length > 0 ? unknown : leftOver, linked), topics, columns };
}

/** The best reading and its rivals, or none where even the best is mostly a guess. */
export function contenders(candidates: readonly Candidate[]): Candidate[] {
  const ranked = candidates.toSorted((a, b) => a.cost - b.cost);
  const [best] = ranked;
  if (!best || best.cost - best.allowance > MAX_COST) return [];
  const seen = new Set<string>();
  return ranked
    .filter(({ cost }) => cost <= best.cost + RIVAL_MARGIN)
    .filter(({ reading, schema }) => seen.size < seen.add(JSON.stringify([schema.source.name, reading])).size);
}

/** For each token, whether it is plainly part of some clause. */
function knownTokens(linked: Linked): boolean[] {
  const known = linked.tokens.map(({ kind }) => kind === "punctuation");
  for (const start of linked.tokens.keys()) {
    for (const { end, cost } of clausesAt(linked, start)) if (cost < SURE_COST) known.fill(true, start, end);
  }
  return known;
}

async function withValues(linked: Linked, finder: ValueFinder): Promise<Linked> {
  const known = knownTokens(linked);
  const fields = linked.scope.flatMap((entity) => entity.fields);
  const values = await findValues({ ...linked, fields, isExplained: (index) => known[index] ?? true, finder });
  // The grammar's matches are cached by this object, so a question with no values is not parsed again.
  return values.length === 0 ? linked : { ...linked, values };
}

function outlined(
  clauses: readonly PlacedClause[],
  cost: number,
  linked: Linked,
): Scored<ReturnType<typeof outlineOf>> {
  const outline = outlineOf(clauses, linked.tokens);
  outline.unplaced.push(...clauses.filter((clause) => overridesDefinition(clause, linked)));
  const misplaced = outline.unplaced.filter(({ kind }) => kind !== "unplaced").length;
  return { value: outline, cost: cost + outline.cost + misplaced * PENALTY.misplaced };
}

/**
 * Whether a clause reinterprets the words of a business term or a metric that the catalog defines. Such a parse is
 * rejected.
 */
function overridesDefinition(clause: PlacedClause, { terms, metrics }: Linked): boolean {
  const defined = [...terms.filter(({ value }) => value.sql !== undefined), ...metrics];
  const overlaps = defined.some(({ start, end }) => start < clause.end && clause.start < end);
  return overlaps && clause.kind !== "unplaced" && !/"kind":"(?:term|metric)"/.test(JSON.stringify(clause));
}

/** A column of money with no unit is taken to be in the currency that the question names. */
function currencyNotes({ where }: Reading, { tokens }: Linked): string[] {
  const currency = tokens.find(({ word }) => [unitNamed(word)].some((unit) => unit && isCurrency(unit)));
  const [field] = where.flatMap(fieldsTested).filter((each) => isMoney(each) && !unitOf(each));
  return currency && field
    ? [`The ${fieldName(field)} has no stated currency, and was taken to be in ${currency.text}.`]
    : [];
}

function fieldsUsed(reading: Reading, { source }: Schema): Field[] {
  return [...reading.where, ...termsOf(reading)].flatMap((part) => {
    if (part.kind === "during" || part.kind === "period" || part.kind === "compare") return [part.field];
    return (
      (part.kind === "metric" &&
        fieldNamed(part.entity, source.metrics?.find(({ name }) => name === part.name)?.datedBy)) ||
      []
    );
  });
}

/** The text of these clauses, with neighbours run together. */
function phrasesOf(leftOver: readonly PlacedClause[], { question, tokens }: Linked): string[] {
  const clauses = [...new Set(leftOver)].sort((a, b) => a.start - b.start);
  const firsts = clauses.filter(({ start }) => !clauses.some(({ end }) => end === start));
  const lasts = clauses.filter(({ end }) => !clauses.some(({ start }) => start === end));
  return firsts.map(({ start }, index) =>
    question.slice(tokens[start]?.start, tokens[(lasts[index]?.end ?? 0) - 1]?.end),
  );
}
