import { WeirError } from "@weir/core";

const FIRST_WORD = /^(?:\s|\(|--[^\n]*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*([a-z]*)/i;
const READING_WORDS = new Set(["select", "with", "values", "table", "from"]);

/**
 * The statement without its closing semicolon. The check of its first word gives a plain message early; it is each
 * connection that keeps a query from writing.
 */
export function selectStatement(text: string): string {
  const word = FIRST_WORD.exec(text)?.[1] ?? "";
  if (!READING_WORDS.has(word.toLowerCase())) {
    throw new WeirError("read_only", `A query may only read: it must start with SELECT or WITH, not "${word}".`);
  }
  return text.replace(/;[;\s]*(?:--[^\n']*\s*)?$/, "");
}

export function notOneSelect(): WeirError {
  return new WeirError("read_only", "A query may only read, and must be one SELECT statement.");
}
