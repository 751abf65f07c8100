import { exactNumber, isOptionalPort, type Json, type JsonObject, schemaItems, schemaTypes } from "@weir/core";
import { isStopWord, type Span, splitWords, stem, terms, tokenize, wordClass } from "@weir/search";
import { casual } from "chrono-node/en";
import type { Entry } from "../catalog.ts";
import { findLists } from "../text/lists.ts";
import { currencyCode, languageCode } from "../text/locale-names.ts";
import { isFiller, type Mention, type MentionKind } from "../text/mentions.ts";
import {
  descriptionOf,
  isIdTerm,
  isLikeExample,
  isNumeric,
  isText,
  kindTaken,
  rolesOf,
  takesAnyText,
  takesId,
  takesWholeText,
} from "./ports.ts";

/** The score of a value whose form or wording leaves no doubt about its input. */
export const CERTAIN = 3;

/** For each preposition, the input names that the value after it may fill. */
const ROLES_BY_PREPOSITION: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    from: "from origin source start sender departure base",
    to: "to destination target end recipient arrival",
    into: "to target",
    in: "location city country place region language",
    at: "location place time",
    near: "location city place",
    for: "person customer passenger guest user",
    by: "author artist director",
    about: "topic subject query keyword",
  }).map(([preposition, roles]) => [preposition, rolesOf(roles)]),
);

/** Terms for a thing's identifier, so that "the title of the film Alien" gives the value Alien. */
const IDENTIFYING = new Set(terms("name title id number code"));
const PLACES = new Set(terms("city town place location origin destination"));
/** The names of text inputs that accept bare digits, with no cue word before them. */
const DIGIT_TEXT = new Set(terms("zip postal postcode year phone isbn"));

const BASE_SCORE: Readonly<Partial<Record<MentionKind, number>>> = {
  quote: 1.6,
  name: 1.4,
  code: 1,
  url: 0.8,
  email: 0.8,
  phrase: 0.6,
  currency: 0.6,
  language: 0.3,
};

/** A value that an input could take. */
export interface ValueCandidate {
  readonly value: Json;
  readonly score: number;
  /** The mention that the value came from. Absent for an option of an enum, or a flag. */
  readonly mention?: Mention;
  /** The parts of the request that it accounts for. */
  readonly spans: readonly Span[];
}

/** One input of one agent. */
export interface Slot {
  readonly entry: Entry;
  readonly port: string;
  readonly schema: JsonObject;
}

export interface ValueContext {
  readonly wanted: string;
  readonly mentions: readonly Mention[];
  /** The date, as YYYY-MM-DD, that "tomorrow" counts from. */
  readonly today?: string;
}

/** Every value in a request that an input could take. */
export function valuesFor(slot: Slot, context: ValueContext): ValueCandidate[] {
  const { port, schema } = slot;
  const types = schemaTypes(schema) ?? [];
  const roles = rolesOf(port);
  if (types.includes("boolean")) {
    const spans = findWords(terms(port), context.wanted, isStopWord);
    return spans ? [{ value: true, score: CERTAIN, spans }] : [];
  }
  if (types.includes("array") && !isText(schema)) return listValues(slot, context);
  if (types.includes("object") || takesWholeText(port, schema)) return [];
  const mentions = context.mentions.filter((mention) => !hasOppositeRole(roles, mention, context.mentions));
  if (Array.isArray(schema.enum)) return enumValues(schema.enum, roles, mentions, context);
  const owners = isText(schema) ? mentions.filter((mention) => ownsTheValue(roles, mention)) : [];
  return mentions.flatMap((mention) => {
    if (owners.some(({ start }) => mention.start === start || mention.end + 1 === start)) return [];
    const cue = cueScore(roles, mention);
    // With nothing to tie them to one of several text inputs, plain words would fill whichever comes first.
    if (mention.kind === "phrase" && cue === 0 && countTextInputs(slot.entry) > 1) return [];
    const candidate =
      mention.kind === "number" ? numberValue(slot, mention, context) : textValue(slot, mention, context);
    return candidate ? [{ spans: [mention], ...candidate, mention, score: candidate.score + cue }] : [];
  });
}

