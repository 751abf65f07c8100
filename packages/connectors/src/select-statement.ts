import { WeirError } from "@weir/core";

const FIRST_WORD = /^(?:\s|\(|--[^\n]*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*([a-z]*)/i;
const READING_WORDS = new Set(["select", "with", "values", "table", "from"]);

/**
 * The statement without its closing semicolon. Checking its first word only gives an early, clear error: the connection
 * is what prevents writes.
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

/** A second line of defence, for the few functions that a server allows even in a read-only transaction. */
export function refuseNames(text: string, names: RegExp): string {
  const [found] = names.exec(text) ?? [];
  if (found !== undefined) throw new WeirError("read_only", `A query may only read tables, and may not use ${found}.`);
  return text;
}
