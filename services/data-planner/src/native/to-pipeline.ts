import type { NativeQuery, Scalar } from "@weir/connectors";
import { invariant, type Json, type JsonObject } from "@weir/core";
import type { CatalogTable } from "@weir/messages";
import { type Expression, subjectOf } from "../plan/expression.ts";
import { constantOf, type Lookup, likeRegex } from "./lookup.ts";

const OPERATORS = { "<": "$lt", "<=": "$lte", ">": "$gt", ">=": "$gte" } as const;
const OBJECT_ID = /^[0-9a-f]{24}$/;

/** A MongoDB pipeline whose documents have the fields `c0`, `c1`... */
export function toPipeline({ table, columns, conditions, distinct, limit, measures }: Lookup): NativeQuery {
  const fields = Object.fromEntries(columns.map(({ name }, index) => [`c${index}`, { $ifNull: [`$${name}`, null] }]));
  const shown = distinct
    ? [{ $group: { _id: fields } }, { $replaceWith: "$_id" }]
    : [{ $project: { _id: 0, ...fields } }];
  const pipeline: JsonObject[] = [
    ...(conditions.length > 0 ? [{ $match: { $and: conditions.map((condition) => match(condition, table)) } }] : []),
    ...(measures ? groupStages(fields, measures) : shown),
    ...(limit?.offset ? [{ $skip: limit.offset }] : []),
    ...(limit ? [limit.count > 0 ? { $limit: limit.count } : { $match: { $expr: false } }] : []),
  ];
  return { language: "mongodb", table: table.name, pipeline, ...(table.rowConditions && { bytewise: true }) };
}

/** As in SQL, a sum of no values is null, and with nothing to group by there is one row even for no documents. */
function groupStages(keys: JsonObject, measures: NonNullable<Lookup["measures"]>): JsonObject[] {
  const width = Object.keys(keys).length;
  const accumulators = measures.flatMap(({ measure, column }, at) => [
    [`n${at}`, { $sum: column ? { $cond: [{ $gt: [`$${column.name}`, null] }, 1, 0] } : 1 }],
    ...(measure === "count" ? [] : [[`v${at}`, { [`$${measure}`]: `$${column?.name}` }]]),
  ]);
  const group = { $group: { _id: keys, ...Object.fromEntries(accumulators) } };
  const results = measures.map(({ measure }, at) => {
    const value = measure === "avg" ? { $toDouble: `$v${at}` } : `$v${at}`;
    return [`c${width + at}`, measure === "count" ? { $ifNull: [`$n${at}`, 0] } : { $cond: [`$n${at}`, value, null] }];
  });
  const own = Object.keys(keys).map((key) => [key, `$_id.${key}`]);
  return [
    ...(width > 0 ? [group] : [{ $facet: { all: [group] } }, { $replaceWith: { $mergeObjects: "$all" } }]),
    { $project: { _id: 0, ...Object.fromEntries([...own, ...results]) } },
  ];
}

/**
 * The stored values that may equal this one. Weir reads an ObjectId as hex text, so such a text matches both the string
 * and the ObjectId.
 */
function stored(value: Scalar): Json[] {
  return typeof value === "string" && OBJECT_ID.test(value) ? [value, { $oid: value }] : [value];
}

function match(condition: Expression, table: CatalogTable): JsonObject {
  const field = subjectOf(condition) as string;
  switch (condition.kind) {
    case "and":
    case "or":
      return { [`$${condition.kind}`]: condition.operands.map((operand) => match(operand, table)) };
    case "in":
      return { [field]: { $in: condition.values.flatMap(stored) } };
    case "isNull":
      return { [field]: null };
    case "spelled": {
      const pattern = condition.spellings.map((spelling) => likeRegex([spelling])).join("|");
      return { [field]: { $regularExpression: { pattern, options: "i" } } };
    }
    case "like": {
      const pattern = { pattern: likeRegex(condition.pieces), options: condition.ignoreCase ? "is" : "s" };
      return { [field]: { $regularExpression: pattern } };
    }
    default: {
      const other = constantOf(condition.operands[1]);
      invariant(condition.kind === "compare" && other !== undefined, `MongoDB can match ${condition.kind}`);
      const isTime = table.columns.some(({ name, type }) => name === field && type === "timestamp");
      const values = isTime ? [{ $date: `${other}Z` }] : stored(other);
      if (condition.operator === "=") return { [field]: { $in: values } };
      if (condition.operator === "<>") return { [field]: { $nin: [...values, null] } };
      return { [field]: { [OPERATORS[condition.operator]]: values[0] ?? null } };
    }
  }
}
