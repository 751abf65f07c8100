import { isJsonObject, isLongNumeral, type Json, type JsonObject } from "@weir/core";
import type { CatalogColumn } from "@weir/messages";

const COMPARISONS = new Set(["$eq", "$ne", "$lt", "$lte", "$gt", "$gte", "$in", "$nin", "$not"]);
const LOGICAL = new Set(["$and", "$or", "$nor"]);

/** A field's condition, with the numbers that `picks` chooses written as Decimal128. */
function withDecimals(condition: Json, picks: (value: Json) => boolean): Json {
  if (Array.isArray(condition)) return condition.map((item) => withDecimals(item, picks));
  if (!isJsonObject(condition)) return picks(condition) ? { $numberDecimal: String(condition) } : condition;
  const entries = Object.entries(condition).map(([key, part = null]) => [
    key,
    COMPARISONS.has(key) ? withDecimals(part, picks) : part,
  ]);
  return Object.fromEntries(entries);
}

const isFraction = (value: Json): boolean => typeof value === "number" && !Number.isInteger(value);

function exactCondition(field: string, condition: Json, { nativeType = "" }: CatalogColumn): JsonObject {
  const types = nativeType.split(" | ");
  const onOthers = withDecimals(condition, isLongNumeral);
  const onDecimals = withDecimals(condition, (value) => isFraction(value) || isLongNumeral(value));
  if (!types.includes("decimal") || JSON.stringify(onDecimals) === JSON.stringify(onOthers))
    return { [field]: onOthers };
  return {
    $or: [
      { $and: [{ [field]: { $type: "decimal" } }, { [field]: onDecimals }] },
      { $and: [{ [field]: { $not: { $type: "decimal" } } }, { [field]: onOthers }] },
    ],
  };
}

/**
 * A `$match` whose numbers mean what they say. MongoDB compares exact values, and the double 9.99 is not the Decimal128
 * 9.99, so each stored type is compared with a number of its own type. A long numeral becomes a number too.
 */
export function exactMatch(filter: JsonObject, columns: readonly CatalogColumn[]): JsonObject {
  const parts = Object.entries(filter).map(([key, part = null]): JsonObject => {
    if (LOGICAL.has(key) && Array.isArray(part))
      return { [key]: part.map((branch) => (isJsonObject(branch) ? exactMatch(branch, columns) : branch)) };
    const column = columns.find(({ name }) => name === key);
    return column?.type === "number" || column?.type === "integer"
      ? exactCondition(key, part, column)
      : { [key]: part };
  });
  return parts.length > 1 ? { $and: parts } : (parts[0] ?? {});
}
