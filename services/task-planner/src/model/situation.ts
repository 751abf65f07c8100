import type { Context, SourceCache } from "@weir/agent";
import { clip } from "@weir/core";
import { SessionSources, tablesOf } from "../context/sources.ts";

const MAX_TABLES = 20;
const MAX_TABLE_CHARS = 400;

/**
 * The context for a single plan's prompt, apart from the agents. It names tables and columns, and holds no value from a
 * source.
 */
export async function describeSituation(
  request: string,
  today: string,
  cache: SourceCache,
  ctx: Context,
): Promise<string> {
  const sources = await SessionSources.open(ctx, cache);
  const known = tablesOf(sources.known);
  const tables = sources.isWhole && known.length <= MAX_TABLES ? known : await sources.findTables(request, MAX_TABLES);
  const lines = tables.map(({ source, table }) => {
    const columns = table.columns.filter(({ sensitive }) => !sensitive).map(({ name }) => name);
    return clip(
      `- ${source.name}.${table.name}: ${table.kind === "chunks" ? "documents" : columns.join(", ")}`,
      MAX_TABLE_CHARS,
    );
  });
  const { instructions, user } = ctx.session;
  return [
    instructions,
    `Today is ${today}.`,
    user && `The user is ${JSON.stringify(user)}.`,
    lines.length > 0 && `The registered data:\n${lines.join("\n")}`,
  ]
    .filter(Boolean)
    .join("\n");
}
