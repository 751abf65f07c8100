import type { NativeQuery, Scalar } from "@weir/connectors";
import { invariant, type Json, type JsonObject } from "@weir/core";
import { type Expression, subjectOf } from "../plan/expression.ts";
import { constantOf, type Lookup, likeRegex } from "./lookup.ts";

const OPERATORS = { "<": "$lt", "<=": "$lte", ">": "$gt", ">=": "$gte" } as const;
const OBJECT_ID = /^[0-9a-f]{24}$/;

/** A MongoDB pipeline whose documents have the fields `c0`, `c1`... */
export function toPipeline({ table, columns, conditions, distinct, limit }: Lookup): NativeQuery {
  const fields = Object.fromEntries(columns.map(({ name }, index) => [`c${index}`, { $ifNull: [`$${name}`, null] }]));
  const pipeline: JsonObject[] = [
    ...(conditions.length > 0 ? [{ $match: { $and: conditions.map(match) } }] : []),
    ...(distinct ? [{ $group: { _id: fields } }, { $replaceWith: "$_id" }] : [{ $project: { _id: 0, ...fields } }]),
    ...(limit?.offset ? [{ $skip: limit.offset }] : []),
    ...(limit ? [limit.count > 0 ? { $limit: limit.count } : { $match: { $expr: false } }] : []),
  ];
  return { language: "mongodb", table: table.name, pipeline, ...(table.rowConditions && { bytewise: true }) };
}

/** An ObjectId is read as its hex text, so such a text stands for both. */
function stored(value: Scalar): Json[] {
  return typeof value === "string" && OBJECT_ID.test(value) ? [value, { $oid: value }] : [value];
}

function match(condition: Expression): JsonObject {
  const field = subjectOf(condition) as string;
  switch (condition.kind) {
    case "and":
    case "or":
      return { [`$${condition.kind}`]: condition.operands.map(match) };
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
      if (condition.operator === "=") return { [field]: { $in: stored(other) } };
      if (condition.operator === "<>") return { [field]: { $nin: [...stored(other), null] } };
      return { [field]: { [OPERATORS[condition.operator]]: other } };
    }
  }
}
