/** An index of everything that has a name in one table: the table, its columns, and the values of its categories. */

import { isStopWord, wordClass } from "@weir/search";
import { isTemporal, startDatesOf } from "../dates.ts";
import type { Guess } from "../guesses.ts";
import type { Value } from "../reading.ts";
import {
  type Entity,
  type Field,
  flagValues,
  isDated,
  isLabel,
  isPeople,
  isReference,
  isStaff,
  isText,
} from "../schema.ts";
import { unitNamed } from "../units.ts";
import { rootKey } from "./thesaurus.ts";
import { abbreviates, deedOf, isParticiple, partsOf, wordSet } from "./word-forms.ts";

/** The most words that are run together in a comparison, so that "checkouts" finds `check_out_date`. */
export const MAX_JOINED = 3;
const MAX_PARTS = 8;
const MAX_CATEGORIES = 60;

export type Named =
  | { readonly kind: "table"; readonly entity: Entity }
  | { readonly kind: "column"; readonly field: Field }
  | { readonly kind: "value"; readonly field: Field; readonly value: Value };

/** One way to call something. */
export interface Name {
  readonly named: Named;
  readonly parts: readonly string[];
  /** For each part, the guess that is made if it is left out. Undefined if it must be said. */
  readonly omissions: readonly (Guess | undefined)[];
  /** The guess that any use of this name makes. */
  readonly guess?: Guess;
}

/** One part of a name, or a few in a row. `mask` has a bit for each. */
export interface Piece {
  readonly name: Name;
  readonly mask: number;
  readonly text: string;
}

export interface NameIndex {
  readonly byRoot: ReadonlyMap<string, readonly Piece[]>;
  /** Parts such as "driver", by the root of their verb. */
  readonly byDeed: ReadonlyMap<string, readonly Piece[]>;
  /** The single parts of tables' and columns' own names, which may be abbreviations or be misspelt. */
  readonly words: ReadonlyMap<string, readonly Piece[]>;
}

/** Parts of names that say nothing. */
const EMPTY = wordSet("tbl ref dim fact header hdr master info data list flag yn enabled included");
/** Nouns that people leave out. */
const GENERIC = wordSet(`code name number num no count amount total value detail other address profile request score
  million billion thousand percent percentage pct record log entry year`);
