import { isOptionalPort, type Json, type JsonObject, schemaItems, schemaTypes } from "@weir/core";
import { isStopWord, splitWords, stem, terms } from "@weir/search";
import { findMentions, languageCode, type Mention, type MentionKind, numberOf } from "../text/mentions.ts";
import type { Candidate } from "./evidence.ts";
import type { Reading } from "./read-request.ts";

/** A value needs this much to fill a required input, and that much to fill an optional one. */
const MIN_SCORE = { required: 1, optional: 3 } as const;

/** For standing in the clause that asks for the step. */
const NEAR_SCORE = 0.5;

/** What an input's name or format says that it takes. An input of such a kind takes nothing else but a quotation. */
const KIND_BY_TERM: ReadonlyMap<string, MentionKind> = new Map(
  Object.entries({
    email: "email",
    url: "url uri link",
    date: "date day deadline",
    time: "time",
    language: "language lang locale",
    code: "id code phone sku",
  }).flatMap(([kind, words]) => terms(words).map((term): [string, MentionKind] => [term, kind as MentionKind])),
);

/** The inputs that a preposition introduces. */
const ROLES_BY_PREPOSITION: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    from: "from origin source start sender departure",
    to: "to destination target end recipient arrival",
    into: "to target",
    in: "location city country place region language",
    at: "location place time",
    near: "location city place",
    for: "person customer passenger guest user",
    by: "author artist director",
    about: "topic subject query keyword",
  }).map(([preposition, roles]) => [preposition, splitWords(roles).map(stem)]),
);

const ANY_TEXT = new Set(terms("input text request question prompt query q message content instruction task"));
/** Of those, the ones that want the whole request, and not a part of it. */
const WHOLE_TEXT = new Set(terms("input request question prompt instruction task"));

/** Inputs that hold what a step sends or saves. */
const CONTENT = new Set(terms("text message content body"));

/** What a thing is known by, so that "the title of the film Alien" is Alien. */
const IDENTIFYING = new Set(terms("name title id number code"));

const BASE_SCORE: Readonly<Record<MentionKind, number>> = {
  quote: 1.6,
  name: 1.4,
  code: 1,
  url: 0.8,
  email: 0.8,
  phrase: 0.6,
  language: 0.3,
  number: 0,
  date: 0,
  time: 0,
};

export interface PortValue {
  readonly value: Json;
  readonly score: number;
  /** Absent for an option of an enum, or a flag. */
  readonly mention?: Mention;
  /** All that a list was made of. */
  readonly items?: readonly Mention[];
}

export interface Unfed {
  readonly step: Candidate;
  readonly ports: readonly string[];
}

const isText = (schema: JsonObject): boolean => schemaTypes(schema)?.includes("string") ?? true;

/** Whether an input takes free text, so that the request itself can feed it. */
export function takesAnyText(port: string, schema: JsonObject): boolean {
  return isText(schema) && !schema.enum && !schema.format && ANY_TEXT.has(terms(port).at(-1) ?? "");
}

export const takesContent = (port: string): boolean => CONTENT.has(terms(port).at(-1) ?? "");

export function mentionsOf({ wanted }: Reading, steps: readonly Candidate[]): Mention[] {
  const own = new Set(
    steps.flatMap(({ entry }) => [...entry.terms, ...terms(Object.keys(entry.agent.inputs).join(" "))]),
  );
  return findMentions(wanted, (word) => own.has(stem(word)));
}

/** Gives each input the mention that suits it best. Within a step, no mention fills two inputs. */
export function findValues(reading: Reading, unfed: readonly Unfed[]): Map<string, PortValue>[] {
  const mentions = mentionsOf(
    reading,
    unfed.map(({ step }) => step),
  );
  const offers = unfed.flatMap(({ step, ports }, position) => {
    const { start = 0, end = 0 } = reading.clauses[step.clause] ?? {};
    return ports.flatMap((port) => {
      const schema = step.entry.agent.inputs[port] as JsonObject;
      const least = isOptionalPort(schema) ? MIN_SCORE.optional : MIN_SCORE.required;
      return offersFor(port, schema, mentions, reading.wanted).flatMap((offer) => {
        const { mention } = offer;
        const score = offer.score + (mention && mention.start >= start && mention.start < end ? NEAR_SCORE : 0);
        return score >= least ? { ...offer, position, port, score } : [];
      });
    });
  });
  offers.sort((a, b) => b.score - a.score);
  const values = unfed.map(() => new Map<string, PortValue>());
  const takers = new Map<Mention | undefined, (typeof offers)[number][]>();
  // A mention serves an input of another name in another step only where nothing else does.
  for (const mayShare of [false, true]) {
    for (const offer of offers) {
      const { position, port, mention } = offer;
      const others = (mention && takers.get(mention)) ?? [];
      const isTaken = others.some((other) => other.position === position || (!mayShare && other.port !== port));
      if (isTaken || values[position]?.has(port)) continue;
      values[position]?.set(port, offer);
      takers.set(mention, [...others, offer]);
    }
  }
  return values;
}

