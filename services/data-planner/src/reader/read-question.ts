import { isMoney, unitOf } from "./amounts.ts";
import { fieldName, things } from "./describe.ts";
import { entitiesIn, type Placed } from "./grammar/phrase.ts";
import { phrasesAt, search } from "./grammar/search.ts";
import { costOf, doubtOf, extend, type Guess, type Scored } from "./guesses.ts";
import { findValues, type ValueFinder } from "./link/find-values.ts";
import { type Linked, linkQuestion } from "./link/link-question.ts";
import type { Previous } from "./meaning/follow-up.ts";
import { type Interpretation, interpret } from "./meaning/interpret.ts";
import { misplacedIn } from "./outline/word-order.ts";
import { entitiesOf, fieldsTested, type Reading } from "./reading.ts";
import type { Entity, Field, Schema } from "./schema.ts";
import { isCurrency, unitNamed } from "./units.ts";

/** Longer questions are seldom of a shape that the grammar has. */
const MAX_TOKENS = 60;
/** A reading with more doubt than this is too much of a guess to act on. */
const MAX_DOUBT = 0.34;
/** Up to this doubt, it is still worth asking whether it was meant. */
const MAX_OFFERED_DOUBT = 0.75;
/** A reading whose cost is within this of the best one competes with it. */
const RIVAL_MARGIN = 0.19;
/** A phrase that costs less than this counts as understood. */
const SURE_COST = 0.3;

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
  readonly guesses: readonly Guess[];
  readonly cost: number;
  readonly doubt: number;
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

/** Finds the readings of a question in one source. Its only I/O is through the value finder. */
export async function readQuestion(question: string, options: ReadOptions): Promise<Attempt> {
  const { schema, previous } = options;
  const named = await linkQuestion(question, {
    ...options,
    known: previous ? entitiesOf(previous.reading) : [],
    lastPeriod: previous?.reading.where.find((each) => each.kind === "during"),
  });
  if (named.tokens.length > MAX_TOKENS) return { candidates: [], unplaced: [], topics: [], columns: [] };
  const linked = await withValues(named, options.finder);
  const parses = search(linked).map((parse) => ({
    ...parse,
    value: parse.value.filter(({ kind }) => kind !== "filler"),
  }));
  const words = question.trim().split(/\s+/).length;
  const candidates: Candidate[] = [];
  for (const parse of parses) {
    // Guesses only add up, so a parse that already costs too much cannot give a rival.
    const least = Math.min(...candidates.map(({ cost }) => cost));
    if (costOf(parse) > least + RIVAL_MARGIN || leftOverIn(parse.value, linked).length > 0) continue;
    for (const found of extend([parse], (phrases) =>
      interpret(phrases, { schema, tokens: linked.tokens, today: options.today }, previous),
    )) {
      const notes = [
        ...found.value.notes,
        ...synonymNotes(parse.value, linked),
        ...currencyNotes(found.value.reading, linked),
      ];
      candidates.push({
        ...found.value,
        notes,
        schema,
        guesses: found.guesses,
        cost: costOf(found),
        doubt: doubtOf(found, words),
      });
    }
  }
  const columns = linked.names.flatMap((name) =>
    name.value.kind === "column" && costOf(name) < SURE_COST ? [name.value.field] : [],
  );
  const topics = [
    ...new Set([...(parses[0]?.value.flatMap(entitiesIn) ?? []), ...columns.map(({ entity }) => entity)]),
  ];
  return {
    candidates: candidates.sort((a, b) => a.cost - b.cost),
    unplaced: unplacedIn(parses, linked),
    topics,
    columns,
  };
}

/** The best reading and its rivals, or none where even the best is mostly a guess. */
export function contenders(candidates: readonly Candidate[]): Candidate[] {
  const ranked = candidates.toSorted((a, b) => a.cost - b.cost);
  const [best] = ranked;
  if (!best || best.doubt > MAX_OFFERED_DOUBT) return [];
  const seen = new Set<string>();
  return ranked
    .filter(({ cost }) => cost <= best.cost + RIVAL_MARGIN)
    .filter(({ reading, schema }) => seen.size < seen.add(JSON.stringify([schema.source.name, reading])).size);
}

