import { isStopWord, type Token } from "@weir/search";
import { isStock } from "../amounts.ts";
import { isTemporal } from "../dates.ts";
import { both, costOf, type Guess } from "../guesses.ts";
import { type Entity, flagValues, isDated, isPeople, isStatus } from "../schema.ts";
import { unitNamed } from "../units.ts";
import { isSameSpan, type Mention } from "./mention.ts";
import { indexOf, isOfTable, MAX_JOINED, type Name, type Named, type NameIndex, type Piece } from "./name-index.ts";
import { countriesFor, eventsFor, nounsFor, rootKey } from "./thesaurus.ts";
import { abbreviates, deedOf, isMisspelling, isParticiple, partsOf, singular, wordSet } from "./word-forms.ts";
import { type Form, formOf, isInitialism } from "./word-use.ts";

/** What some words name, and in which form. `isNegated` is for a word such as "unpaid", which names `paid`. */
export type Naming = Named & { readonly form: Form; readonly isNegated: boolean };

/** Some words of the question that match some parts of a name. */
interface Hit {
  readonly start: number;
  readonly end: number;
  readonly mask: number;
  readonly guesses: readonly Guess[];
  readonly isNegated: boolean;
}

/** Words that may stand between the parts of a name: "type of card" is `card_type`. */
const GLUE = wordSet("of the a in to on per");
const REVERSING = wordSet("of the a an in to for");
const MAX_GLUE = 2;
/** Words that have a meaning of their own, so that they do not stand for a longer name unless a list goes on. */
const OPERATORS = wordSet(
  "first last middle min max minimum maximum average top high low most new other no number count",
);
/** Of the names that the same words match, one is dropped if it costs this much more than another. */
const DOMINANCE = 0.1;

/** Every stretch of the question that may name one of these tables, a column, or a category. */
export function findNames(tokens: readonly Token[], scope: readonly Entity[]): Mention<Naming>[] {
  const found = [...hitsIn(tokens, scope.map(indexOf))].flatMap(([name, hits]) =>
    chains(hits, tokens).flatMap((hit) => mentionOf(name, hit, tokens) ?? []),
  );
  return found.filter((one) => !found.some((other) => isSameSpan(one, other) && dominates(other, one)));
}

function hitsIn(tokens: readonly Token[], indices: readonly NameIndex[]): Map<Name, Hit[]> {
  const hits = new Map<Name, Hit[]>();
  for (const start of tokens.keys()) {
    const words: string[] = [];
    for (const [offset, { kind, word, text }] of tokens.slice(start, start + MAX_JOINED).entries()) {
      if (!/^(?:word|code|number|ordinal)$/.test(kind)) break;
      words.push(...(kind === "code" ? partsOf(text) : [/^[A-Z]{2}s$/.test(text) ? word.slice(0, -1) : word]));
      const end = start + offset + 1;
      const add = (pieces: readonly Piece[] = [], guess?: Guess, isNegated = false): void => {
        for (const { name, mask } of pieces)
          hits.set(name, [...(hits.get(name) ?? []), { start, end, mask, guesses: guess ? [guess] : [], isNegated }]);
      };
      const isFunctional = offset === 0 && isStopWord(word) && !isInitialism(tokens, start);
      const isVerb = offset === 0 && formOf(tokens, start, end, false) === "verb";
      matchWords(words, indices, { isFunctional, isVerb }, add);
    }
  }
  return hits;
}

function matchWords(
  words: readonly string[],
  indices: readonly NameIndex[],
  { isFunctional, isVerb }: { readonly isFunctional: boolean; readonly isVerb: boolean },
  add: (pieces: readonly Piece[] | undefined, guess?: Guess, isNegated?: boolean) => void,
): void {
  const [key, text] = [rootKey(words), words.map(singular).join("")];
  const alike = indices.flatMap(({ byRoot }) => byRoot.get(key) ?? []);
  add(alike.filter((piece) => piece.text === text));
  if (isFunctional) return;
  add(
    alike.filter((piece) => piece.text !== text),
    "inflected",
  );
  const opposite = words.length === 1 && /^(?:un|in|non)(.{4,})/.exec(text)?.[1];
  // "Leavers" are those who have left.
  const deed = words.length === 1 && text !== words[0] ? deedOf(text) : undefined;
  const isDate = ({ name: { named } }: Piece): boolean =>
    named.kind === "column" && isDated(named.field) && isPeople(named.field.entity);
  for (const { byRoot, byDeed, words: parts } of indices) {
    for (const country of countriesFor(key)) add(byRoot.get(country), "inflected");
    for (const event of eventsFor(key)) add(byRoot.get(event), "synonym");
    for (const noun of nounsFor(key))
      add(
        byRoot.get(noun)?.filter(({ name: { named } }) => !(named.kind === "column" && isDated(named.field))),
        "synonym",
      );
    if (isVerb || words.length === 1)
      add(
        byDeed
          .get(key)
          ?.filter(({ name: { named } }) => isVerb || (named.kind === "column" && flagValues(named.field))),
        "inflected",
      );
    for (const verb of deed ? [deed, ...eventsFor(deed)] : []) add(byRoot.get(verb)?.filter(isDate), "synonym");
    if (opposite) add(byRoot.get(rootKey([opposite])), "opposite", true);
    if (words.length > 1 || text.length < 5) continue;
    for (const [part, pieces] of parts) {
      if (abbreviates(part, text))
        add(
          pieces.filter(({ name }) => name.parts.length > 1 || name.named.kind === "column"),
          "abbreviated",
        );
      else if (alike.length === 0 && text.length > 6 && isMisspelling(text, part)) add(pieces, "misspelt");
    }
  }
}

