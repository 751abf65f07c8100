import { isIPv4, isIPv6 } from "node:net";
import { type Agent, defineAgent } from "@weir/agent";
import { z } from "zod";
import type { AgentOptions } from "../member.ts";

interface Detector {
  /** Global. Every repeat in it is bounded, so a scan takes linear time. */
  readonly pattern: RegExp;
  /** How many characters of a match, from its start, are valid. The default is all of them. */
  realLength?(match: string): number;
}

const digitsOf = (text: string): string => text.replace(/\D/g, "");

const whole =
  (isReal: (match: string) => boolean) =>
  (match: string): number =>
    isReal(match) ? match.length : 0;

/** Finds the longest valid prefix of a grouped number, since the pattern may have matched into the text after it. */
const longestStart =
  (isReal: (start: string) => boolean) =>
  (match: string): number => {
    const ends = [...match.matchAll(/[^ -]+/g)].map((group) => group.index + group[0].length);
    return ends.findLast((end) => isReal(match.slice(0, end))) ?? 0;
  };

/** In order: a number that is both a card's and a phone's is taken for a card's. */
const DETECTORS: Readonly<Record<string, Detector>> = {
  email: { pattern: /[\p{L}\p{N}][\p{L}\p{N}._%+'-]{0,63}@(?:[\p{L}\p{N}-]{1,63}\.){1,8}\p{L}{2,24}/gu },
  iban: { pattern: /\b[A-Z]{2}\d{2}(?: ?[A-Z\d]){11,30}\b/gi, realLength: longestStart(isIban) },
  card: { pattern: /(?<![\w+]|\d\.)[2-6](?:[ -]?\d){12,18}\b/g, realLength: longestStart(isCardNumber) },
  ssn: { pattern: /(?<![\w-])\d{3}([ -])\d{2}\1\d{4}(?![\w-])/g },
  ip: {
    pattern: /(?<![\w.])(?:\d{1,3}\.){3}\d{1,3}(?!\.?\w)|(?<![\w:])[\da-f]{1,4}(?::[\da-f]{0,4}){2,7}(?![\w:])/gi,
    realLength: whole((match) => isIPv4(match) || (isIPv6(match) && /\d/.test(match))),
  },
  phone: {
    pattern:
      /(?<![\w+]|\d[.,-])(?:\+\d(?:[ .()-]{0,2}\d){7,14}|(?:1[ .-])?(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}|\(?0\d{1,4}\)?(?:[ /-]?\d){7,9})\b/g,
    realLength: whole((match) => digitsOf(match).length >= 8 && !/^\d\d[/-]\d\d[/-]\d{4}\b/.test(match)),
  },
};

export interface ModeratorOptions extends Partial<AgentOptions> {
  /** More kinds to redact, such as `{ customer: /C-\d{6}/ }`. They are looked for first. */
  readonly patterns?: Readonly<Record<string, RegExp>>;
}

/**
 * Gives the `text` with `[email]`, `[phone]`, `[card]`, `[iban]`, `[ssn]` and `[ip]` in place of personal data, and how
 * many of each it `found`. It goes by form and check digits, so it does not find names or street addresses.
 */
export function moderator({ name = "moderator", patterns = {}, ...options }: ModeratorOptions = {}): Agent {
  return defineAgent({
    description: "Redacts personal data from a text: email addresses, phone numbers, card and account numbers",
    ...options,
    name,
    inputs: { text: z.string() },
    outputs: { text: z.string(), found: z.record(z.string(), z.int()) },
    process: ({ text }) => redactPersonalData(text, patterns),
  });
}

/** What `moderator` does, for use inside a handler. */
export function redactPersonalData(
  given: string,
  patterns: ModeratorOptions["patterns"] = {},
): { text: string; found: Record<string, number> } {
  const own = Object.entries(patterns).map(([kind, { source, flags }]): [string, Detector] => [
    kind,
    { pattern: new RegExp(source, `${flags.replace(/[gy]/g, "")}g`) },
  ]);
  const found = new Map<string, number>();
  let text = given;
  for (const [kind, { pattern, realLength }] of [...own, ...Object.entries(DETECTORS)]) {
    const kept: string[] = [];
    let from = 0;
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const length = realLength?.(match[0]) ?? match[0].length;
      // A false match may hide the start of a real one, so the scan goes on from its next character.
      pattern.lastIndex = match.index + (length || String.fromCodePoint(text.codePointAt(match.index) ?? 0).length);
      if (length === 0) continue;
      kept.push(text.slice(from, match.index), `[${kind}]`);
      from = pattern.lastIndex;
      found.set(kind, (found.get(kind) ?? 0) + 1);
    }
    text = kept.join("") + text.slice(from);
  }
  return { text, found: Object.fromEntries(found) };
}

/** Luhn's check. */
function isCardNumber(text: string): boolean {
  const digits = [...digitsOf(text)].reverse().map(Number);
  const sum = digits.reduce((total, digit, at) => total + (at % 2 === 0 ? digit : digit * 2 - (digit > 4 ? 9 : 0)), 0);
  return digits.length >= 13 && sum % 10 === 0;
}

/** With its first four characters moved to the end, and letters read as 10 to 35, it leaves 1 when divided by 97. */
function isIban(text: string): boolean {
  const plain = text.replaceAll(" ", "");
  const digits = [...plain.slice(4), ...plain.slice(0, 4)].map((character) => Number.parseInt(character, 36)).join("");
  return plain.length >= 15 && BigInt(digits) % 97n === 1n;
}
