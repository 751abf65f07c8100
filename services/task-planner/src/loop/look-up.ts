import type { Context } from "@weir/agent";
import { type Citation, type Json, type Table, WeirError } from "@weir/core";
import { agentSearch, dataQuery, describeTable, tableName } from "@weir/messages";
import { describeAgent } from "../context/describe-catalog.ts";
import { labelAsRead } from "../context/select-context.ts";
import type { TurnContext } from "../context/turn-context.ts";

const PASSAGES_PER_SEARCH = 6;
const ENTRIES_PER_SEARCH = 8;
const PASSAGE_COLUMNS = ["file", "heading", "page", "text"];

/** The passages of all registered documents that best match a text, the best first. */
export async function searchDocuments(
  text: string,
  { documents }: TurnContext,
  ctx: Context,
  name: string,
): Promise<Table> {
  if (documents.length === 0) throw new WeirError("not_found", "No documents are registered.");
  const found = await Promise.all(
    documents.map(async (entry, index) => {
      const steps = [
        { sql: `SELECT * FROM ${tableName(entry)}` },
        { retrieve: text, on: ["heading", "text"], count: PASSAGES_PER_SEARCH },
      ];
      const { columns, rows } = await ctx.request(dataQuery, { steps }, { name: `${name}/${index}` });
      const cell = (row: readonly Json[], column: string): Json => row[columns.indexOf(column)] ?? null;
      return rows.map((row) => ({
        score: Number(cell(row, "score")),
        row: [entry.source.name, ...PASSAGE_COLUMNS.map((column) => cell(row, column))],
      }));
    }),
  );
  const best = found.flat().sort((a, b) => b.score - a.score);
  return { columns: ["source", ...PASSAGE_COLUMNS], rows: best.slice(0, PASSAGES_PER_SEARCH).map(({ row }) => row) };
}

/** The agents and tables that best match a text, described as the context describes them. */
export async function findInRegistries(text: string, context: TurnContext, ctx: Context, name: string): Promise<Table> {
  const [hits, tables] = await Promise.all([
    ctx.request(agentSearch, { query: text, limit: 4 * ENTRIES_PER_SEARCH }, { name }),
    context.findTables(text, ENTRIES_PER_SEARCH),
  ]);
  const agents = hits.flatMap((hit) => context.agents.get(hit.name) ?? []).slice(0, ENTRIES_PER_SEARCH);
  labelAsRead(ctx, { agents, tables });
  const rows = [
    ...agents.map((agent) => ["agent", describeAgent(agent)]),
    ...tables.map((table) => ["table", describeTable(table)]),
  ];
  return { columns: ["kind", "description"], rows };
}

/** The rows of a `search` step's result. */
export function passagesOf({ rows }: Table): Omit<Citation, "ref">[] {
  return rows.map(([source, file, heading, page, text]) => ({
    source: String(source),
    file: String(file),
    heading: heading ? String(heading) : undefined,
    page: typeof page === "number" ? page : undefined,
    text: String(text),
  }));
}
