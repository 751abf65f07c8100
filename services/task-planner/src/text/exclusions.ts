import { type Span, type Token, tokenize, wordClass } from "@weir/search";

export interface Exclusions {
  /** The request with its exclusions replaced by spaces, so that offsets stay valid. */
  readonly wanted: string;
  readonly exclusions: readonly Span[];
}

/** Where the exclusion that this token signals begins: at "do" in "do not", and at "without" itself. */
function exclusionStart(tokens: readonly Token[], at: number): number | undefined {
  const [before, { word, start }, next] = [tokens[at - 1], tokens[at] as Token, tokens[at + 1]];
  if (next?.word === "forget") return undefined;
  if (word === "not") return before?.word === "do" || before?.word === "but" ? before.start : undefined;
  return (word === "other" && next?.word === "than") || (wordClass(word) === "negation" && word !== "no")
    ? start
    : undefined;
}

/** What a request says that it does not want, each up to the next punctuation mark, and the rest of it. */
export function splitExclusions(request: string): Exclusions {
  const tokens = tokenize(request);
  const exclusions: Span[] = [];
  let wanted = "";
  for (let at = 0; at < tokens.length; at++) {
    const start = exclusionStart(tokens, at);
    if (start === undefined) continue;
    while (tokens[at + 1] && tokens[at + 1]?.kind !== "punctuation") at++;
    const { end } = tokens[at] as Token;
    exclusions.push({ text: request.slice(start, end), start, end });
    wanted += request.slice(wanted.length, start) + " ".repeat(end - start);
  }
  wanted += request.slice(wanted.length);
  return { wanted: /[\p{L}\p{N}]/u.test(wanted) ? wanted : request, exclusions };
}
