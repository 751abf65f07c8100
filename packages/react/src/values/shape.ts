import { isJsonObject, type Json, type JsonObject, type Table } from "@weir/core";

export type Shape =
  | { readonly kind: "text"; readonly text: string }
  | { readonly kind: "table"; readonly table: Table }
  | { readonly kind: "chart"; readonly spec: JsonObject }
  | { readonly kind: "json" };

const MAX_COLUMNS = 50;

/** How a value is best shown. It goes by the value alone, so an agent needs to know nothing of the console. */
export function shapeOf(value: Json | undefined): Shape {
  if (typeof value === "string") return { kind: "text", text: value };
  if (Array.isArray(value)) return recordsAsTable(value) ?? { kind: "json" };
  if (!isJsonObject(value)) return { kind: "json" };
  const { $schema, columns, rows, truncated } = value;
  const title = typeof value.title === "string" ? value.title : undefined;
  if (typeof $schema === "string" && $schema.includes("vega-lite")) return { kind: "chart", spec: value };
  const hasColumns = Array.isArray(columns) && columns.every((name) => typeof name === "string");
  if (hasColumns && Array.isArray(rows) && rows.every(Array.isArray))
    return { kind: "table", table: { columns, rows, title, truncated: truncated === true } };
  return { kind: "json" };
}

function recordsAsTable(items: readonly Json[]): Shape | undefined {
  if (items.length < 2 || !items.every(isJsonObject)) return undefined;
  const columns = [...new Set(items.flatMap(Object.keys))];
  const isFlat = items.every((item) => !Object.values(item).some(isJsonObject));
  if (!isFlat || columns.length === 0 || columns.length > MAX_COLUMNS) return undefined;
  const rows = items.map((item) => columns.map((name) => (Object.hasOwn(item, name) ? (item[name] ?? null) : null)));
  return { kind: "table", table: { columns, rows } };
}
