import { type Condition, type Field, fieldsOf, plain, type Term } from "../query/query-tree.ts";
import { type Measure, tableMeasured, tablesTested } from "./clause.ts";
import type { Draft, Priced } from "./connect.ts";
import { isToOne, type JoinGraph } from "./join-graph.ts";
import { keyOf, labelsOf } from "./nouns.ts";
import type { Outline, Output } from "./outline.ts";
import { restrict } from "./restrict.ts";

/** The queries that an outline may mean, each with the doubt that remains. None where its parts do not fit together. */
export function assemble(outline: Outline, graph: JoinGraph): Priced[] {
  const shown = outputsOf(outline);
  const grouping = groupingOf(outline, shown.measures);
  const order = grouping && orderOf(outline, grouping.measures, graph);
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
    if (output.kind === "entity")
      cost += (labels.length === 1 ? 0.3 : labels.length > 1 ? 0.4 : 0.5) + (outputs.length > 1 ? 0.4 : 0);
    return (labels.length > 0 ? labels : table ? fieldsOf(table) : []).map(plain);
  };
  const measures = outputs.flatMap(expand);
  const same = (a: Measure, b: Measure): boolean =>
    a.kind === b.kind && Object.entries(a).every(([key, value]) => Reflect.get(b, key) === value);
  return { measures: measures.filter((a, index) => measures.findIndex((b) => same(a, b)) === index), cost };
}

const isGrouped = (measure?: Measure): boolean => measure !== undefined && measure.kind !== "field";

function groupingOf(
  outline: Outline,
  shown: readonly Measure[],
): { measures: Measure[]; groupBy: Field[]; cost: number } | undefined {
  const fields = shown.flatMap((measure) => (measure.kind === "field" ? [measure.field] : []));
  const ranks = outline.ranks.filter(({ clause }) => isGrouped(clause.measure));
  const aggregated = shown.some(isGrouped);
  const eachFields = [...new Set(outline.each.filter((each) => "column" in each))];
  const unshown = eachFields.filter((field) => !fields.includes(field));
  if (!aggregated && ranks.length === 0 && !outline.sorts.some(({ key }) => isGrouped(key))) {
    // "The best of each" needs a ranking within groups, which the query tree cannot say.
    if (outline.each.length > 0 && outline.ranks.length > 0) return undefined;
    return { measures: [...shown, ...unshown.map(plain)], groupBy: [], cost: unshown.length };
  }
  if (outline.ranks.length > ranks.length) return undefined;

  const measured = [
    ...shown,
    ...ranks.map(({ clause }) => clause.measure),
    ...outline.sorts.flatMap(({ key }) => key ?? []),
  ];
  const counted = new Set(measured.filter(isGrouped).map(tableMeasured));
  // Namesakes are not one group.
  const labelled = outline.entities.filter((table) => labelsOf(table).some((label) => fields.includes(label)));
  const subjects = [
    ...outline.each.filter((each) => "columns" in each),
    ...ranks.flatMap(({ subject }) => subject ?? []),
  ];
  // In "the country with the most customers" the groups are the values shown; with "the artist", they are its rows.
  const tables = [...new Set([...subjects, ...labelled])].filter((table) => !counted.has(table));
  const keys = tables.flatMap((table) =>
    table.primaryKey.length > 0 ? keyOf(table) : fields.filter((field) => field.table === table),
  );
  const unnamed = tables.filter((table) => !fields.some((field) => field.table === table));
  const added = [
    ...unshown,
    ...(fields.length > 0
      ? []
      : unnamed.flatMap((table) => (labelsOf(table).length > 0 ? labelsOf(table) : keyOf(table)))),
  ];
  const groupBy = [...new Set([...keys, ...eachFields, ...fields, ...added])];
  const filtersGroups = ranks.length > 0 && outline.each.length === 0 && fields.length === 0;
  if (filtersGroups || (groupBy.length === 0 && outline.each.length + ranks.length > 0)) return undefined;

  const unasked = aggregated && fields.length > 0 && outline.each.length + ranks.length === 0;
  const unsure = ranks.length > 0 && outline.each.length > 0;
  const ownRows =
    subjects.some((table) => counted.has(table)) &&
    eachFields.length === 0 &&
    !ranks.every(({ clause }) => clause.measure.kind === "tally");
  const cost =
    (unasked ? (tables.length > 0 ? 0.3 : 0.7) : 0) + (unsure ? 1 : 0) + (ownRows ? 0.7 : 0) + unnamed.length * 0.7;
  return {
    measures: outline.eachFirst ? [...added.map(plain), ...shown] : [...shown, ...added.map(plain)],
    groupBy,
    cost,
  };
}

interface Order {
  readonly keys: readonly { readonly key: Measure; readonly descending: boolean }[];
  readonly where: readonly Condition[];
  readonly limit?: number;
  readonly cost: number;
}

function orderOf(
  { ranks, sorts, top, filters }: Outline,
  shown: readonly Measure[],
  graph: JoinGraph,
): Order | undefined {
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
      return { keys: [], where: [{ kind: "compare-query", field, op: "=", query }], cost: 0.5 };
    }
    // Engines disagree on where nulls sort, and an unknown value is neither the highest nor the lowest.
    const where: Condition[] = measure.kind === "field" ? [{ kind: "present", field: measure.field }] : [];
    return { keys: [{ key: measure, descending: high }], where, limit: count ?? top ?? 1, cost: several ? 1.5 : 0 };
  }
  const [first] = shown;
  if (first === undefined || (top !== undefined && sorts.length === 0)) return undefined;
  const keys = sorts.map(({ key, descending }) => ({ key: key ?? first, descending: descending ?? top !== undefined }));
  const guessed = sorts.filter(({ key }) => key === undefined).length;
  return { keys, where: [], limit: top, cost: guessed * (shown.length > 1 ? 0.9 : 0.1) };
}

/** The price of reading a column in another table than the wording points to, where a row has one row there or many. */
const ATTACHMENT_COSTS = {
  owned: { one: 0.4, many: 0.9 },
  nearby: { one: 0.2, many: 0.2 },
  name: { one: 0, many: 0.2 },
} as const;

function attachmentCost({ attachments }: Outline, graph: JoinGraph): number {
  return attachments
    .filter(({ said, read }) => said !== read)
    .reduce((sum, { said, read, tie }) => sum + ATTACHMENT_COSTS[tie][isToOne(graph, said, read) ? "one" : "many"], 0);
}