export const isSure = ({ doubt, guesses }: Candidate): boolean =>
  doubt <= MAX_DOUBT && !guesses.includes("secondChoice");

/** Whether a question would be answered without asking back. */
export function isUnambiguous({ candidates }: Attempt): boolean {
  const [best, ...rivals] = contenders(candidates);
  return best !== undefined && isSure(best) && rivals.length === 0;
}

/** For each token, whether it is plainly part of some phrase. */
function knownTokens(linked: Linked): boolean[] {
  const known = linked.tokens.map(({ kind }) => kind === "punctuation");
  for (const start of linked.tokens.keys())
    for (const match of phrasesAt(linked, start)) if (costOf(match) < SURE_COST) known.fill(true, start, match.end);
  return known;
}

async function withValues(linked: Linked, finder: ValueFinder): Promise<Linked> {
  const known = knownTokens(linked);
  const fields = linked.scope.flatMap((entity) => entity.fields);
  const values = await findValues({ ...linked, fields, isExplained: (index) => known[index] ?? true, finder });
  // The grammar's matches are cached by this object, so a question with no values is not parsed again.
  return values.length === 0 ? linked : { ...linked, values };
}

/** The phrases of a parse that cannot stand: those out of place, and those that take the words of a term or a metric for something else. */
function leftOverIn(phrases: readonly Placed[], { tokens, terms, metrics }: Linked): Placed[] {
  const defined = [...terms.filter(({ value }) => value.sql !== undefined), ...metrics];
  const overrides = (phrase: Placed): boolean =>
    defined.some(({ start, end }) => start < phrase.end && phrase.start < end) &&
    !/"kind":"(?:term|metric)"/.test(JSON.stringify(phrase));
  return [...misplacedIn(phrases, tokens), ...phrases.filter(overrides)];
}

/** The words to report as not understood, with neighbours run together. Words that match nothing come before those that only fail to fit. */
function unplacedIn(parses: readonly Scored<Placed[]>[], linked: Linked): string[] {
  const { question, tokens } = linked;
  const [leftOver = []] = parses.map(({ value }) => leftOverIn(value, linked)).sort((a, b) => a.length - b.length);
  const known = knownTokens(linked);
  const unknown = leftOver.filter(({ start }) => !known[start]);
  const phrases = [...new Set(unknown.length > 0 ? unknown : leftOver)].sort((a, b) => a.start - b.start);
  const firsts = phrases.filter(({ start }) => !phrases.some(({ end }) => end === start));
  const lasts = phrases.filter(({ end }) => !phrases.some(({ start }) => start === end));
  return firsts.map(({ start }, index) =>
    question.slice(tokens[start]?.start, tokens[(lasts[index]?.end ?? 0) - 1]?.end),
  );
}

/** Says which table an everyday word was taken for, since the company may use that word for something else. */
function synonymNotes(phrases: readonly Placed[], { names, question, tokens }: Linked): string[] {
  return phrases.flatMap((phrase) => {
    const isLoose = names.some(
      ({ start, end, value, guesses }) =>
        start === phrase.start && end === phrase.end && value.kind === "table" && guesses.includes("synonym"),
    );
    if (phrase.kind !== "table" || phrase.form === "verb" || !isLoose) return [];
    return [
      `"${question.slice(tokens[phrase.start]?.start, tokens[phrase.end - 1]?.end)}" was read as ${things(phrase.entity)}.`,
    ];
  });
}

/** A column of money with no unit is taken to be in the currency that the question names. */
function currencyNotes({ where }: Reading, { tokens }: Linked): string[] {
  const currency = tokens.find(({ word }) => isCurrency(unitNamed(word)));
  const [field] = where.flatMap(fieldsTested).filter((each) => isMoney(each) && !unitOf(each));
  return currency && field
    ? [`The ${fieldName(field)} has no stated currency, and was taken to be in ${currency.text}.`]
    : [];
}