/** The number of an agent's required inputs that take any words, as opposed to an option, a date or a code. */
function countTextInputs({ agent }: Entry): number {
  return Object.entries(agent.inputs).filter(
    ([port, schema]) => isText(schema) && !isOptionalPort(schema) && !schema.enum && !kindTaken(port, schema),
  ).length;
}

type Conversion = Pick<ValueCandidate, "value" | "score"> & Partial<Pick<ValueCandidate, "spans">>;

function listValues(slot: Slot, context: ValueContext): ValueCandidate[] {
  // In "orders 5, 6 and 7", the noun applies to each number.
  const mentions = context.mentions.map((mention, at, all) => {
    let first = at;
    const gapBefore = (i: number): string => context.wanted.slice(all[i - 1]?.end, all[i]?.start);
    while (all[first - 1]?.kind === mention.kind && /^,? (?:and )?$/.test(gapBefore(first))) first--;
    return { ...mention, before: (all[first] as Mention).before };
  });
  const items = valuesFor({ ...slot, schema: schemaItems(slot.schema) }, { ...context, mentions });
  const [best] = items.toSorted((a, b) => b.score - a.score);
  const alike = items.filter(({ mention }) => mention?.kind === best?.mention?.kind);
  return best ? [{ ...best, value: alike.map(({ value }) => value), spans: alike.flatMap(({ spans }) => spans) }] : [];
}

/** The first place where a text has these stems in a row. */
function findWords(stems: readonly string[], text: string, skips: (word: string) => boolean): Span[] | undefined {
  const tokens = tokenize(text).filter(({ word }) => !skips(word));
  const at = tokens.findIndex((_, i) => stems.every((term, j) => stem(tokens[i + j]?.word ?? "") === term));
  return at < 0 || stems.length === 0 ? undefined : tokens.slice(at, at + stems.length);
}

function enumValues(
  options: readonly Json[],
  roles: readonly string[],
  allowed: readonly Mention[],
  { wanted, mentions }: ValueContext,
): ValueCandidate[] {
  return options.flatMap((value): ValueCandidate[] => {
    const text = String(value).toLowerCase();
    const isIt = (mention: Mention): boolean =>
      [mention.text.toLowerCase(), mention.value?.toLowerCase(), languageCode(mention.text)].includes(text);
    if (mentions.some(isIt)) {
      return allowed
        .filter(isIt)
        .map((mention) => ({ value, mention, score: CERTAIN + cueScore(roles, mention), spans: [mention] }));
    }
    const spans = terms(text).length > 0 ? findWords(rolesOf(text), wanted, () => false) : undefined;
    return spans ? [{ value, score: CERTAIN, spans }] : [];
  });
}

/** The mention of this kind that is adjacent to another, as a number and its currency are in "20 EUR" and "$20". */
function mentionBeside(mention: Span, mentions: readonly Mention[], kind: MentionKind): Mention | undefined {
  const isBeside = ({ start, end }: Span): boolean => start - mention.end <= 1 && mention.start - end <= 1;
  return mentions.find((other) => other.kind === kind && isBeside(other));
}

/**
 * Whether the wording rules a mention out for this input: "to Oslo" is not an origin, and the dollars in "5 dollars in
 * euros" are not the target.
 */
function hasOppositeRole(roles: readonly string[], mention: Mention, mentions: readonly Mention[]): boolean {
  const has = (side: string): boolean => roles.some((role) => ROLES_BY_PREPOSITION.get(side)?.includes(role));
  const word = mention.before.find((before) => before !== "the") ?? "";
  const isCurrency = mention.kind === "currency";
  const isHeld = isCurrency && mentionBeside(mention, mentions, "number") !== undefined;
  const isTarget = word === "to" || word === "into" || (isCurrency && !isHeld && word !== "from" && word !== "of");
  return isTarget ? has("from") && !has("to") : (word === "from" || isHeld) && has("to") && !has("from");
}

/**
 * Whether a mention owns the value instead of being it: in "the city of customer Grace" and "Grace's city", Grace is
 * not the city.
 */
