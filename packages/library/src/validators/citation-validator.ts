import { clip } from "@weir/core";
import { z } from "zod";
import { defineValidator, type Validator, type ValidatorOptions } from "./define-validator.ts";

const SHOWN_QUOTE_CHARS = 120;

export const CitationSchema = z.object({ source: z.string(), quote: z.string() });
export type Citation = z.infer<typeof CitationSchema>;

export const CitedSourceSchema = z.object({ id: z.string(), text: z.string() });
export type CitedSource = z.infer<typeof CitedSourceSchema>;

export interface CitationValidatorOptions extends ValidatorOptions {
  /** A shorter quote could be found anywhere. 10 by default. */
  readonly minQuoteChars?: number;
}

/** Passes where there are `citations`, and each quote occurs in the one of the `sources` that it names. */
export function citationValidator({ minQuoteChars, ...options }: CitationValidatorOptions): Validator {
  return defineValidator({
    description: "Checks that each quote occurs in the source that it cites",
    ...options,
    inputs: { citations: z.array(CitationSchema), sources: z.array(CitedSourceSchema) },
    check({ citations, sources }) {
      if (citations.length === 0) return { ok: false, reason: "Nothing is cited." };
      const faults = citationFaults(citations, sources, minQuoteChars);
      return { ok: faults.length === 0, reason: faults.join(" ") };
    },
  });
}

/** A sentence for each citation that does not hold. Case, spacing, and the style of quotes and dashes do not count. */
export function citationFaults(
  citations: readonly Citation[],
  sources: readonly CitedSource[],
  minQuoteChars = 10,
): string[] {
  const plainSources = sources.map(({ id, text }) => ({ id, text: plain(text) }));
  return citations.flatMap(({ source, quote }) => {
    const passages = plainSources.filter(({ id }) => id === source);
    const [wanted, shown] = [plain(quote), clip(quote, SHOWN_QUOTE_CHARS)];
    if (passages.length === 0) return [`There is no source "${source}".`];
    if (wanted.length < Math.max(1, minQuoteChars) && !passages.some(({ text }) => text !== "" && text === wanted))
      return [`The quote "${shown}" is too short to show anything.`];
    return passages.some(({ text }) => holds(text, wanted)) ? [] : [`"${shown}" does not occur in "${source}".`];
  });
}

/** "pays 10" does not occur in "pays 100", nor "safe to use" in "unsafe to use". */
function holds(text: string, quote: string): boolean {
  const cutsWord = (at: number): boolean =>
    at > 0 && /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{N}]{2}$/u.test(text.slice(at - 1, at + 1));
  for (let at = text.indexOf(quote); at !== -1; at = text.indexOf(quote, at + 1)) {
    if (!cutsWord(at) && !cutsWord(at + quote.length)) return true;
  }
  return false;
}

function plain(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[‘’“”"]/g, "'")
    .replace(/\p{Pd}/gu, "-")
    .replace(/\s+/g, " ")
    .trim();
}
