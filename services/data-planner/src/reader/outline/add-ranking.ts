import { isAdditive } from "../amounts.ts";
import { isOrdered, isTemporal } from "../dates.ts";
import type { Bound, Superlative } from "../grammar/phrase.ts";
import { isToOne } from "../join-tree.ts";
import { aggregateOf, entityOf, isMeasure, type Term } from "../reading.ts";
import { type Entity, isText } from "../schema.ts";
import { type Cursor, isOneOf } from "./cursor.ts";
import type { NounPhrase } from "./noun-phrases.ts";
import type { Ranking } from "./outline.ts";
import { termsOf } from "./terms-of.ts";

/** Adds a noun phrase that says what to rank or test the rows of `of` by: "the most loans", "an average fee over 5". */
export function addKey(cursor: Cursor, noun: NounPhrase, of: Entity | undefined): boolean {
  const { rank, head, functions, owners } = noun;
  const counts =
    functions.length === 0 && (head?.kind === "table" || (head?.kind === "column" && isText(head.fields[0])));
  // "Billed more than 500" is about money, and "billed more than twice" is not.
  const isMoney = counts && head?.form === "verb" && rank?.kind === "bound" && !rank.isTimes;
  const found = termsOf(counts ? { ...noun, functions: [isMoney ? "sum" : "count"] } : noun);
  const [by, ...others] = found?.value ?? [];
  if (!rank || (head && !by) || others.length > 0 || cursor.negation) return false;
  cursor.outline.guesses.push(...(found?.guesses ?? []));
  if (by && head?.kind === "column" && owners.length === 0) cursor.attach(of, entityOf(by), "near");
  if (rank.kind === "bound") return addBound(cursor, noun, rank, by, of);
  // "The most loan" counts nothing.
  const isSingular = head?.kind === "table" && head.form === "singular" && !noun.isImplicit;
  return !(counts && isSingular) && addSuperlative(cursor, noun, rank, by, of);
}

function addBound(
  { outline }: Cursor,
  { tests }: NounPhrase,
  bound: Bound,
  by: Term | undefined,
  of: Entity | undefined,
): boolean {
  const isOfMany = by !== undefined && (tests.length > 0 || (of !== undefined && !isToOne(of, entityOf(by))));
  const measure = by?.kind === "field" && isAdditive(by.field) && isOfMany ? aggregateOf("sum", by.field) : by;
  if (measure && !isMeasure(measure)) return false;
  outline.groupTests.push({ ...bound, measure, of });
  return true;
}

function addSuperlative(
  cursor: Cursor,
  { functions }: NounPhrase,
  rank: Superlative,
  by: Term | undefined,
  of: Entity | undefined,
): boolean {
  const addsUp = rank.by === "number" || functions.includes("count");
  const isColumn = by?.kind === "field";
  if (isColumn && (!isOrdered(by.field) || (addsUp && isTemporal(by.field)))) return false;
  // "What is the highest fee?" asks for a figure, and not for what has it.
  if (isColumn && rank.by === "size" && !rank.count && opensClause(cursor)) cursor.outline.guesses.push("unlikely");
  attachKey(cursor, rank, of);
  const key = by ?? keyOf(rank);
  const leads = !by && rank.by !== "number" && rank.by !== "size";
  return key !== undefined && addRanking(cursor, { ...rank, by: key, of, addsUp, leads });
}

/** Adds a superlative that comes before the noun that it ranks: "the oldest member", "the top 3 towns". */
export function addRanked(cursor: Cursor, { rank, head }: NounPhrase, before: Entity | undefined): boolean {
  const by = rank?.kind === "superlative" ? keyOf(rank) : undefined;
  if (rank?.kind !== "superlative" || !by) return false;
  const of = head?.kind === "table" ? head.entity : undefined;
  attachKey(cursor, rank, of ?? before);
  return addRanking(cursor, { ...rank, by, of, leads: true });
}

/** What a superlative itself ranks by. Undefined for "latest" or "next" if no date was found for it. */
const keyOf = ({ by }: Superlative): Ranking["by"] | undefined =>
  by === "recency" || by === "imminence" ? undefined : by;

function attachKey(cursor: Cursor, { by }: Superlative, of: Entity | undefined): void {
  if (typeof by === "object" && by.kind === "field") cursor.attach(of, by.field.entity, "of");
}

function opensClause({ earlier, outline }: Cursor): boolean {
  const from = outline.asked.length === 0 ? earlier.findLastIndex(({ kind }) => kind === "and") + 1 : 0;
  return earlier.slice(from).every((chunk) => isOneOf(chunk, "request", "auxiliary", "and", "again", "stop"));
}

function addRanking(cursor: Cursor, { descending, by, of, addsUp, leads, count }: Ranking): boolean {
  const earlier = cursor.outline.ranking;
  // A message has one ranking, which may come in two parts: "the top 5 members with the most loans".
  if (earlier && (typeof earlier.by === "object" || count)) return false;
  cursor.outline.ranking = {
    descending,
    by,
    addsUp,
    leads,
    of: earlier?.of ?? of,
    count: count ?? earlier?.count ?? cursor.limit,
  };
  cursor.limit = undefined;
  return true;
}
