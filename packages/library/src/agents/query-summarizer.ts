import { type Agent, defineAgent } from "@weir/agent";
import { asText, clip, columnsOf, isKeyColumn, mean, sum, type Table, type TableColumn, TableSchema } from "@weir/core";
import { z } from "zod";
import type { AgentOptions } from "../member.ts";
import { promptOf } from "./prompted.ts";

const MAX_ROWS_SHOWN = 20;
const MAX_COLUMNS_SHOWN = 30;
const MAX_CELL_CHARS = 200;
const COMMONEST_SHOWN = 3;

/** A mean or a total of such figures would mislead. */
const ALREADY_AGGREGATED = /^(?:avg|average|mean|median|min|max)(?:[_\s(]|$)/i;

const NUMBER = new Intl.NumberFormat("en", {
  maximumFractionDigits: 2,
  maximumSignificantDigits: 4,
  roundingPriority: "morePrecision",
});
const counted = (count: number, noun: string): string => `${NUMBER.format(count)} ${noun}${count === 1 ? "" : "s"}`;
const cell = (value: unknown): string => clip(asText(value), MAX_CELL_CHARS);

export interface QuerySummarizerOptions extends Partial<AgentOptions> {
  readonly instructions?: string;
}

/** Gives the `summary` of a `table`: figures worked out from all its rows, which a chat model puts into words if there is one. */
export function querySummarizer(definition: QuerySummarizerOptions = {}): Agent {
  const { name = "query-summarizer", instructions, ...options } = definition;
  return defineAgent({
    description: "Summarizes the rows that a query gave",
    listen: { table: { include: ["rows"] } },
    ...options,
    name,
    properties: {
      instructions:
        instructions ?? "Say in a few plain sentences what this result shows, and answer the question if there is one.",
      ...options.properties,
    },
    inputs: { table: TableSchema, question: z.string().optional() },
    outputs: { summary: z.string() },
    async process({ table, question = table.title }, ctx) {
      const figures = figuresOf(table);
      if (ctx.model.names.length === 0 || table.rows.length === 0) return { summary: figures };
      const columns = table.columns.slice(0, MAX_COLUMNS_SHOWN);
      const firstRows = table.rows.slice(0, MAX_ROWS_SHOWN).map((row) => row.slice(0, MAX_COLUMNS_SHOWN).map(cell));
      const addition = "The figures cover every row. Use no number that you are not shown.";
      const messages = promptOf(ctx, addition, { question, figures, columns, firstRows });
      return { summary: (await ctx.model.chat({ messages, temperature: 0 })).text.trim() };
    },
  });
}

function figuresOf(table: Table): string {
  const { rows, truncated } = table;
  if (rows.length === 0) return "There are no rows.";
  const columns = columnsOf({ ...table, columns: table.columns.slice(0, MAX_COLUMNS_SHOWN) });
  const lines = columns.map((column) => {
    const [only] = column.values;
    if (rows.length === 1)
      return `${column.name}: ${typeof only === "number" && !isKeyColumn(column) ? NUMBER.format(only) : cell(only)}.`;
    const missing = rows.length - column.values.length;
    return `${column.name}: ${describe(column, table, columns)}${missing > 0 ? `; ${NUMBER.format(missing)} missing` : ""}.`;
  });
  const unshown = table.columns.length - columns.length;
  const head = `${counted(rows.length, "row")}${truncated ? ", which are only the first of the result" : ""}.`;
  if (rows.length === 1 && columns.length === 1 && !truncated) return lines.join("");
  const more = unshown > 0 ? [`and ${counted(unshown, "more column")}.`] : [];
  return [head, ...[...lines, ...more].map((line) => `- ${line}`)].join("\n");
}

function describe(column: TableColumn, { rows }: Table, columns: readonly TableColumn[]): string {
  if (column.kind === "text") return describeTexts(column);
  if (column.kind === "time") {
    const times = column.values.toSorted();
    return `from ${times[0]} to ${times.at(-1)}`;
  }
  const values = column.values as readonly number[];
  const [least, most] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  if (isKeyColumn(column)) return `from ${least} to ${most}`;
  const label = columns.find((other) => other.kind !== "number" || isKeyColumn(other));
  const withLabel = (value: number): string =>
    NUMBER.format(value) + (label ? ` (${cell(rows.find((row) => row[column.at] === value)?.[label.at])})` : "");
  const range = `from ${withLabel(least)} to ${withLabel(most)}`;
  if (ALREADY_AGGREGATED.test(column.name)) return range;
  return `${range}, mean ${NUMBER.format(mean(values))}, total ${NUMBER.format(sum(values))}`;
}

function describeTexts({ values }: TableColumn): string {
  if (values.length === 0) return "no values";
  const counts = new Map<string, number>();
  for (const text of values.map(asText)) counts.set(text, (counts.get(text) ?? 0) + 1);
  const commonest = [...counts].sort(([, a], [, b]) => b - a).slice(0, COMMONEST_SHOWN);
  const listed = commonest.map(([text, count]) => cell(text) + (counts.size < values.length ? ` (${count})` : ""));
  return `${counted(counts.size, "distinct value")}, ${counts.size < values.length ? "most often" : "such as"} ${listed.join(", ")}`;
}
