import { asText } from "./clip.ts";
import { WeirError } from "./errors.ts";
import type { JsonObject } from "./json.ts";
import { columnsOf, isKeyColumn, type Table, type TableColumn } from "./table.ts";

const MAX_CHART_ROWS = 10_000;
const MAX_COLOURS = 20;
const TYPES = { number: "quantitative", time: "temporal", text: "nominal" } as const;

/** A table as Vega-Lite. The form of the chart follows from the kinds of its columns. */
export function chartOf(whole: Table, title?: string): JsonObject {
  if (whole.columns.length === 0) throw new WeirError("invalid_input", "A table with no columns cannot be drawn.");
  const table = { ...whole, rows: whole.rows.slice(0, MAX_CHART_ROWS) };
  const columns = columnsOf(table);
  const drawn = new Set<TableColumn>();
  const form = formOf(columns, (column, more) => {
    drawn.add(column);
    return { field: fieldOf(column), title: column.name, type: TYPES[column.kind], ...more };
  });
  const values = table.rows.map((row) =>
    Object.fromEntries(
      [...drawn].map((column) => {
        const value = row[column.at] ?? null;
        return [fieldOf(column), value !== null && typeof value === "object" ? asText(value) : value];
      }),
    ),
  );
  const isCut = whole.truncated || table.rows.length < whole.rows.length;
  const subtitle = isCut ? `The first ${table.rows.length} rows` : undefined;
  return {
    $schema: "https://vega.github.io/schema/vega-lite/v6.json",
    title: (title ?? subtitle) && { text: title ?? "", subtitle },
    data: { values },
    ...form,
  };
}

/** Vega reads dots and brackets in a field's name as a path, and two columns may share a name. */
const fieldOf = ({ at }: TableColumn): string => `column${at + 1}`;

/** A line over time, bars by category, points for two measures, a histogram for one, and counts for none. */
function formOf(
  columns: readonly TableColumn[],
  channel: (column: TableColumn, more?: JsonObject) => JsonObject,
): JsonObject {
  const [measure, second] = columns.filter((column) => column.kind === "number" && !isKeyColumn(column));
  const keys = columns.filter((column) => column.kind === "number" && isKeyColumn(column));
  const texts = columns.filter(({ kind }) => kind === "text");
  const time = columns.find(({ kind }) => kind === "time") ?? keys.find(({ name }) => /year$/i.test(name));
  const count = { aggregate: "count", type: "quantitative" };
  const amount = (): JsonObject => (measure ? channel(measure, { aggregate: "sum" }) : count);
  const colour = (column: TableColumn | undefined): JsonObject | undefined =>
    column && new Set(column.values).size <= MAX_COLOURS ? channel(column) : undefined;

  if (time) {
    // A date with no time is read as UTC, and must not slip to the day before where it is shown.
    const isMonthly = time.values.every((value) => String(value).length === "yyyy-mm".length);
    const dated = { scale: { type: "utc" }, ...(isMonthly && { axis: { format: "%b %Y", tickCount: "month" } }) };
    const x = channel(time, time.kind === "time" ? dated : { type: "ordinal" });
    return { mark: { type: "line", point: true }, encoding: { x, y: amount(), color: colour(texts[0]) } };
  }
  const category = texts[0] ?? (second ? undefined : keys[0]);
  if (category) {
    const y = channel(category, { type: "nominal", sort: "-x" });
    const hasParts = new Set(category.values).size < category.values.length;
    return { mark: "bar", encoding: { y, x: amount(), color: hasParts ? colour(texts[1]) : undefined } };
  }
  const first = measure as TableColumn;
  if (second) return { mark: "point", encoding: { x: channel(first), y: channel(second) } };
  if (first.values.length === 1) return { mark: "bar", encoding: { x: channel(first) } };
  return { mark: "bar", encoding: { x: channel(first, { bin: true }), y: count } };
}
