import type { CatalogTable } from "@weir/core";
import { type Condition, type Field, fieldsTested, plain } from "../query/query-tree.ts";
import { type Filter, tablesTested } from "./clause.ts";
import { among, connect, type Draft, type Priced } from "./connect.ts";
import { isToOne, type JoinGraph } from "./join-graph.ts";
import { keyOf } from "./nouns.ts";
import type { Outline } from "./outline.ts";

/** Adds an outline's filters to a draft, with what "not" and "both" make of them, and joins its tables. */
export function restrict(draft: Draft, outline: Outline, graph: JoinGraph): Priced[] {
  const conditions = outline.filters.map(anyOf);
  // Nothing in the wording says whether "a and b or c" groups to the left or the right.
  const mixed = conditions.length > 1 && outline.filters.some((alternatives) => alternatives.length > 1) ? 0.7 : 0;
  const clashes = conditions.some((a, index) => conditions.slice(0, index).some((b) => clash(a, b)));
  const positive = outline.both || clashes ? both(draft, conditions, outline, graph) : [{ conditions, cost: 0 }];
  const negative = outline.negation ? negate(draft, outline.negation, graph) : [{ conditions: [], cost: 0 }];
  const finish = (a: Choice, b: Choice): Priced[] => {
    const where = [...a.conditions, ...b.conditions, ...(draft.select.where ?? [])];
    const select = { ...draft.select, where, distinct: draft.select.distinct || a.distinct || b.distinct };
    return connect({ ...draft, select }, graph).map((priced) => ({
      ...priced,
      cost: priced.cost + a.cost + b.cost + mixed,
    }));
  };
  return positive.flatMap((a) => negative.flatMap((b) => finish(a, b)));
}

interface Choice {
  readonly conditions: readonly Condition[];
  readonly distinct?: boolean;
  readonly cost: number;
}

function anyOf(alternatives: readonly Filter[]): Condition {
  const of = alternatives.map(({ condition }) => condition);
  return of.length === 1 ? (of[0] as Condition) : { kind: "any", of };
}

/** Whether no row can meet both conditions. */
function clash(a: Condition, b: Condition): boolean {
  if (fieldsTested(a)[0] !== fieldsTested(b)[0]) return false;
  if (a.kind !== "compare" || b.kind !== "compare")
    return a.kind !== "not" && b.kind !== "not" && a.kind !== "like" && a.kind !== "defined";
  const [low, high] = a.op.startsWith(">") ? [a, b] : [b, a];
  return !(low.op.startsWith(">") && high.op.startsWith("<") && (low.value ?? 0) < (high.value ?? 0));
}

/** The values of `key` in the rows that meet the conditions. */
function keysWhere(
  key: Field,
  where: readonly Condition[],
  mentioned: readonly CatalogTable[],
  graph: JoinGraph,
): Priced[] {
  const select = { from: key.table, terms: [plain(key)], where };
  return connect({ select, mentioned: [key.table, ...mentioned], counted: [], countsRows: false }, graph);
}

/** "Both a and b", of one column, means one row for each. */
function both({ select }: Draft, conditions: readonly Condition[], outline: Outline, graph: JoinGraph): Choice[] {
  const [a, b, ...more] = conditions;
  const [shown, ...others] = select.terms;
  if (!a || !b || more.length > 0 || !clash(a, b) || select.groupBy?.length) return [];
  const many = tablesTested(a).some((table) => !isToOne(graph, select.from, table));
  const [key, ...rest] = many
    ? keyOf(select.from)
    : others.length === 0 && shown?.kind === "field"
      ? [shown.field]
      : [];
  // "How many are from Chile and Peru" counts those from either.
  if (!key && !many && !outline.both && a.kind === "in")
    return [{ conditions: [{ kind: "any", of: [a, b] }], cost: 0.2 }];
  if (!key || rest.length > 0 || fieldsTested(a).includes(key)) return [];
  return keysWhere(key, [b], outline.entities, graph).map(({ select: query }) => ({
    conditions: [a, among(key, query)],
    distinct: !many,
    cost: outline.both ? 0.3 : 1,
  }));
}

/** "Not" denies a test of the row itself, or else that any related row exists. */
function negate({ select }: Draft, negation: NonNullable<Outline["negation"]>, graph: JoinGraph): Choice[] {
  const subject = negation.subject ?? select.from;
  const conditions = negation.filters.map(anyOf);
  const tables = [...negation.entities, ...conditions.flatMap(tablesTested)];
  const [only, ...more] = conditions;
  if (tables.every((table) => isToOne(graph, subject, table))) {
    if (!only || more.length > 0) return [];
    const [shown, ...others] = select.terms;
    if (negation.subject && !negation.entities.includes(subject))
      return [{ conditions: [{ kind: "not", of: only }], cost: 0.1 }];
    // In "the cities where no shop is open", the subject is the column shown.
    if (shown?.kind !== "field" || others.length > 0) return [];
    return keysWhere(shown.field, [only, { kind: "present", field: shown.field }], [], graph).map(
      ({ select: query }) => ({
        conditions: [{ kind: "not", of: among(shown.field, query) }],
        cost: 0.9,
        distinct: true,
      }),
    );
  }
  const [key, ...rest] = keyOf(subject);
  // In "authors with no books from Chile", a test of the author may or may not be part of what is denied.
  if (key === undefined || rest.length > 0 || conditions.flatMap(tablesTested).includes(subject)) return [];
  return keysWhere(key, conditions, negation.entities, graph).map(({ select: query, cost }) => ({
    conditions: [{ kind: "not", of: among(key, query) }],
    cost: cost / 2 + (negation.subject ? 0 : 0.7) + more.length * 0.5,
  }));
}
