import type { NativeQuery, Rows, Scalar } from "@weir/connectors";
import { WeirError } from "@weir/core";
import type { CatalogSource, GraphRelation } from "@weir/messages";
import { columnIn } from "../catalog/graph-nodes.ts";
import { cypherName } from "../native/to-cypher.ts";
import { pushIntoSources } from "../physical/push-into-sources.ts";
import { isIn } from "../plan/expression.ts";
import { type ColumnAddress, distinct, type Plan, type PlanOf, pick, type Row, scan, select } from "../plan/plan.ts";

const MAX_REACHED_NODES = 20_000;

interface Executor {
  rows(plan: Plan): Promise<{ readonly rows: readonly Row[] }>;
  native(source: CatalogSource, query: NativeQuery): Promise<Rows>;
}

type Expand = PlanOf<"expand">;

/** Nodes by their label. A node is known by its name. */
type Nodes = ReadonlyMap<string, readonly Scalar[]>;

/** Walks a graph breadth first, with one query for each hop, relation and direction. */
export async function expand(plan: Expand, starts: readonly Row[], execution: Executor): Promise<Row[]> {
  const { nodes = [], relations = [] } = plan.source.graph ?? {};
  const names = [...new Set(starts.map(([name]) => name))].filter(
    (name) => name !== undefined && typeof name !== "object",
  );
  const ways = relations
    .filter(({ name }) => plan.relation === undefined || name === plan.relation)
    .flatMap((relation) => [true, false].map((forward) => ({ relation, forward })))
    .filter(({ forward }) => plan.direction === "both" || forward === (plan.direction === "out"));
  const distances = new Map<Scalar, number>(names.map((name) => [name, 0]));
  const seen = new Map(nodes.map(({ label }) => [label, new Set<Scalar>()]));
  let frontier: Nodes = new Map(nodes.map(({ label }) => [label, names]));

  for (let hop = 1; hop <= plan.hops; hop++) {
    const next = new Map<string, Scalar[]>();
    for (const { relation, forward } of ways) {
      const [here, there] = forward ? [relation.from, relation.to] : [relation.to, relation.from];
      const from = frontier.get(here) ?? [];
      if (from.length === 0) continue;
      const found = (await neighbours(plan.source, relation, forward, from, execution)).filter(
        (name) => !seen.get(there)?.has(name),
      );
      for (const name of found) {
        seen.get(there)?.add(name);
        distances.set(name, distances.get(name) ?? hop);
      }
      next.set(there, [...(next.get(there) ?? []), ...found]);
    }
    if (distances.size > MAX_REACHED_NODES) {
      throw new WeirError(
        "too_large",
        `More than ${MAX_REACHED_NODES} nodes of "${plan.source.name}" are within ${hop} hops. Take fewer hops.`,
      );
    }
    frontier = next;
  }
  return [...distances];
}

async function neighbours(
  source: CatalogSource,
  relation: GraphRelation,
  forward: boolean,
  names: readonly Scalar[],
  execution: Executor,
): Promise<Scalar[]> {
  const nodeOf = (label: string) => source.graph?.nodes.find((node) => node.label === label);
  const [here, there] = (forward ? [relation.from, relation.to] : [relation.to, relation.from]).map(nodeOf);
  if (!relation.edges) {
    if (!here?.name || !there?.name) return [];
    const edge = `[:${cypherName(relation.name)}]`;
    const path = `(a:${cypherName(here.label)})${forward ? `-${edge}->` : `<-${edge}-`}(b:${cypherName(there.label)})`;
    const text = `MATCH ${path} WHERE a.${cypherName(here.name)} IN $names RETURN DISTINCT b.${cypherName(there.name)}`;
    return firstCells((await execution.native(source, { language: "cypher", text, params: { names } })).rows);
  }
  const { table, from, to } = relation.edges;
  // Follow three lookups: names to keys, keys along the edges, and keys back to names. If the edges hold names, only
  // the middle one is needed.
  const legs = [
    [here?.table, here?.name, here?.key],
    forward ? [table, from, to] : [table, to, from],
    [there?.table, there?.key, there?.name],
  ];
  let values = [...names];
  for (const [legTable, given, wanted] of legs) {
    const [a, b] = [columnIn(source, legTable, given), columnIn(source, legTable, wanted)];
    if (a && b && a.column !== b.column) values = await follow(a, values, b, execution);
  }
  return values;
}

async function follow(
  given: ColumnAddress,
  values: readonly Scalar[],
  wanted: ColumnAddress,
  execution: Executor,
): Promise<Scalar[]> {
  const rows = select(scan(given, "edge", [given.column, wanted.column]), [isIn(`edge.${given.column.name}`, values)]);
  return firstCells((await execution.rows(pushIntoSources(distinct(pick(rows, [`edge.${wanted.column.name}`]))))).rows);
}

function firstCells(rows: readonly Row[]): Scalar[] {
  return rows.map(([cell]) => cell).filter((cell) => cell !== undefined && typeof cell !== "object");
}
