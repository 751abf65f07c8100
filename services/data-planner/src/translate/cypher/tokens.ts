import { WeirError } from "@weir/core";

export interface Token {
  /** A `name` is in backticks. */
  readonly kind: "word" | "name" | "string" | "number" | "symbol";
  /** The token's text, without any quotes. */
  readonly text: string;
  /** Whether white space stands before it. */
  readonly spaced: boolean;
}

const PATTERNS = [
  /(?<comment>\/\/[^\n]*|\/\*[\s\S]*?\*\/)/,
  /(?<string>'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")/,
  /`(?<name>(?:[^`]|``)*)`/,
  /(?<number>\d+(?:\.\d+)?(?:e[+-]?\d+)?)(?![\p{L}_])/u,
  /(?<word>[\p{L}\p{N}_]+)/u,
  /(?<symbol>->|<>|[<>!=]=|\S)/,
];
const TOKEN = new RegExp(PATTERNS.map(({ source }) => source).join("|"), "giu");
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", r: "\r" };

/** A `bad_query` error. Word the message so that the query's author can fix the query from it. */
export const badQuery = (message: string): WeirError => new WeirError("bad_query", message);

/**
 * Splits one Cypher statement into tokens, dropping comments. The query is rebuilt from these tokens, so no other text
 * reaches the server.
 */
export function tokensOf(statement: string): Token[] {
  const tokens: Token[] = [];
  let end = 0;
  for (const match of statement.matchAll(TOKEN)) {
    const [kind = "comment", raw = ""] =
      Object.entries(match.groups ?? {}).find(([, part]) => part !== undefined) ?? [];
    if (kind === "comment") continue;
    const text =
      kind === "string"
        ? raw.slice(1, -1).replace(/\\(.)/g, (_, letter: string) => ESCAPES[letter] ?? letter)
        : raw.replaceAll("``", "`");
    tokens.push({ kind: kind as Token["kind"], text, spaced: match.index > end });
    end = match.index + match[0].length;
  }
  while (isSymbol(tokens.at(-1), ";")) tokens.pop();
  if (tokens.some((token) => isSymbol(token, ";"))) throw badQuery("Write one statement.");
  if (tokens.some((token) => isSymbol(token, "'", '"', "`"))) throw badQuery("A quote is never closed.");
  if (tokens.some((token) => isSymbol(token, "$"))) throw badQuery("Write each value in place, with no placeholder.");
  return tokens;
}

export function isSymbol(token: Token | undefined, ...symbols: string[]): boolean {
  return token?.kind === "symbol" && symbols.includes(token.text);
}

/** Whether it is one of these keywords, which are given in lower case. */
export function isWord(token: Token | undefined, ...words: string[]): boolean {
  return token?.kind === "word" && words.includes(token.text.toLowerCase());
}

/** For each token, the position of the innermost bracket that is open there. */
export function enclosingOf(tokens: readonly Token[]): (number | undefined)[] {
  const open: number[] = [];
  return tokens.map((token, at) => {
    const innermost = open.at(-1);
    if (isSymbol(token, "(", "[", "{")) open.push(at);
    if (isSymbol(token, ")", "]", "}")) open.pop();
    return innermost;
  });
}

/** Puts tokens together again, each as `written` says or else as it was. */
export function joinTokens(tokens: readonly Token[], written: ReadonlyMap<number, string>): string {
  const parts = tokens.map(({ text, spaced }, at) => {
    const isGlued = tokens[at - 1]?.kind === "word" && written.has(at);
    return `${spaced || isGlued ? " " : ""}${written.get(at) ?? text}`;
  });
  return parts.join("").trim();
}