function ownsTheValue(roles: readonly string[], { kind, before, after }: Mention): boolean {
  if (!["name", "number", "code"].includes(kind)) return false;
  const isWanted = (word = ""): boolean => roles.includes(stem(word)) && !IDENTIFYING.has(stem(word));
  if (after[0] === "s" && isWanted(after[1])) return true;
  const [noun = "", link, ...wanted] = before.filter((word) => word !== "the");
  return link === "of" && !isStopWord(noun) && !roles.includes(stem(noun)) && wanted.some(isWanted);
}

/** Whether the words before a number say that it identifies this input's thing: "order 7", "order number 7", "#7". */
function identifies({ entry, port }: Slot, { text, before }: Mention): boolean {
  const things = rolesOf(port).filter((role) => !isIdTerm(role));
  const noun = before.find((word) => !isIdTerm(stem(word)) && word !== "with") ?? "";
  if (things.length > 0 ? things.includes(stem(noun)) : entry.terms.has(stem(noun))) return true;
  const followsVerb = entry.verbs.has(stem(noun));
  if (text.startsWith("#") || isIdTerm(stem(before[0] ?? ""))) return followsVerb || noun === "" || !!wordClass(noun);
  // "Cancel 7" is unambiguous only if no other input takes a number.
  return (
    followsVerb && Object.entries(entry.agent.inputs).every(([name, schema]) => name === port || !isNumeric(schema))
  );
}

function numberValue(slot: Slot, mention: Mention, { mentions }: ValueContext): Conversion | undefined {
  const { entry, port, schema } = slot;
  const { value: digits = "", before, after, text } = mention;
  const roles = rolesOf(port);
  const isYear = /^(?:19|20)\d\d$/.test(text) && /^(?:in|for|of|since|during)$/.test(before[0] ?? "");
  const unit = mentionBeside(mention, mentions, "currency");
  if (isYear && !unit && !roles.includes("year")) return undefined;
  const isId = identifies(slot, mention) && !unit;
  if (isText(schema)) {
    const takesDigits = roles.some((role) => DIGIT_TEXT.has(role));
    return isId || takesDigits ? { value: digits, score: takesId(port) ? CERTAIN : 1 } : undefined;
  }
  const { minimum, maximum } = schema;
  const size = Number(digits);
  const isOutside = (typeof minimum === "number" && size < minimum) || (typeof maximum === "number" && size > maximum);
  if (isOutside || !(Number.isInteger(size) || schemaTypes(schema)?.includes("number"))) return undefined;
  const value = exactNumber(digits);
  if (takesId(port)) return isId ? { value, score: CERTAIN } : undefined;
  const namesAnId = Object.keys(entry.agent.inputs).some(
    (other) => takesId(other) && identifies({ ...slot, port: other }, mention),
  );
  if ((namesAnId || text.startsWith("#")) && !unit && !roles.includes(stem(before[0] ?? ""))) return undefined;
  const about = `${port} ${descriptionOf(schema)}`;
  // After a noun that is not one of the agent's terms, as in "invoice 77", a number is an id and not an amount.
  const [noun = ""] = before;
  const isOwn = entry.terms.has(stem(noun)) || entry.verbs.has(stem(noun)) || terms(about).includes(stem(noun));
  if (
    /^\p{L}+$/u.test(noun) &&
    !unit &&
    !isOwn &&
    !isFiller(noun) &&
    !wordClass(noun) &&
    !roles.includes(stem(after[0] ?? ""))
  )
    return undefined;
  // The currency that the input expects, from its own description or else the agent's.
  const [own] = tokenize(`${splitWords(about).join(" ")} ${entry.agent.description}`).flatMap(
    ({ word }) => currencyCode(word) ?? [],
  );
  const takesCurrency = Object.values(entry.agent.inputs).some(({ enum: options }) => [options].flat().includes(own));
  if (unit && unit.value === own && !takesCurrency) return { value, score: CERTAIN, spans: [mention, unit] };
  return { value, score: entry.verbs.has(stem(before[0] ?? "")) && roles.includes("amount") ? CERTAIN : 1.2 };
}

