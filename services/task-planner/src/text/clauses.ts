import { terms } from "@weir/search";

/** Each clause costs an embedding. */
const MAX_CLAUSES = 8;
const MIN_CLAUSE_TERMS = 2;

/** A stretch of a request, by offsets into it. */
export interface Stretch {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/** An apostrophe inside a word opens no quotation. */
export const QUOTATION = /"([^"]{1,2000})"|“([^”]{1,2000})”|(?<![\p{L}\p{N}])['‘](\S.{0,2000}?)['’](?![\p{L}\p{N}])/gu;

const BOUNDARY = /[.?!;]\s+|[。？！\n]|,\s+(?!\d)(?:and\s+)?(?:then\s+)?|\s(?:and then|and|then|as well as)\s/g;
const EXCLUSION = /\b(?:but not|do not|don['’]t|never|without|except|excluding|other than)\b(?! forget)[^,.;?!]*/gi;

/** The same length, so that offsets hold. */
function blank(text: string, pattern: RegExp): string {
  return text.replace(pattern, (found) => "_".repeat(found.length));
}

/** Whether a clause speaks of something that came before it. */
export const refersBack = (text: string): boolean => /\b(?:it|them)\b/i.test(text);

/** "Salt and pepper" is one thing, but "and summarise it" is another. */
function standsAlone(text: string): boolean {
  return terms(text).length + Number(refersBack(text)) >= MIN_CLAUSE_TERMS;
}

/** The parts of a request, each of which may ask for a step. */
export function splitClauses(request: string): Stretch[] {
  const cuts = [...blank(request, QUOTATION).matchAll(BOUNDARY)].map((match) => match.index + match[0].length);
  const starts = [0];
  for (const [i, cut] of cuts.entries()) {
    if (standsAlone(request.slice(cut, cuts[i + 1])) && standsAlone(request.slice(starts.at(-1), cut)))
      starts.push(cut);
  }
  const stride = Math.ceil(starts.length / MAX_CLAUSES);
  return starts
    .filter((_, i) => i % stride === 0)
    .map((start, i, kept) => {
      const end = kept[i + 1] ?? request.length;
      return { text: request.slice(start, end).trim(), start, end };
    });
}

/** What a request says that it does not want, and the rest of it at the same offsets. */
export function splitExclusions(request: string): { readonly wanted: string; readonly exclusions: Stretch[] } {
  const exclusions = [...blank(request, QUOTATION).matchAll(EXCLUSION)].map(({ index: start, 0: found }) => {
    const end = start + found.length;
    return { text: request.slice(start, end), start, end };
  });
  const wanted = exclusions.reduce(
    (text, { start, end }) => text.slice(0, start) + " ".repeat(end - start) + text.slice(end),
    request,
  );
  return { wanted: /[\p{L}\p{N}]/u.test(wanted) ? wanted : request, exclusions };
}
