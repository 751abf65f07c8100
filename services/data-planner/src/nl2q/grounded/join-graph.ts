import type { CatalogTable } from "@weir/core";
import { type Field, fieldNamed } from "../query/query-tree.ts";

const MAX_PATH_LENGTH = 4;
const MAX_TREES = 4;

/** A step along a key, from a table that is in the query to another. */
export interface Link {
  readonly from: CatalogTable;
  readonly to: CatalogTable;
  readonly on: readonly (readonly [Field, Field])[];
  /** One row of `from` may meet several of `to`. */
  readonly fansOut: boolean;
  /** One row of `to` may meet several of `from`. */
  readonly fansIn: boolean;
}

export type JoinGraph = ReadonlyMap<CatalogTable, readonly Link[]>;

export function joinGraph(tables: readonly CatalogTable[]): JoinGraph {
  const byName = new Map(tables.map((table) => [table.name, table]));
  const graph = new Map(tables.map((table): [CatalogTable, Link[]] => [table, []]));
  for (const child of tables) {
    for (const key of child.foreignKeys) {
      const parent = byName.get(key.table);
      if (parent === undefined || parent === child) continue;
      const on = key.columns.map((name, i) => [fieldNamed(child, name), fieldNamed(parent, key.references[i] ?? "")]);
      if (!on.every((pair): pair is [Field, Field] => pair.every(Boolean))) continue;
      const unique = child.primaryKey.length > 0 && child.primaryKey.every((name) => key.columns.includes(name));
      graph.get(child)?.push({ from: child, to: parent, on, fansOut: false, fansIn: !unique });
      graph
        .get(parent)
        ?.push({ from: parent, to: child, on: on.map(([a, b]) => [b, a]), fansOut: !unique, fansIn: false });
    }
  }
  return graph;
}

/**
 * The ways to reach all these tables from `root`, each by a shortest path from those before it. Several ways mean that
 * the keys leave the question open, and none that they do not connect the tables.
 */
export function joinTrees(graph: JoinGraph, root: CatalogTable, tables: Iterable<CatalogTable>): Link[][] {
  const wanted = new Set(tables);
  const grow = (tree: Link[]): Link[][] => {
    const reached = [root, ...tree.map(({ to }) => to)];
    const missing = new Set([...wanted].filter((table) => !reached.includes(table)));
    if (missing.size === 0) return [tree];
    return shortestPaths(graph, reached, missing)
      .slice(0, MAX_TREES)
      .flatMap((path) => grow([...tree, ...path]))
      .slice(0, MAX_TREES);
  };
  return grow([]);
}

/** The shortest paths to the nearest of the goals. */
function shortestPaths(graph: JoinGraph, reached: readonly CatalogTable[], goals: ReadonlySet<CatalogTable>): Link[][] {
  const seen = new Set(reached);
  let paths = reached.flatMap((table) => (graph.get(table) ?? []).map((link) => [link]));
  const endOf = (path: readonly Link[]): CatalogTable => (path.at(-1) as Link).to;
  for (let length = 1; length <= MAX_PATH_LENGTH; length++) {
    paths = paths.filter((path) => !seen.has(endOf(path)));
    const goal = paths.map(endOf).find((table) => goals.has(table));
    if (goal) return paths.filter((path) => endOf(path) === goal);
    const ways = new Map<CatalogTable, number>();
    paths = paths.filter(
      (path) => (ways.set(endOf(path), (ways.get(endOf(path)) ?? 0) + 1).get(endOf(path)) ?? 0) <= MAX_TREES,
    );
    for (const table of ways.keys()) seen.add(table);
    paths = paths.flatMap((path) => (graph.get(endOf(path)) ?? []).map((link) => [...path, link]));
  }
  return [];
}

/** Whether each row of `from` has at most one of `to`. */
export function isToOne(graph: JoinGraph, from: CatalogTable, to: CatalogTable): boolean {
  return joinTrees(graph, from, [to]).some((tree) => tree.every(({ fansOut }) => !fansOut));
}
