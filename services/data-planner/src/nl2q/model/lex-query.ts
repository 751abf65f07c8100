import { fault } from "./checked-query.ts";

export interface Lexeme {
  /** A `name` is in backticks. What `double` quotes hold is a name to some engines and a text to others. */
  readonly kind: "word" | "name" | "double" | "string" | "number" | "symbol";
  /** Without its quotes. */
  readonly text: string;
  /** Whether white space stands before it. */
  readonly spaced: boolean;
}

const COMMON = [
  /`(?<name>(?:[^`]|``)*)`/,
  /(?<number>\d+(?:\.\d+)?(?:e[+-]?\d+)?)(?![\p{L}_])/u,
  /(?<word>[\p{L}\p{N}_]+)/u,
  /(?<symbol>->>|->|<>|[<>!=]=|::|\|\||\S)/,
];

const lexer = (...own: RegExp[]): RegExp =>
  new RegExp([...own, ...COMMON].map(({ source }) => source).join("|"), "giu");

const LEXERS = {
  sql: lexer(/(?<comment>--[^\n]*|\/\*[\s\S]*?\*\/)/, /'(?<string>(?:[^']|'')*)'/, /"(?<double>(?:[^"]|"")*)"/),
  cypher: lexer(
    /(?<comment>\/\/[^\n]*|\/\*[\s\S]*?\*\/)/,
    /'(?<string>(?:[^'\\]|\\.)*)'/,
    /"(?<double>(?:[^"\\]|\\.)*)"/,
  ),
};

const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", r: "\r" };

/** The lexemes of one statement, without comments. A query is written anew from them, so nothing else gets through. */
export function lexQuery(text: string, language: keyof typeof LEXERS): Lexeme[] {
  const lexemes: Lexeme[] = [];
  let end = 0;
  for (const match of text.matchAll(LEXERS[language])) {
    const [kind = "comment", raw = ""] =
      Object.entries(match.groups ?? {}).find(([, part]) => part !== undefined) ?? [];
    if (kind === "comment") continue;
    const quote = match[0][0] ?? "";
    const backslashed = language === "cypher" && kind !== "name";
    const unquoted = backslashed
      ? raw.replace(/\\(.)/g, (_, letter: string) => ESCAPES[letter] ?? letter)
      : raw.replaceAll(quote + quote, quote);
    lexemes.push({ kind: kind as Lexeme["kind"], text: raw === match[0] ? raw : unquoted, spaced: match.index > end });
    end = match.index + match[0].length;
  }
  while (isSymbol(lexemes.at(-1), ";")) lexemes.pop();
  if (lexemes.some((lexeme) => isSymbol(lexeme, ";"))) throw fault("Write one statement.");
  if (lexemes.some((lexeme) => isSymbol(lexeme, "'", '"', "`"))) throw fault("A quote is never closed.");
  if (lexemes.some((lexeme) => isSymbol(lexeme, "?", "$", "#")))
    throw fault("Write each value in place, with no placeholder.");
  return lexemes;
}

export function isSymbol(lexeme: Lexeme | undefined, ...symbols: string[]): boolean {
  return lexeme?.kind === "symbol" && symbols.includes(lexeme.text);
}

/** Whether it is one of these keywords, which are given in lower case. */
export function isWord(lexeme: Lexeme | undefined, ...words: string[]): boolean {
  return lexeme?.kind === "word" && words.includes(lexeme.text.toLowerCase());
}

/** Puts lexemes together again, each as `written` says or else as it was. An empty text drops one. */
export function rewrite(lexemes: readonly Lexeme[], written: ReadonlyMap<number, string>): string {
  const parts = lexemes.map(({ text, spaced }, index) => {
    const part = written.get(index) ?? text;
    const glued = lexemes[index - 1]?.kind === "word" && written.has(index);
    return part && (spaced || glued) ? ` ${part}` : part;
  });
  return parts.join("").trim();
}
