import type { Condition } from "../query/query-tree.ts";
import type { Measure } from "./clause.ts";
import { DOUBT } from "./doubts.ts";
import { isToOne, type JoinGraph } from "./join-graph.ts";
import type { Outline } from "./outline.ts";

export interface Ordering {
  readonly keys: readonly { readonly key: Measure; readonly descending: boolean }[];
  readonly where: readonly Condition[];
  readonly limit?: number;
  readonly cost: number;
}

/** The order and limit that the question asks for. Undefined where it asks for two. */
export function orderingOf(
  { ranks, sorts, top, filters }: Outline,
  shown: readonly Measure[],
  graph: JoinGraph,
): Ordering | undefined {
  const [extreme, ...others] = ranks.flatMap(({ clause, subject }) =>
    clause.kind === "extreme" ? [{ ...clause, subject }] : [],
  );
  if (extreme) {
    const { measure, high, count } = extreme;
    if (others.length > 0 || sorts.length > 0) return undefined;
    const ranked = measure.kind === "field" ? measure.field.table : extreme.subject;
    // "The players of the best team" are several rows, which a limit would cut short.
    const several = shown.some((each) => each.kind === "field" && ranked && !isToOne(graph, ranked, each.field.table));
    if (several && measure.kind === "field" && count === null && filters.length === 0) {
      const { field } = measure;
      const query = { from: field.table, terms: [{ kind: "aggregate", fn: high ? "max" : "min", field }] } as const;
      return {
        keys: [],
        where: [{ kind: "compare-query", field, op: "=", query }],
        cost: DOUBT.severalAtExtreme.byValue,
      };
    }
    return {
      keys: [{ key: measure, descending: high }],
      where: known(measure),
      limit: count ?? top ?? 1,
      cost: several ? DOUBT.severalAtExtreme.byLimit : 0,
    };
  }
  const [first] = shown;
  if (first === undefined || (top !== undefined && sorts.length === 0)) return undefined;
  const keys = sorts.map(({ key, descending }) => ({ key: key ?? first, descending: descending ?? top !== undefined }));
  const guessed = sorts.filter(({ key }) => key === undefined).length;
  const where = top === undefined ? [] : keys.slice(0, 1).flatMap(({ key }) => known(key));
  return { keys, where, limit: top, cost: guessed * DOUBT.sortKey[shown.length > 1 ? "first" : "only"] };
}

/** Engines disagree on where nulls sort, and an unknown value is neither the highest nor the lowest. */
function known(measure: Measure): Condition[] {
  return measure.kind === "field" ? [{ kind: "present", field: measure.field }] : [];
}