/** Each hit, alone and joined with those that follow it and match other parts. */
function chains(hits: readonly Hit[], tokens: readonly Token[]): Hit[] {
  const follows = (first: Hit, next: Hit): boolean =>
    (first.mask & next.mask) === 0 &&
    next.start >= first.end &&
    next.start - first.end <= MAX_GLUE &&
    tokens.slice(first.end, next.start).every(({ word }) => (next.mask > first.mask ? GLUE : REVERSING).has(word));
  const grown = (first: Hit): Hit[] => [
    first,
    ...hits
      .filter((next) => follows(first, next))
      .flatMap(({ end, mask, guesses }) =>
        grown({ ...first, end, mask: first.mask | mask, guesses: both(first.guesses, guesses) }),
      ),
  ];
  return hits.flatMap(grown);
}

function mentionOf(name: Name, hit: Hit, tokens: readonly Token[]): Mention<Naming> | undefined {
  const { start, end, mask, isNegated } = hit;
  const { named, parts } = name;
  const said = parts.filter((_, at) => mask & (1 << at));
  const omissions = parts.flatMap((_, at) => (mask & (1 << at) ? [] : [name.omissions[at]]));
  if (!omissions.every((each) => each !== undefined)) return undefined;
  const words = tokens.slice(start, end).map(({ word }) => word);
  const own = said.filter(
    (part) => !isStopWord(part) && !(named.kind === "column" && isOfTable(part, named.field.entity)),
  );
  const isFunctional = words.every((word) => isStopWord(word)) && !isInitialism(tokens, start);
  const dangles = omissions.length > 0 && isStopWord(words[0] ?? "") && words[0] !== "on";
  if (isFunctional || dangles || (omissions.length > 0 && own.length === 0)) return undefined;
  const isOperator = words.length === 1 && OPERATORS.has(words[0] ?? "");
  const next = tokens[end]?.word ?? "";
  if (isOperator && (omissions.length > 0 || hit.guesses.length > 0) && !/^(?:and|,|for)$/.test(next)) return undefined;
  // "Number of cards" counts them, and is not their `card_number`.
  if (/^(?:number|count)$/.test(words[0] ?? "") && (words[1] ?? next) === "of" && own.length < 2) return undefined;
  const form = formOf(tokens, start, end, hit.guesses.length === 0);
  const guesses = [...hit.guesses, ...omissions, ...(name.guess ? [name.guess] : [])];
  const mention = { start, end, value: { ...named, form, isNegated }, guesses };
  return isOtherWord(name, hit, words, form) || isTooPartial(mention, name, hit, words) ? undefined : mention;
}

/** Whether a word only shares its root with a name. */
function isOtherWord({ named, parts }: Name, { guesses }: Hit, [word = ""]: readonly string[], form: Form): boolean {
  // "Left" is not the noun "leave", as "shipped" is "shipment".
  if (word === "left" && !parts.includes("left")) return !(named.kind === "column" && isDated(named.field));
  if (named.kind !== "value" || guesses.length === 0) return false;
  // "Opened" says what happened to a row, and not that it is still `open`. Nor does "month" mean `Monthly`.
  const isEvent =
    form === "verb" && isStatus(named.field) && !parts.some((part) => isParticiple(part) || part.endsWith("ing"));
  const isMeasure = unitNamed(word) !== undefined || (/^(?:month|quarter|year)/.test(word) && word !== "yearly");
  return isEvent || isMeasure || OPERATORS.has(singular(word));
}

/** Whether too little of a name was said. A plural is a noun of its own, so "bookings" are no `booking_channel`. */
function isTooPartial(
  { value, guesses }: Mention<Naming>,
  { parts }: Name,
  { mask }: Hit,
  words: readonly string[],
): boolean {
  const isHeadless = guesses.includes("headless");
  if (isHeadless && guesses.includes("synonym") && !(value.kind === "column" && isStock(value.field))) return true;
  if (value.kind !== "column" || value.form !== "plural" || words.length > 1) return false;
  const lacksEnd = guesses.includes("shortened") && !(mask >> (parts.length - 1)) && !isTemporal(value.field);
  return (isHeadless || lacksEnd) && !value.field.column.name.toLowerCase().includes(words[0] ?? "");
}

const entityOf = (named: Named): Entity => (named.kind === "table" ? named.entity : named.field.entity);

/** Whether one match makes another of the same words not worth trying. */
function dominates(better: Mention<Naming>, worse: Mention<Naming>): boolean {
  const [a, b] = [better.value, worse.value];
  const isExact = ({ guesses }: Mention<Naming>): boolean => guesses.every((guess) => guess === "abridged");
  if (
    a.kind === "table" &&
    isExact(better) &&
    worse.guesses.some((guess) => guess === "inflected" || guess === "abbreviated") &&
    a.form !== "verb"
  )
    return true;
  if (costOf(better) + DOMINANCE > costOf(worse)) return false;
  const isLoose = worse.guesses.some((guess) => guess === "synonym" || guess === "misspelt" || guess === "opposite");
  const isSibling = a.kind === b.kind && (a.kind === "table" || entityOf(a) === entityOf(b));
  return isSibling || (isLoose && costOf(better) < DOMINANCE && (a.kind === "table" || entityOf(a) === entityOf(b)));
}

/** Finds these phrases in the question word for word, in the singular or the plural. */
export function findPhrases<T>(tokens: readonly Token[], phrases: readonly string[], value: T): Mention<T>[] {
  const words = tokens.map(({ kind, word, text }) => (kind === "code" ? partsOf(text).join("") : singular(word)));
  return phrases
    .map(partsOf)
    .flatMap((parts) =>
      words.flatMap((_, start) =>
        parts.length > 0 && parts.every((part, at) => words[start + at] === part)
          ? [{ start, end: start + parts.length, value, guesses: [] }]
          : [],
      ),
    );
}
