import { toFailure } from "@weir/core";

const OPENS_AS_SQL = /^\s*(?:select\b[\s\S]*\bfrom\b|with\s+\w+\s+as\b)/i;
/** Signs that a sentence seldom has: a star, a call, an equals sign, or a name with a dot or an underscore in it. */
const SQL_SIGNS = /[*=]|\w\(|[a-z][._][a-z]/i;

/**
 * Runs what someone typed, as SQL or as a question. "Select customers from Spain" is valid as both, so a text with
 * no sign of SQL but its first word is a question unless it runs as SQL.
 */
export async function queryTyped<Result>(
  text: string,
  query: (form: { sql: string } | { question: string }) => Promise<Result>,
): Promise<Result> {
  if (!OPENS_AS_SQL.test(text)) return query({ question: text });
  try {
    return await query({ sql: text });
  } catch (error) {
    if (SQL_SIGNS.test(text) || !["bad_query", "not_found"].includes(toFailure(error).code)) throw error;
    return query({ question: text });
  }
}
