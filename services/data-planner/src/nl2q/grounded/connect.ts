import type { CatalogTable } from "@weir/core";
import { type Condition, type Field, plain, type Select } from "../query/query-tree.ts";
import { tablesTested } from "./clause.ts";
import { type JoinGraph, joinTrees, type Link } from "./join-graph.ts";

/** A query whose tables are not yet joined. */
export interface Draft {
  readonly select: Select;
  /** Tables that the question names. Those that give no column still must have a matching row. */
  readonly mentioned: readonly CatalogTable[];
  /** Tables whose rows are counted or summed, so that no join may repeat them. */
  readonly counted: readonly CatalogTable[];
  readonly countsRows: boolean;
}

export interface Priced {
  readonly select: Select;
  readonly cost: number;
}

const JOIN_COST = 0.1;
/** One table between two that are named is their relationship. Each further one is a guess. */
const DETOUR_COST = 0.3;
const UNMENTIONED_COST = 0.25;
/** Two tables that only share a parent, such as orders and reviews, seldom belong in one query. */
const SIBLING_COST = 0.5;

/** Joins a draft's tables along their keys. A table that only filters becomes a subquery, so that no row repeats. */
export function connect(draft: Draft, graph: JoinGraph): Priced[] {
  const { select, mentioned, counted, countsRows } = draft;
  const { from, terms, where = [], groupBy = [], having = [], orderBy = [] } = select;
  const spanning = where.map(tablesTested).filter((tables) => new Set(tables).size > 1);
  const read = [...terms, ...orderBy.map(({ term }) => term)].flatMap(({ field }) => field ?? []);
  const visible = new Set([
    from,
    ...[...read, ...groupBy].map(({ table }) => table),
    ...having.flatMap(tablesTested),
    ...spanning.flat(),
    ...counted,
    ...(countsRows && counted.length === 0 ? mentioned : []),
  ]);
  const wanted = new Set([...visible, ...where.flatMap(tablesTested), ...mentioned]);

  return joinTrees(graph, from, wanted).flatMap((tree) => {
    const { joins, conditions } = nest(from, tree, where, visible);
    if (counted.some((table) => repeats(table, joins))) return [];
    const unmentioned = wanted.size > 1 ? [...wanted].filter((table) => !mentioned.includes(table)) : [];
    const siblings = tree.filter(
      (link) => link.fansOut && tree.some((up) => up.to === link.from && !up.fansOut && !wanted.has(up.to)),
    );
    const detour = Math.max(0, tree.filter(({ to }) => !wanted.has(to)).length - 1);
    const cost =
      detour * DETOUR_COST +
      tree.length * JOIN_COST +
      unmentioned.length * UNMENTIONED_COST +
      siblings.length * SIBLING_COST;
    return [{ select: { ...select, joins: joins.map(({ to, on }) => ({ table: to, on })), where: conditions }, cost }];
  });
}

/** Splits a tree into the joins of one query and the subqueries under it, and gives each its conditions. */
function nest(
  root: CatalogTable,
  tree: readonly Link[],
  where: readonly Condition[],
  visible: ReadonlySet<CatalogTable>,
): { joins: Link[]; conditions: Condition[] } {
  const below = (table: CatalogTable): Link[] => tree.filter(({ from }) => from === table);
  const showsAny = ({ to }: Link): boolean => visible.has(to) || below(to).some(showsAny);
  const joins: Link[] = [];
  const subqueries: Condition[] = [];
  const visit = (link: Link): void => {
    const [pair, ...more] = link.on;
    if (link.fansOut && !showsAny(link) && pair && more.length === 0) {
      const inner = nest(link.to, tree, where, visible);
      const innerJoins = inner.joins.map(({ to, on }) => ({ table: to, on }));
      subqueries.push(
        among(pair[0], { from: link.to, joins: innerJoins, terms: [plain(pair[1])], where: inner.conditions }),
      );
    } else {
      joins.push(link);
      below(link.to).forEach(visit);
    }
  };
  below(root).forEach(visit);
  const here = [root, ...joins.map(({ to }) => to)];
  const own = where.filter((condition) => tablesTested(condition).every((table) => here.includes(table)));
  return { joins, conditions: [...own, ...subqueries] };
}

export function among(field: Field, query: Select): Condition {
  const [only, ...others] = query.where ?? [];
  const passesOn =
    only?.kind === "compare-query" &&
    only.op === "IN" &&
    only.field === field &&
    others.length === 0 &&
    !query.joins?.length;
  if (!passesOn) return { kind: "compare-query", field, op: "IN", query };
  // One null in the list would make NOT IN hold for no row.
  const known = only.query.terms.flatMap((term): Condition[] =>
    term.field ? [{ kind: "present", field: term.field }] : [],
  );
  return { ...only, query: { ...only.query, where: [...(only.query.where ?? []), ...known] } };
}

/** Whether the joins may give a row of this table more than once. */
function repeats(table: CatalogTable, joins: readonly Link[]): boolean {
  const upward = new Set<Link>();
  for (let link = joins.find(({ to }) => to === table); link; ) {
    upward.add(link);
    const { from } = link;
    link = joins.find(({ to }) => to === from);
  }
  return joins.some((link) => (upward.has(link) ? link.fansIn : link.fansOut));
}
