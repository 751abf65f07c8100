/** Finds the word of a message that points to the last answer. */
import type { Token } from "@weir/search";
import { entitiesIn, type Kind, type Placed } from "../grammar/phrase.ts";
import type { Reference } from "../outline/outline.ts";
import { isNominal } from "../outline/word-order.ts";
import { identified } from "../reading.ts";

export const isNoun = (phrase: Placed): boolean =>
  (phrase.kind === "table" && phrase.form !== "verb") || (phrase.kind === "test" && phrase.form === "noun");

const has = (phrases: readonly Placed[], ...kinds: readonly Kind[]): boolean =>
  phrases.some(({ kind }) => kinds.includes(kind));

const wordOf = (phrase: Placed | undefined, tokens: readonly Token[]): string =>
  tokens[phrase?.start ?? -1]?.word ?? "";

const isThose = (word: string): boolean => word === "those" || word === "these";

/** The first pronoun that stands for nothing in the message itself, or else a lone "the author" or "which author". */
export function referenceIn(phrases: readonly Placed[], tokens: readonly Token[]): Reference | undefined {
  const pointers = phrases.filter((phrase, at) => phrase.kind === "pronoun" && !hasAntecedent(phrases, at, tokens));
  // In "her hours on those", the rows matter more than the person.
  const pronoun = pointers.find((each) => isThose(wordOf(each, tokens))) ?? pointers[0];
  if (!pronoun)
    return isLoneNoun(phrases, tokens) || isLoneEach(phrases)
      ? { to: "rows", isPartitive: false, mayStandAlone: false }
      : undefined;
  const [at, word] = [phrases.indexOf(pronoun), wordOf(pronoun, tokens)];
  const isPartitive =
    /^(?:of|among|from)$/.test(tokens[pronoun.start - 1]?.word ?? "") && !has(phrases.slice(0, at), "column");
  const next = phrases[at + 1]?.kind === "table" ? phrases[at + 2] : phrases[at + 1];
  const opensClause = /^(?:who|whose|whom|that|which|where|with|without|\w+ing|\w+ed)$/.test(wordOf(next, tokens));
  const pointsAhead = isThose(word) && !isPartitive && has(phrases, "table", "column") && opensClause;
  // In "what did they buy in order 7", the order says who they are.
  const namesPurchase =
    phrases[at + 1]?.kind === "trade" &&
    phrases.some((each) => each.kind === "test" && identified(each.condition)?.labels.length === 0);
  const to = /^(?:he|him|his|she|her)$/.test(word) ? "person" : /^its?$/.test(word) ? "one" : "rows";
  const [noun] = isThose(word)
    ? phrases
        .slice(at + 1, at + 2)
        .filter(({ kind }) => kind === "table")
        .flatMap(entitiesIn)
    : [];
  return { to, isPartitive, noun, mayStandAlone: pointsAhead || namesPurchase };
}

/**
 * Whether a pronoun stands for something in the message itself. It does not in "how many loans do they have", "which
 * members borrowed it" or "the loans of that member".
 */
function hasAntecedent(phrases: readonly Placed[], at: number, tokens: readonly Token[]): boolean {
  const [before, next, word] = [phrases.slice(0, at), phrases[at + 1], wordOf(phrases[at], tokens)];
  const rest = tokens.slice(phrases[at]?.end).map((token) => token.word);
  // "How long does it take to…" and "who has the most, and how many is that?"
  if (word === "it" && /^(?:take|cost)$/.test(rest[0] ?? "") && rest.includes("to")) return true;
  if (word === "that" && has(before, "superlative") && has(before, "and")) return true;

  // "Orders with a lamp on them"
  const isResumptive =
    /^[io]n$/.test(wordOf(before.at(-1), tokens)) &&
    before.at(-2)?.kind === "test" &&
    /^(?:ha[sd]|have|with)$/.test(wordOf(before.at(-3), tokens));
  if (isResumptive && /^(?:it|them)$/.test(word) && has(before, "table")) return true;

  const first = before.findIndex(
    (phrase) =>
      isNoun(phrase) ||
      (phrase.kind === "test" && has(before, "superlative")) ||
      (phrase.kind === "column" && !has(before, "pronoun")),
  );
  if (first < 0 || word === "there") return false;
  if (next?.kind === "table" && /^th(?:ese|ose|at|is)$/.test(word))
    return before.filter(isNoun).flatMap(entitiesIn).includes(next.entity);
  if (word === "it" && before.at(-1)?.kind === "auxiliary" && !has(before, "and", "stop")) return false;

  const between = before.slice(first + 1);
  const isLaterClause =
    has(between, "and", "stop", "who", "which", "not") ||
    between.some((phrase) => /^(?:that|with|whose)$/.test(wordOf(phrase, tokens)));
  if (isLaterClause || !before.some(isNoun)) return isLaterClause;
  const lead = between.at(-1)?.kind;
  const isPossessive = /^(?:their|its|his|her)$/.test(word) && isNominal(next) && lead !== "of";
  const isAfterObject =
    between.some(isNoun) ||
    has(between, "superlative", "column", "amount", "by") ||
    (lead === "preposition" && between.some((phrase) => phrase.kind === "test" && phrase.form === "named"));
  return isPossessive || (isAfterObject && !isThose(word));
}

/** "How many loans each?" names no groups, so the last answer's rows are the groups. */
function isLoneEach(phrases: readonly Placed[]): boolean {
  const each = phrases.find(({ kind }) => kind === "each");
  const nouns = phrases.filter((phrase) => isNoun(phrase) || (phrase.kind === "column" && phrase.form !== "verb"));
  return (
    each !== undefined && nouns.length <= 1 && nouns.every(({ start }) => start < each.start) && !has(phrases, "period")
  );
}

const EMPTY: readonly Kind[] = ["and", "stop", "request", "who", "which", "auxiliary", "also", "preposition", "of"];

/** Whether a message is no more than "which author?", "and the author?", "author's email?" or "who were the authors?". */
function isLoneNoun(phrases: readonly Placed[], tokens: readonly Token[]): boolean {
  const [noun, ...others] = phrases.filter(({ kind }) => !EMPTY.includes(kind));
  const [mark, column, ...rest] = others;
  if (
    noun?.kind === "table" &&
    noun.form === "singular" &&
    mark?.kind === "possessive" &&
    column?.kind === "column" &&
    rest.length === 0
  )
    return !/^(?:each|every)$/.test(tokens[noun.start - 1]?.word ?? "");
  // "What was the fee?" is about one row, unlike "what are the fees?".
  if (noun?.kind === "column" && noun.form === "singular" && !noun.isSum && others.length === 0)
    return (
      tokens[noun.start - 1]?.word === "the" &&
      !/^total/.test(wordOf(noun, tokens)) &&
      phrases.some(({ kind }) => kind === "auxiliary")
    );
  if (noun?.kind !== "table" || others.length > 0) return false;
  const lead = tokens[noun.start - 1]?.word;
  return lead === "which" || (lead === "the" && (noun.form === "singular" || tokens[noun.start - 2]?.word === "were"));
}