function textValue(slot: Slot, mention: Mention, context: ValueContext): Conversion | undefined {
  const { entry, port, schema } = slot;
  const { kind, text, start, value = text } = mention;
  if (kind === "percent") {
    const isWanted = isNumeric(schema) && /percent|pct|%/i.test(`${port} ${descriptionOf(schema)}`);
    return isWanted ? { value: exactNumber(value), score: CERTAIN } : undefined;
  }
  // A phrase at the very start of a request is its verb, not a value.
  if (!isText(schema) || (kind === "phrase" && start === 0)) return undefined;
  const wanted = kindTaken(port, schema);
  if (kind === "date" && (schema.format === "date" || /YYYY-MM-DD|ISO/i.test(descriptionOf(schema)))) {
    const day = dayOf(text, context.today, entry.agent.effect !== "read");
    return day === undefined ? undefined : { value: day, score: CERTAIN };
  }
  if (kind === "code" && isLikeExample(text, schema)) return { value: text, score: CERTAIN + 1 };
  if (kind === "currency" && /currenc/i.test(descriptionOf(schema))) return { value, score: CERTAIN };
  if (kind === wanted) {
    return { value: kind === "language" && wantsCode(schema) ? (languageCode(text) ?? text) : value, score: CERTAIN };
  }
  if (wanted !== undefined) {
    const isClose =
      kind === "quote" ||
      (wanted === "code" ? kind === "name" && !/\p{Ll}/u.test(text) : wanted === "time" && kind === "date");
    return isClose ? { value: text, score: Number(kind === "quote") } : undefined;
  }
  // A free-text input takes a part of the request only if it is quoted. A search query is the exception.
  if (takesAnyText(port, schema) && kind !== "quote" && !/^(?:q|queri)$/.test(rolesOf(port).at(-1) ?? ""))
    return undefined;
  const region = rolesOf(port).some((role) => PLACES.has(role)) ? regionAfter(mention, context) : undefined;
  const score = BASE_SCORE[kind] ?? 0;
  return region ? { value: `${text}, ${region.text}`, score, spans: [mention, region] } : { value: text, score };
}

/** The region that follows a place, as "France" does in "Paris, France". */
function regionAfter(place: Mention, { wanted, mentions }: ValueContext): Mention | undefined {
  const isListed = findLists(wanted, mentions).some(({ items }) => items.includes(place));
  const follows = ({ kind, start }: Mention): boolean => kind === "name" && wanted.slice(place.end, start) === ", ";
  return place.kind === "name" && !isListed ? mentions.find(follows) : undefined;
}

/**
 * Parses a single day as YYYY-MM-DD. Undefined for a period, or an ambiguous date such as 1/3/2026. With `forwardDate`,
 * "Friday" means the next one.
 */
function dayOf(text: string, today: string | undefined, forwardDate: boolean): string | undefined {
  if (/^\d{4}-\d\d-\d\d$/.test(text)) return text;
  if (today === undefined || /\/|week|month|quarter|year/i.test(text)) return undefined;
  const [found] = casual.parse(text, new Date(`${today}T12:00`), { forwardDate });
  const parts = (["year", "month", "day"] as const).map((part) => String(found?.start.get(part)).padStart(2, "0"));
  return found && parts.join("-");
}

function wantsCode({ description, maxLength, default: usual }: JsonObject): boolean {
  const isShort =
    (typeof maxLength === "number" && maxLength <= 5) || (typeof usual === "string" && usual.length === 2);
  return isShort || /\b(?:code|ISO|BCP)\b/i.test(String(description));
}

/** How strongly the words around a mention tie it to an input: "a radius of 5", "5 years", "from Paris". */
function cueScore(roles: readonly string[], { before, after }: Mention): number {
  const nearness = (words: readonly string[]): number => {
    const at = words.findIndex((word) => terms(word).some((term) => roles.includes(term)));
    return at < 0 ? 0 : 1 / (1 + at / 2);
  };
  const introduced = ROLES_BY_PREPOSITION.get(before.find((word) => word !== "the") ?? "") ?? [];
  const isIntroduced = roles.some((role) => introduced.includes(role));
  return Math.max(2.5 * nearness(before), 2 * nearness(after.slice(0, 2))) + (isIntroduced ? 1.5 : 0);
}
