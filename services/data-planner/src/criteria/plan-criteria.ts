import type { Scalar } from "@weir/connectors";
import { isJsonObject, ownValue, WeirError } from "@weir/core";
import type { QueryCriteria } from "@weir/messages";
import { findColumn, findTable, named, tablesNamed, withoutSensitive } from "../catalog/find-table.ts";
import { namesOf } from "../plan/columns.ts";
import { column, compare, type Expression, isIn, value } from "../plan/expression.ts";
import {
  type ColumnAddress,
  limit,
  type Plan,
  pick,
  type Query,
  scan,
  select,
  semiJoin,
  type TableAddress,
} from "../plan/plan.ts";
import type { QueryContext } from "../query-context.ts";
import { assertSortable } from "../sql/times.ts";
import { nameColumnsOf } from "../values/stored-values.ts";
import { includesAll, vocabulary } from "../values/words.ts";
import type { PhraseTarget } from "./column-to-ask.ts";
import { type PhraseMatch, resolveByModel, resolveInData } from "./place-phrase.ts";
import { addRelatedValues } from "./related-values.ts";

/** A filter that keeps the rows which match any of these phrases. */
export interface PhraseFilter {
  readonly phrases: readonly string[];
  readonly columns: readonly ColumnAddress[];
  readonly hops?: number;
}

export const nameInPlan = ({ table, column }: ColumnAddress): string => `${table.name}.${column.name}`;

/** Plans a query from structured criteria. With `fromModel`, sensitive columns are hidden. */
export async function planCriteria(
  criteria: QueryCriteria,
  queryContext: QueryContext,
  { fromModel = false } = {},
): Promise<Query> {
  const found = await discoverTable(criteria, queryContext);
  const target = fromModel ? withoutSensitive(found) : found;
  const ranged = Object.keys(criteria.where).filter((field) => isJsonObject(criteria.where[field]));
  for (const name of [...ranged, ...criteria.orderBy.map((key) => key.column)])
    assertSortable(findColumn(target, name).column);
  const conditions: Expression[] = [];
  const filters: PhraseFilter[] = [];
  for (const [field, wanted] of Object.entries(criteria.where)) {
    if (wanted === null || wanted === undefined || wanted === "") continue;
    const [own] = named(field, target.table.columns, ({ name }) => name);
    const phrases = [wanted].flat().filter((item) => typeof item === "string");
    const resolvable = !own || (own.type === "text" && !own.sensitive);
    if (resolvable && phrases.length > 0 && phrases.length === [wanted].flat().length) {
      const columns = own ? [{ ...target, column: own }] : columnsAbout(field, target);
      filters.push({ phrases, columns, hops: ownValue(criteria.related, field) });
    } else conditions.push(...plainConditions(nameInPlan(findColumn(target, field)), wanted));
  }
  const scanned = select(scan(target, target.table.name), conditions);
  const { rows, areExact } = await filterByPhrases(scanned, target, filters, queryContext);
  const keys = [
    ...areExact.map((expression) => ({ expression, descending: true })),
    ...criteria.orderBy.map(({ column: name, descending }) => ({
      expression: column(nameInPlan(findColumn(target, name))),
      descending,
    })),
  ].map((key) => ({ ...key, nullsFirst: false }));
  const sorted: Plan = keys.length > 0 ? { kind: "sort", keys, inputs: [rows] } : rows;
  const shown = (criteria.select ?? target.table.columns.map(({ name }) => name)).map((name) =>
    findColumn(target, name),
  );
  return showing(criteria.limit === undefined ? sorted : limit(sorted, criteria.limit), shown);
}

export function showing(rows: Plan, columns: readonly ColumnAddress[]): Query {
  const unique = [...new Map(columns.map((address) => [nameInPlan(address), address.column.name]))];
  return {
    plan: pick(
      rows,
      unique.map(([name]) => name),
    ),
    headings: unique.map(([, heading]) => heading),
  };
}

