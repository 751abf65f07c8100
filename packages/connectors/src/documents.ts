import { isJsonObject, type Json, type JsonObject, valueAt } from "@weir/core";
import type { CatalogColumn, CatalogTable } from "@weir/messages";
import { commonType, typeOfValue } from "./column-type.ts";
import type { Rows, Scalar } from "./connector.ts";

/** Objects below this depth stay whole, as JSON. */
export const MAX_FIELD_DEPTH = 4;
/** An object with more keys than this is a map of data, not a set of fields, and stays whole. */
export const MAX_OBJECT_FIELDS = 200;
export const MAX_COLUMNS = 5000;

/** A document's values by their paths: `{ a: { b: 1 } }` gives `a.b`. Arrays stay whole. */
export function flatten(document: JsonObject): Map<string, Json> {
  const fields = new Map<string, Json>();
  const walk = (object: JsonObject, prefix: string, depth: number): void => {
    for (const [key, value = null] of Object.entries(object)) {
      const opens = isJsonObject(value) && depth < MAX_FIELD_DEPTH && Object.keys(value).length <= MAX_OBJECT_FIELDS;
      if (opens) walk(value, `${prefix}${key}.`, depth + 1);
      else fields.set(prefix + key, value);
    }
  };
  walk(document, "", 1);
  return fields;
}

/** The columns that these documents have between them, in the order in which they first appear. */
export function inferColumns(documents: readonly JsonObject[]): CatalogColumn[] {
  const { columns, rows } = documentRows({ rows: documents, truncated: false });
  return columns.map((name, at) => ({ name, type: commonType(rows.map((row) => typeOfValue(row[at]))) }));
}

/** Documents as a table: of the named columns, or else of all their fields. */
export function documentRows(
  result: { readonly rows: readonly JsonObject[]; readonly truncated: boolean },
  wanted?: readonly string[],
): Rows {
  const flat = result.rows.map(flatten);
  const columns = wanted ? [...wanted] : leafNames(flat);
  // A named column may be an object in some documents, which is then given whole.
  const whole = (at: number, name: string): Json | undefined => wanted && valueAt(result.rows[at], name.split("."));
  const rows = flat.map((fields, at) => columns.map((name) => fields.get(name) ?? whole(at, name) ?? null));
  return { columns, rows, truncated: result.truncated };
}

/** Tests that each of these columns holds one of its values. A hash holds 7 as text, so values are compared as text. */
export function matchesAll(where: Readonly<Record<string, readonly Scalar[]>>): (document: JsonObject) => boolean {
  const conditions = Object.entries(where).map(
    ([name, values]) => [name, new Set(values.filter((value) => value !== null).map(String))] as const,
  );
  return (document) => {
    const fields = flatten(document);
    return conditions.every(([name, texts]) => {
      const value = fields.get(name) ?? null;
      return typeof value !== "object" && texts.has(String(value));
    });
  };
}

function leafNames(documents: readonly ReadonlyMap<string, Json>[]): string[] {
  const filled = new Map<string, boolean>();
  for (const fields of documents) {
    for (const [name, value] of fields) filled.set(name, filled.get(name) === true || value !== null);
  }
  const names = [...filled.keys()];
  return names.filter((name) => filled.get(name) || !hasFieldsBelow(name, names));
}

/** A field that is null in some documents and an object in the others is no column of its own. */
export function hasFieldsBelow(name: string, names: readonly string[]): boolean {
  return names.some((other) => other.startsWith(`${name}.`));
}

/** A table with no keys or indices by default. */
export function plainTable(table: Pick<CatalogTable, "name" | "columns"> & Partial<CatalogTable>): CatalogTable {
  return { kind: "table", primaryKey: [], foreignKeys: [], indices: [], ...table };
}
