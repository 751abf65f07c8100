import { fieldsOf, plain, type Term } from "../query/query-tree.ts";
import { type Measure, tableMeasured, tablesTested } from "./clause.ts";
import type { Draft, Priced } from "./connect.ts";
import { DOUBT } from "./doubts.ts";
import { groupingOf } from "./grouping.ts";
import { isToOne, type JoinGraph } from "./join-graph.ts";
import { labelsOf } from "./nouns.ts";
import { orderingOf } from "./ordering.ts";
import type { Outline, Output } from "./outline.ts";
import { restrict } from "./restrict.ts";

/** The queries that an outline may mean, each with the doubt that remains. None where its parts do not fit together. */
export function assemble(outline: Outline, graph: JoinGraph): Priced[] {
  const shown = outputsOf(outline);
  const grouping = groupingOf(outline, shown.measures);
  const order = grouping && orderingOf(outline, grouping.measures, graph);
  if (!grouping || !order) return [];

  const { measures, groupBy } = grouping;
  const thresholds = outline.ranks.flatMap(({ clause }) => (clause.kind === "threshold" ? [clause] : []));
  const all = [...measures, ...thresholds.map(({ measure }) => measure), ...order.keys.map(({ key }) => key)];
  const tallied = new Set(all.flatMap((measure) => (measure.kind === "tally" ? (measure.table ?? []) : [])));
  const root =
    all.map(tableMeasured).find(Boolean) ??
    outline.entities[0] ??
    outline.filters.flat().flatMap(({ condition }) => tablesTested(condition))[0];
  if (root === undefined || measures.length === 0 || tallied.size > 1) return [];

  const summed = all.flatMap((m) =>
    m.kind === "aggregate" && (m.fn === "sum" || m.fn === "avg") ? (m.field?.table ?? []) : [],
  );
  const draft: Draft = {
    select: {
      from: root,
      terms: measures.map(termOf),
      distinct:
        (outline.distinct || listsValues(outline)) &&
        groupBy.length === 0 &&
        measures.every(({ kind }) => kind === "field"),
      where: order.where,
      groupBy,
      having: thresholds.map(({ measure, op, value }) => ({ kind: "compare", term: termOf(measure), op, value })),
      orderBy: order.keys.map(({ key, descending }) => ({ term: termOf(key), descending })),
      limit: order.limit,
    },
    counted: [...tallied, ...summed],
    mentioned: [...outline.entities, ...tallied],
    countsRows: all.some((measure) => measure.kind === "tally"),
  };
  const cost = outline.cost + shown.cost + grouping.cost + order.cost + attachmentCost(outline, graph);
  return restrict(draft, outline, graph).map((priced) => ({ ...priced, cost: priced.cost + cost }));
}

/** "Show all majors" asks for a column's values, where "the majors of students" asks for one of each row. */
function listsValues({ attachments, outputs, filters, sorts, ranks }: Outline): boolean {
  const owned = attachments.some(({ tie }) => tie === "owned");
  return (
    !owned &&
    outputs.length === 1 &&
    outputs[0]?.kind === "field" &&
    [filters, sorts, ranks].every((parts) => parts.length === 0)
  );
}

function termOf(measure: Measure): Term {
  return measure.kind === "tally" ? { kind: "aggregate", fn: "count" } : measure;
}

function outputsOf({ outputs, entities }: Outline): { measures: Measure[]; cost: number } {
  let cost = 0;
  const expand = (output: Output): Measure[] => {
    if (output.kind !== "entity" && output.kind !== "everything") return [output];
    const table = output.kind === "entity" ? output.table : entities[0];
    const labels = output.kind === "entity" ? labelsOf(output.table) : [];
    const shownBy = labels.length === 0 ? "allColumns" : labels.length === 1 ? "oneLabel" : "fullName";
    if (output.kind === "entity") cost += DOUBT.shownBy[shownBy] + (outputs.length > 1 ? DOUBT.thingsAmongColumns : 0);
    return (labels.length > 0 ? labels : table ? fieldsOf(table) : []).map(plain);
  };
  const measures = outputs.flatMap(expand);
  const same = (a: Measure, b: Measure): boolean =>
    a.kind === b.kind && Object.entries(a).every(([key, value]) => Reflect.get(b, key) === value);
  return { measures: measures.filter((a, index) => measures.findIndex((b) => same(a, b)) === index), cost };
}

function attachmentCost({ attachments }: Outline, graph: JoinGraph): number {
  return attachments
    .filter(({ said, read }) => said !== read)
    .reduce((sum, { said, read, tie }) => sum + DOUBT.attachment[tie][isToOne(graph, said, read) ? "one" : "many"], 0);
}
