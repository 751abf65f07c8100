import type { Scalar } from "@weir/connectors";
import type { Json, JsonObject } from "@weir/core";
import {
  type Aggregate,
  type Condition,
  fieldsTested,
  headingOf,
  isTemporal,
  type Select,
  type Term,
} from "./query-tree.ts";

const OPERATORS = { "=": "$eq", "<": "$lt", "<=": "$lte", ">": "$gt", ">=": "$gte" } as const;

/** A MongoDB pipeline for a query over one collection, with no subquery. */
export function printPipeline(select: Select): JsonObject[] {
  const { where = [], having = [], orderBy = [], terms } = select;
  const path = (term: Term): string => term.field?.column.name ?? "";
  const stages: JsonObject[] = where.length > 0 ? [{ $match: all(where, path) }] : [];

  const tested = having.flatMap((condition) => termsCompared(condition));
  const aggregates = [...terms, ...tested, ...orderBy.map(({ term }) => term)].filter((t) => t.kind === "aggregate");
  const keys = select.groupBy ?? (select.distinct ? terms.flatMap(({ field }) => field ?? []) : []);
  const grouped = aggregates.length > 0 || keys.length > 0;
  const slot = (term: Term): string => {
    if (!grouped) return path(term);
    return term.kind === "field" ? `_id.k${keys.indexOf(term.field)}` : `a${aggregates.indexOf(term)}`;
  };

  if (grouped) {
    const _id = Object.fromEntries(keys.map(({ column }, index) => [`k${index}`, `$${column.name}`]));
    const $group = { _id, ...Object.fromEntries(aggregates.map((term) => [slot(term), accumulator(term)])) };
    stages.push(...(keys.length > 0 ? [{ $group }] : wholeGroup($group)));
    const counts = aggregates.filter(({ fn }) => fn === "count").map((term) => [slot(term), tally(term, slot(term))]);
    if (counts.length > 0) stages.push({ $set: Object.fromEntries(counts) });
  }
  if (having.length > 0) stages.push({ $match: all(having, slot) });
  if (orderBy.length > 0) {
    stages.push({
      $sort: Object.fromEntries(orderBy.map(({ term, descending }) => [slot(term), descending ? -1 : 1])),
    });
  }
  if (select.limit !== undefined) stages.push({ $limit: select.limit });
  const outputs = terms.map((term) => [headingOf(term).replaceAll(".", "_"), { $ifNull: [`$${slot(term)}`, null] }]);
  return [...stages, { $project: { _id: 0, ...Object.fromEntries(outputs) } }];
}

/** `$group` gives no row where nothing matched, and a count must then be one row that says 0. */
function wholeGroup($group: JsonObject): JsonObject[] {
  return [{ $facet: { rows: [{ $group }] } }, { $replaceWith: { $ifNull: [{ $first: "$rows" }, {}] } }];
}

function accumulator({ fn, field, distinct }: Aggregate): JsonObject {
  if (!field) return { $sum: 1 };
  const value = `$${field.column.name}`;
  if (fn !== "count") return { [`$${fn}`]: value };
  return distinct ? { $addToSet: value } : { $sum: { $cond: [{ $gt: [value, null] }, 1, 0] } };
}

function tally({ distinct }: Aggregate, slot: string): JsonObject {
  return distinct
    ? { $size: { $setDifference: [{ $ifNull: [`$${slot}`, []] }, [null]] } }
    : { $ifNull: [`$${slot}`, 0] };
}

function termsCompared(condition: Condition): Term[] {
  if (condition.kind === "not") return termsCompared(condition.of);
  if ("of" in condition) return condition.of.flatMap(termsCompared);
  return condition.kind === "compare" ? [condition.term] : [];
}

function all(conditions: readonly Condition[], slot: (term: Term) => string): JsonObject {
  const tests = conditions.map((condition) => match(condition, slot));
  return tests.length === 1 ? (tests[0] as JsonObject) : { $and: tests };
}

function match(condition: Condition, slot: (term: Term) => string): JsonObject {
  switch (condition.kind) {
    case "compare":
      return { [slot(condition.term)]: { [OPERATORS[condition.op]]: literal(condition.term, condition.value) } };
    case "in":
      return { [condition.field.column.name]: { $in: condition.values } };
    case "spelled":
      return { [condition.field.column.name]: pattern(`^(?:${condition.texts.map(escapePattern).join("|")})$`) };
    case "like": {
      const [start, end] = [condition.at === "start" ? "^" : "", condition.at === "end" ? "$" : ""];
      return { [condition.field.column.name]: pattern(start + escapePattern(condition.text) + end) };
    }
    case "present":
      return { [condition.field.column.name]: { $ne: null } };
    case "all":
      return all(condition.of, slot);
    case "any":
      return { $or: condition.of.map((part) => match(part, slot)) };
    case "not": {
      // As in SQL, a missing value neither passes a test nor fails it.
      const tested = condition.of.kind === "present" ? [] : fieldsTested(condition.of);
      return { $nor: [match(condition.of, slot), ...tested.map(({ column }) => ({ [column.name]: null }))] };
    }
    case "compare-query":
    case "defined":
      throw new RangeError(`A pipeline cannot hold a condition of the kind ${condition.kind}`);
  }
}

function literal({ field }: Term, value: Scalar): Json {
  return field && isTemporal(field) && typeof value === "string" ? { $date: new Date(value).toISOString() } : value;
}

const pattern = ($regex: string): JsonObject => ({ $regex, $options: "i" });

const escapePattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