const DATE_WORDS = wordSet("date datetime time timestamp");
/** Words that change what a column measures, so that they must be said. */
const QUALIFYING = wordSet("min max minimum maximum avg average previous prev old first last middle net target parent");
const INITIALS: Readonly<Record<string, string>> = { f: "first", l: "last", m: "middle" };
/** Matches the point where a description stops saying what a thing is, and begins to qualify it. */
const QUALIFIER = /[,;.(:]|\b(?:before|after|without|excluding|including|per|when|that|which|if|for|by|not)\b/i;

const indices = new WeakMap<Entity, NameIndex>();

export function indexOf(entity: Entity): NameIndex {
  const index = indices.get(entity) ?? indexed([...tableNames(entity), ...entity.fields.flatMap(columnNames)]);
  indices.set(entity, index);
  return index;
}

function indexed(names: readonly Name[]): NameIndex {
  const [byRoot, byDeed, words] = [new Map(), new Map(), new Map()] as const;
  const add = (map: Map<string, Piece[]>, key: string | undefined, piece: Piece): void => {
    if (key) map.set(key, [...(map.get(key) ?? []), piece]);
  };
  for (const name of names) {
    // A name of any length may be typed whole, as one word.
    if (name.parts.length > MAX_JOINED) {
      const whole = { ...name, parts: [name.parts.join("")], omissions: [] };
      add(byRoot, rootKey(name.parts), { name: whole, mask: 1, text: name.parts.join("") });
    }
    for (const [at, part] of (name.parts.length <= MAX_PARTS ? name.parts : []).entries()) {
      for (let size = 1; size <= MAX_JOINED && at + size <= name.parts.length; size++) {
        const run = name.parts.slice(at, at + size);
        const piece = { name, mask: (2 ** size - 1) << at, text: run.join("") };
        add(byRoot, rootKey(run), piece);
        if (size > 1 || name.guess) continue;
        add(byDeed, deedOf(part), piece);
        if (name.named.kind !== "value") add(words, part, piece);
      }
    }
  }
  return { byRoot, byDeed, words };
}

/** Names that must be said in full. */
const wholeNames = (named: Named, phrases: readonly string[] = [], guess?: Guess): Name[] =>
  phrases.map((phrase) => ({ named, parts: partsOf(phrase), omissions: [], guess }));

function tableNames(entity: Entity): Name[] {
  const named = { kind: "table", entity } as const;
  const omissions = omissionsOf(entity.words, (part) => EMPTY.has(part) || isStopWord(part) || /^\d+$/.test(part));
  const initials = entity.words.map(([first]) => first).join("");
  // Initials name a table only if its columns use them too, as `po_number` does for purchase orders.
  const hasInitials = initials.length > 1 && entity.fields.some(({ words }) => words[0] === initials);
  return [
    { named, parts: entity.words, omissions },
    ...wholeNames(named, [...(entity.table.synonyms ?? []), ...(hasInitials ? [initials] : [])]),
    ...wholeNames(
      named,
      isPeople(entity) ? ["person", "everyone", "everybody"] : [],
      isStaff(entity) ? "staffAsPeople" : "shortened",
    ),
  ];
}

function columnNames(field: Field): Name[] {
  const named = { kind: "column", field } as const;
  const parts = field.words.flatMap((part) => splitCompound(part, field.entity));
  const per = parts.indexOf("per");
  const isEmpty = (part: string, at: number): boolean =>
    EMPTY.has(part) ||
    isStopWord(part) ||
    isOfTable(part, field.entity) ||
    (per > 0 && at >= per) ||
    (at > 0 && at === parts.length - 1 && unitNamed(part) !== undefined) ||
    (part === "quantity" && parts.length > 1) ||
    (isTemporal(field) && DATE_WORDS.has(part)) ||
    (isReference(field) && part === "id");
  const omissions = omissionsOf(parts, isEmpty).map((each) =>
    each === "headless" && flagValues(field) ? "shortened" : each,
  );
  return [
    { named, parts, omissions: field.derived?.kind === "product" ? [] : omissions },
    ...wholeNames(
      named,
      startDatesOf(field.entity).includes(field) && isDated(field) && !parts.includes("date") ? ["date"] : [],
      "generic",
    ),
    ...wholeNames(named, field.column.synonyms),
    ...wholeNames(named, namesIn(field), "described"),
    ...valueNames(field),
  ];
}

function omissionsOf(parts: readonly string[], isEmpty: (part: string, at: number) => boolean): (Guess | undefined)[] {
  const head = parts.findLastIndex((part, at) => !isEmpty(part, at) && !GENERIC.has(part) && !isParticiple(part));
  return parts.map((part, at) => {
    if (isEmpty(part, at)) return "abridged";
    if (QUALIFYING.has(part) && !(part === "last" && parts.includes("date"))) return undefined;
    return GENERIC.has(part) ? "generic" : at === head ? "headless" : "shortened";
  });
}

/** Whether a part of a column's name only repeats its table's name, in full or shortened. */
export function isOfTable(part: string, { words }: Entity): boolean {
  const initials = words.map((word) => word[0]).join("");
  return part === initials || words.some((word) => word === part || part === word[0] || abbreviates(part, word));
}

/** Splits a name that was written as one word, such as `pettype` or `lname`. */
function splitCompound(part: string, entity: Entity): string[] {
  const [, lead = "", noun = ""] = /^(.+?)(name|id|type|code|date|no|number)$/.exec(part) ?? [];
  const initial = noun === "name" ? INITIALS[lead] : undefined;
  const hasPair = entity.fields.some(
    ({ words }) => /^l ?name$/.test(words.slice(-2).join(" ")) || words.includes("lname"),
  );
  if (initial && hasPair) return [initial, noun];
  return lead && isOfTable(lead, entity) ? [lead, noun] : [part];
}

/** The names that a description gives: "units on hand, as counted" gives "units on hand", "hand" and "units". */
function namesIn({ column, entity }: Field): string[] {
  const parts = partsOf(column.description?.split(QUALIFIER)[0] ?? "");
  const preposition = parts.findIndex((part) => wordClass(part) === "preposition");
  return [...parts.map((_, start) => parts.slice(start)), parts.slice(0, Math.max(preposition, 0))]
    .filter(([first]) => first !== undefined && !isStopWord(first) && parts.length <= MAX_PARTS)
    .filter((name) => !name.every((part) => entity.words.includes(part)))
    .map((name) => name.join(" "));
}

/** A category's values. A word that several of them start with may be left out: "won" is "Closed Won". */
function valueNames(field: Field): Name[] {
  const { values = [], complete } = field.column.profile ?? {};
  if (!complete || values.length > MAX_CATEGORIES || !isText(field) || isDated(field) || isLabel(field)) return [];
  const all = values.map(({ value, meaning }) => ({ value, parts: partsOf(meaning ?? String(value)) }));
  const isShared = (word: string): boolean =>
    isParticiple(word) && all.filter(({ parts }) => parts.length > 1 && parts[0] === word).length > 1;
  return all.map(({ value, parts }) => ({
    named: { kind: "value", field, value },
    parts,
    omissions: parts.map((part, at) => (at === 0 && isShared(part) ? "generic" : undefined)),
  }));
}
