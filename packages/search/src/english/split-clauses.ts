import { terms } from "../words.ts";
import { wordClass } from "./function-words.ts";
import { type Span, type Token, tokenize } from "./tokenize.ts";

const MIN_CLAUSE_TERMS = 2;
/** Longest first. */
const JOINTS = ["as well as", "along with", "and then", "and also", "and", "then"].map((joint) => joint.split(" "));
const SENTENCE_END = /^[.?!;。？！\n]$/;

export interface ClauseOptions {
  /** With more clauses than this, the shortest neighbours are merged. */
  readonly limit?: number;
  /** Whether a comma with no conjunction may end a clause. */
  readonly atCommas?: boolean;
}

/** Whether a text refers to something earlier, as a pronoun does. */
export function refersBack(text: string): boolean {
  return tokenize(text).some(({ word }) => word === "it" || word === "them");
}

/**
 * The sentences and clauses of a request, each of which may ask for something else, without the words that join them.
 * A simple request is its only clause, and nothing is split inside quotation marks.
 *
 * @example splitClauses("Book a flight and find a hotel").map(({ text }) => text) // ["Book a flight", "find a hotel"]
 */
export function splitClauses(request: string, { limit = 8, atCommas = false }: ClauseOptions = {}): Span[] {
  const span = (start: number, end: number): Span => ({ text: request.slice(start, end), start, end });
  const clauses: Span[] = [];
  let isOpen = false;
  for (const { start, end, startsSentence } of piecesOf(tokenize(request), atCommas)) {
    const [last, piece] = [clauses.at(-1), span(start, end)];
    const stands = standsAlone(piece.text);
    const isApart = startsSentence
      ? terms(piece.text).length > 0 && terms(last?.text ?? "").length > 0
      : stands && !isOpen;
    if (last === undefined || isApart) {
      clauses.push(piece);
      isOpen = !stands;
    } else {
      clauses[clauses.length - 1] = span(last.start, end);
      isOpen &&= !standsAlone(request.slice(last.start, end));
    }
  }
  if (clauses.length === 0) return [span(0, request.length)];
  // A long text is first thinned evenly, so that the search for the shortest pair stays cheap.
  const stride = Math.ceil(clauses.length / (4 * limit));
  const kept = clauses.flatMap(({ start }, i) =>
    i % stride === 0 ? [span(start, (clauses[Math.min(i + stride, clauses.length) - 1] as Span).end)] : [],
  );
  while (kept.length > limit) {
    const pairs = kept.slice(1).map(({ end }, i) => span((kept[i] as Span).start, end));
    const shortest = pairs.reduce((a, b) => (b.text.length < a.text.length ? b : a));
    kept.splice(pairs.indexOf(shortest), 2, shortest);
  }
  return kept;
}

/** "Salt and pepper" is one thing, but "and summarise it" and "and who is Ada" ask for another. */
function standsAlone(text: string): boolean {
  const asks = wordClass(tokenize(text)[0]?.word ?? "") === "question";
  return terms(text).length + Number(refersBack(text) || asks) >= MIN_CLAUSE_TERMS;
}

interface Piece {
  readonly start: number;
  end: number;
  readonly startsSentence: boolean;
}

/** The runs of tokens between the places where a clause could end. */
function piecesOf(tokens: readonly Token[], atCommas: boolean): Piece[] {
  const pieces: Piece[] = [];
  let gap: "sentence" | "clause" | undefined = "sentence";
  for (let at = 0; at < tokens.length; at++) {
    const { start, end, text } = tokens[at] as Token;
    const joint = gap === "sentence" ? 0 : jointLength(tokens, at, atCommas);
    if (joint > 0) {
      at += joint - 1;
      gap = "clause";
      continue;
    }
    const last = pieces.at(-1);
    if (text !== "\n") {
      if (gap || !last) pieces.push({ start, end, startsSentence: gap === "sentence" });
      else last.end = end;
    }
    gap = endsSentence(tokens, at) ? "sentence" : undefined;
  }
  return pieces;
}

/** The length, in tokens, of the conjunction that starts here. */
function jointLength(tokens: readonly Token[], at: number, atCommas: boolean): number {
  const comma = Number(tokens[at]?.text === ",");
  const joint = JOINTS.find((words) => words.every((word, i) => tokens[at + comma + i]?.text === word));
  if (joint) return comma + joint.length;
  return atCommas && tokens[at + 1]?.kind !== "number" ? comma : 0;
}

/** A full stop after an initial or a title, as in "e.g." and "Dr. Ng", ends nothing. */
function endsSentence(tokens: readonly Token[], at: number): boolean {
  const [before, token, next] = [tokens[at - 1], tokens[at] as Token, tokens[at + 1]];
  if (!SENTENCE_END.test(token.text)) return false;
  if (token.text !== ".") return next?.kind !== "punctuation" || token.text === "\n";
  return next?.start !== token.end && !/^(?:\p{L}|mrs?|ms|dr|st|vs|etc|inc|no)$/u.test(before?.word ?? "");
}
