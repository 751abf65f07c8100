import { ownValue } from "@weir/core";
import type { CatalogColumn, ColumnType } from "@weir/messages";
import type { Document } from "mongodb";
import { commonType } from "../column-type.ts";
import { hasFieldsBelow, MAX_COLUMNS, MAX_FIELD_DEPTH, MAX_OBJECT_FIELDS } from "../documents.ts";

const INSPECTED_DOCUMENTS = 5000;
const TYPES: Readonly<Record<string, ColumnType>> = {
  int: "integer",
  long: "integer",
  double: "number",
  decimal: "number",
  bool: "boolean",
  date: "timestamp",
  binData: "binary",
  array: "array",
  object: "json",
};

export interface FieldShape {
  readonly _id: string;
  readonly types: string[];
}

/** An expression that lists `{ path, type }` for each field of an object, and of the objects in it. */
function fieldsOf(object: string, prefix: unknown[], depth: number): Document {
  const field = `$$field${depth}`;
  const leaf = [{ path: { $concat: [...prefix, `${field}.k`] }, type: { $type: `${field}.v` } }];
  const isSmall = { $lte: [{ $size: { $objectToArray: `${field}.v` } }, MAX_OBJECT_FIELDS] };
  const opens = { $cond: [{ $eq: [{ $type: `${field}.v` }, "object"] }, isSmall, false] };
  const each =
    depth < MAX_FIELD_DEPTH
      ? { $cond: [opens, fieldsOf(`${field}.v`, [...prefix, `${field}.k`, "."], depth + 1), leaf] }
      : leaf;
  const lists = { $map: { input: { $objectToArray: object }, as: `field${depth}`, in: each } };
  return { $reduce: { input: lists, initialValue: [], in: { $concatArrays: ["$$value", "$$this"] } } };
}

/** Gives the fields of the oldest or the newest documents. It runs in the server, so no value leaves it. */
export function shapePipeline(order: 1 | -1): Document[] {
  return [
    { $sort: { _id: order } },
    { $limit: INSPECTED_DOCUMENTS },
    { $project: { field: fieldsOf("$$ROOT", [], 1) } },
    { $unwind: { path: "$field", includeArrayIndex: "position" } },
    { $group: { _id: "$field.path", types: { $addToSet: "$field.type" }, position: { $min: "$position" } } },
    { $sort: { position: 1, _id: 1 } },
    { $limit: MAX_COLUMNS },
  ];
}

export function columnsOf(shapes: readonly FieldShape[]): CatalogColumn[] {
  const typesByPath = new Map<string, string[]>();
  for (const { _id: path, types } of shapes) {
    typesByPath.set(
      path,
      [...new Set([...(typesByPath.get(path) ?? []), ...types.filter((type) => type !== "null")])].sort(),
    );
  }
  const paths = [...typesByPath.keys()];
  return [...typesByPath]
    .filter(([path, types]) => types.length > 0 || !hasFieldsBelow(path, paths))
    .map(([name, types]) => ({
      name,
      type: commonType(types.map((type) => ownValue(TYPES, type) ?? "text")),
      nativeType: types.join(" | ") || "null",
    }));
}