/** What an input would make of a mention, if it can take it. */
export function valueAs(port: string, schema: JsonObject, mention: Mention): Json | undefined {
  return offersFor(port, schema, [mention], "")[0]?.value;
}

function offersFor(port: string, schema: JsonObject, mentions: readonly Mention[], request: string): PortValue[] {
  const types = schemaTypes(schema) ?? [];
  const roles = splitWords(port).map(stem);
  if (Array.isArray(schema.enum)) return optionsMentioned(schema.enum, roles, mentions, request);
  if (types.includes("boolean")) {
    const said = new Set(terms(request));
    const isSaid = terms(port).length > 0 && terms(port).every((term) => said.has(term));
    return isSaid ? [{ value: true, score: MIN_SCORE.optional }] : [];
  }
  if (types.includes("array") && !isText(schema)) {
    const items = offersFor(port, schemaItems(schema), mentions, request).sort((a, b) => b.score - a.score);
    const [best] = items;
    const alike = items.filter(({ mention }) => mention?.kind === best?.mention?.kind);
    alike.sort((a, b) => (a.mention?.start ?? 0) - (b.mention?.start ?? 0));
    const value = alike.map((item) => item.value);
    return best ? [{ ...best, value, items: alike.flatMap(({ mention }) => mention ?? []) }] : [];
  }
  if (types.includes("object") || (takesAnyText(port, schema) && WHOLE_TEXT.has(roles.at(-1) ?? ""))) return [];
  const owners = isText(schema) ? mentions.filter((mention) => ownsTheValue(roles, mention)) : [];
  return mentions.flatMap((mention) => {
    // The word "order" in "order 1002" is no tracking number.
    if (mention.kind === "phrase" && roles.at(-1) === "number") return [];
    if (owners.some(({ start }) => mention.start === start || mention.end + 1 === start)) return [];
    const offer = convert(mention, roles, schema);
    return offer ? [{ ...offer, mention, score: offer.score + cueScore(roles, mention) }] : [];
  });
}

/** In "the city of customer Grace" and "Grace's city", Grace has a city, and is not one. */
function ownsTheValue(roles: readonly string[], { kind, before, after }: Mention): boolean {
  if (!["name", "number", "code"].includes(kind)) return false;
  const isWanted = (word = ""): boolean => roles.includes(stem(word)) && !IDENTIFYING.has(stem(word));
  if (after[0] === "s" && isWanted(after[1])) return true;
  const [noun = "", link, ...wanted] = before.filter((word) => word !== "the");
  return link === "of" && !isStopWord(noun) && !roles.includes(stem(noun)) && wanted.some(isWanted);
}

function convert({ kind, text, start }: Mention, roles: readonly string[], schema: JsonObject): PortValue | undefined {
  // A request opens with what is to be done.
  if (kind === "phrase" && start === 0) return undefined;
  if (!isText(schema)) {
    const value = numberOf(text);
    const { minimum, maximum } = schema;
    const isWhole = Number.isInteger(value) || schemaTypes(schema)?.includes("number");
    const isOutside =
      (typeof minimum === "number" && value < minimum) || (typeof maximum === "number" && value > maximum);
    return kind === "number" && isWhole && !isOutside ? { value, score: 1.2 } : undefined;
  }
  const format = typeof schema.format === "string" ? terms(schema.format) : [];
  const [wanted] = [...format, ...roles.toReversed()].flatMap((role) => KIND_BY_TERM.get(role) ?? []);
  if (kind === wanted)
    return { value: kind === "language" && wantsCode(schema) ? (languageCode(text) ?? text) : text, score: 3 };
  const isClose =
    kind === "quote" || (wanted === "code" && !/\p{Ll}/u.test(text)) || (wanted === "time" && kind === "date");
  if (wanted !== undefined) return isClose ? { value: text, score: kind === "number" ? 1 : 0 } : undefined;
  // A part of a free text is taken only where the request sets it apart.
  if (ANY_TEXT.has(roles.at(-1) ?? "") && kind !== "quote" && !/^(?:q|queri)$/.test(roles.at(-1) ?? ""))
    return undefined;
  return { value: text, score: BASE_SCORE[kind] };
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

function optionsMentioned(
  options: readonly Json[],
  roles: readonly string[],
  mentions: readonly Mention[],
  request: string,
): PortValue[] {
  const said = ` ${splitWords(request).map(stem).join(" ")} `;
  return options.flatMap((value): PortValue[] => {
    const text = String(value).toLowerCase();
    const mention = mentions.find((other) => other.text.toLowerCase() === text || languageCode(other.text) === text);
    if (mention) return [{ value, mention, score: 3 + cueScore(roles, mention) }];
    return terms(text).length > 0 && said.includes(` ${splitWords(text).map(stem).join(" ")} `)
      ? [{ value, score: 3 }]
      : [];
  });
}