/** A table by its name, or else the one that a search of the catalog ranks first. */
async function discoverTable({ from, where }: QueryCriteria, { catalog }: QueryContext): Promise<TableAddress> {
  const wanted = [from, ...Object.keys(where)].join(" ");
  const sources = from.includes(".") ? await catalog.holding([from]) : await catalog.near(wanted);
  const isName = /^\S+\.\S+$/.test(from) || tablesNamed(sources, from).length > 0;
  const [hit] = isName ? [] : await catalog.search(wanted, 1);
  if (!hit) return findTable(sources, [from]);
  return findTable(await catalog.entries([hit.source]), [hit.source, hit.table ?? hit.name]);
}

function columnsAbout(field: string, target: TableAddress): ColumnAddress[] {
  return nameColumnsOf(target).filter(({ column }) =>
    includesAll(vocabulary(column.name, column.description), vocabulary(field)),
  );
}

function plainConditions(name: string, wanted: Scalar | Scalar[] | { min?: Scalar; max?: Scalar }): Expression[] {
  if (Array.isArray(wanted)) return [isIn(name, wanted)];
  if (typeof wanted !== "object" || wanted === null) return [compare(column(name), "=", value(wanted))];
  const bounds = [
    [">=", wanted.min ?? null],
    ["<=", wanted.max ?? null],
  ] as const;
  return bounds
    .filter(([, bound]) => bound !== null)
    .map(([operator, bound]) => compare(column(name), operator, value(bound)));
}

/**
 * Filters a scan of `target` to the rows that match every filter. The `areExact` expressions tell exact matches from
 * rows that are only related.
 */
export async function filterByPhrases(
  scanned: Plan,
  target: TableAddress,
  filters: readonly PhraseFilter[],
  queryContext: QueryContext,
): Promise<{ rows: Plan; areExact: Expression[] }> {
  const areExact: Expression[] = [];
  const taken = filters.flatMap(({ columns }) => columns.map((address) => address.column));
  let rows = scanned;
  for (const { phrases, columns, hops } of filters) {
    const matches: PhraseMatch[] = [];
    for (const phrase of phrases)
      matches.push(await resolvePhrase({ phrase, target, columns, taken, prefix: `"${phrase}"` }, hops, queryContext));
    rows = keepMatching(rows, target, phrases.join(", "), matches);
    const [key] = matches.flatMap(({ exact, keys }) => (exact ? keys : []));
    const exact = matches.flatMap((match) => match.exact ?? match.spelled ?? []);
    if (key && exact.length > 0) areExact.push(isIn(nameInPlan({ ...target, column: key }), exact));
  }
  return { rows, areExact };
}

async function resolvePhrase(
  wanted: PhraseTarget,
  hops: number | undefined,
  queryContext: QueryContext,
): Promise<PhraseMatch> {
  const own = await resolveInData(wanted, queryContext);
  return (
    (hops === undefined ? undefined : await addRelatedValues(wanted, own, hops, queryContext)) ??
    own ??
    resolveByModel(wanted, queryContext)
  );
}

function keepMatching(rows: Plan, target: TableAddress, phrase: string, matches: readonly PhraseMatch[]): Plan {
  const first = matches[0] as PhraseMatch;
  // Several phrases are joined by the keys that all of them give.
  const keys = first.keys.filter((key) => matches.every((other) => other.keys.includes(key)));
  const names = keys.map((key) => nameInPlan({ ...target, column: key }));
  if (names[0] === undefined)
    throw new WeirError("ambiguous", `"${phrase}" name values of different columns. Ask for them one at a time.`);
  if (matches.every(({ spelled }) => spelled))
    return select(rows, [
      isIn(
        names[0],
        matches.flatMap(({ spelled = [] }) => spelled),
      ),
    ]);

  const inputs = matches.map(({ plan, keys: own }) =>
    own.length === keys.length && matches.length === 1
      ? plan
      : pick(
          plan,
          keys.map((key) => namesOf(plan)[own.indexOf(key)] as string),
        ),
  );
  const values: Plan = inputs.length === 1 ? (inputs[0] as Plan) : { kind: "union", all: false, inputs };
  const via = [...new Set(matches.map((match) => match.via))].join(", ");
  const pairs = names.map((name, index) => [name, namesOf(values)[index] as string] as const);
  return semiJoin(rows, values, pairs, { phrase, via, fromModel: matches.some(({ fromModel }) => fromModel) });
}
