import { terms } from "./words.ts";

/** Each part costs an embedding and a pass over the catalog. */
export const MAX_REQUEST_PARTS = 6;
const MIN_CLAUSE_TERMS = 2;

const SENTENCE_END = /(?<=[.?!;]["']?)\s+(?=["']?\p{Lu})|(?<=[。？！])|\n/u;
const CONJUNCTION = /,? (?:and also|and then|as well as|along with|and|then) /;

/**
 * The sentences and clauses of a request, each of which may ask for something else. A simple request is its only part.
 *
 * @example splitRequest("Book a flight and find a cheap hotel") // ["Book a flight", "find a cheap hotel"]
 */
export function splitRequest(request: string): string[] {
  const sentences = request.replace(/[^\S\n]+/g, " ").split(SENTENCE_END);
  const parts = sentences.flatMap(splitSentence).filter((part) => terms(part).length > 0);
  while (parts.length > MAX_REQUEST_PARTS) joinShortestPair(parts);
  return parts.length > 1 ? parts : [request];
}

/** "Salt and pepper" is one thing, so a piece of a single word stays with its neighbour. */
function splitSentence(sentence: string): string[] {
  const clauses: string[] = [];
  for (const piece of sentence.trim().split(CONJUNCTION)) {
    const last = clauses.at(-1);
    if (last === undefined || (standsAlone(last) && standsAlone(piece))) clauses.push(piece);
    else clauses[clauses.length - 1] = `${last} and ${piece}`;
  }
  return clauses;
}

function standsAlone(clause: string): boolean {
  return terms(clause).length >= MIN_CLAUSE_TERMS;
}

function joinShortestPair(parts: string[]): void {
  const pairs = parts.slice(1).map((part, i) => `${parts[i]} ${part}`);
  const shortest = pairs.reduce((best, pair, i) => (pair.length < (pairs[best] as string).length ? i : best), 0);
  parts.splice(shortest, 2, pairs[shortest] as string);
}
