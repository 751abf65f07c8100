/** Decides from a message's wording whether it goes on from the last answer. */

import type { Token } from "@weir/search";
import { entitiesIn, type Kind, type Placed } from "../grammar/phrase.ts";
import { isToOne } from "../join-tree.ts";
import type { Reference } from "../outline/outline.ts";
import { isNominal } from "../outline/word-order.ts";
import { entitiesOf, identified, isGrouped, type Reading, termsOf } from "../reading.ts";
import { isOwnKey } from "../schema.ts";
import { slotOf } from "./replace-conditions.ts";

const isNoun = (phrase: Placed): boolean =>
  (phrase.kind === "table" && phrase.form !== "verb") || (phrase.kind === "test" && phrase.form === "noun");

/** The first pronoun that stands for nothing in the message itself, or else a lone "the author" or "which author". */
export function referenceIn(phrases: readonly Placed[], tokens: readonly Token[]): Reference | undefined {
  const pointers = phrases.flatMap((phrase, index) =>
    phrase.kind === "pronoun" && !hasAntecedent(phrases, index, tokens) ? [index] : [],
  );
  // In "her hours on those", the rows matter more than the person.
  const at =
    pointers.find((index) => /^th[eo]se$/.test(tokens[phrases[index]?.start ?? -1]?.word ?? "")) ?? pointers[0] ?? -1;
  const pronoun = phrases[at];
  if (!pronoun)
    return isLoneNoun(phrases, tokens) || isLoneEach(phrases)
      ? { to: "rows", isPartitive: false, mayStandAlone: false }
      : undefined;
  const word = tokens[pronoun.start]?.word ?? "";
  const isPartitive =
    /^(?:of|among|from)$/.test(tokens[pronoun.start - 1]?.word ?? "") &&
    !phrases.slice(0, at).some(({ kind }) => kind === "column");
  const next = phrases[at + 1]?.kind === "table" ? phrases[at + 2] : phrases[at + 1];
  const pointsAhead =
    /^th[eo]se$/.test(word) &&
    !isPartitive &&
    phrases.some(({ kind }) => kind === "table" || kind === "column") &&
    /^(?:who|whose|whom|that|which|where|with|without|\w+ing|\w+ed)$/.test(tokens[next?.start ?? -1]?.word ?? "");
  // In "what did they buy in order 7", the order says who they are.
  const namesPurchase =
    phrases[at + 1]?.kind === "trade" &&
    phrases.some((each) => each.kind === "test" && identified(each.condition)?.labels.length === 0);
  const to = /^(?:he|him|his|she|her)$/.test(word) ? "person" : /^its?$/.test(word) ? "one" : "rows";
  return { to, isPartitive, mayStandAlone: pointsAhead || namesPurchase };
}

/**
 * Whether a pronoun stands for something in the message itself. It does not in "how many loans do they have", "which
 * members borrowed it" or "the loans of that member".
 */
function hasAntecedent(phrases: readonly Placed[], at: number, tokens: readonly Token[]): boolean {
  const { start, end } = phrases[at] as Placed;
  const [word = "", next] = [tokens[start]?.word, phrases[at + 1]];
  if (
    word === "it" &&
    /^(?:take|cost)$/.test(tokens[end]?.word ?? "") &&
    tokens.slice(end).some((token) => token.word === "to")
  )
    return true;
  const before = phrases.slice(0, at);
  const isPossessive = /^(?:their|its|his|her)$/.test(word) && isNominal(next);
  if (word === "that" && before.some(({ kind }) => kind === "superlative") && before.some(({ kind }) => kind === "and"))
    return true;
  const first = before.findIndex(
    (phrase) =>
      isNoun(phrase) ||
      (phrase.kind === "test" && before.some(({ kind }) => kind === "superlative")) ||
      (phrase.kind === "column" && !before.some(({ kind }) => kind === "pronoun")),
  );
  if (first < 0 || word === "there") return false;
  if (next?.kind === "table" && /^th(?:ese|ose|at|is)$/.test(word))
    return before.flatMap(entitiesIn).includes(next.entity);
  if (
    word === "it" &&
    before.at(-1)?.kind === "auxiliary" &&
    !before.some(({ kind }) => kind === "and" || kind === "stop")
  )
    return false;
  const between = before.slice(first + 1);
  const isLaterClause = between.some(
    (phrase) =>
      ["and", "stop", "who", "which", "not"].includes(phrase.kind) ||
      /^(?:that|with|whose)$/.test(tokens[phrase.start]?.word ?? ""),
  );
  if (!before.some(isNoun)) return isLaterClause;
  return (
    isLaterClause ||
    (isPossessive && between.at(-1)?.kind !== "of") ||
    (between.some(
      (phrase) =>
        isNoun(phrase) ||
        ["superlative", "column", "amount", "by"].includes(phrase.kind) ||
        (phrase.kind === "test" && phrase.form === "named" && between.at(-1)?.kind === "preposition"),
    ) &&
      !/^th[eo]se$/.test(word))
  );
}

/** "How many loans each?" names no groups, so the last answer's rows are the groups. */
function isLoneEach(phrases: readonly Placed[]): boolean {
  const at = phrases.findIndex(({ kind }) => kind === "each");
  const nouns = phrases.filter((phrase) => isNoun(phrase) || (phrase.kind === "column" && phrase.form !== "verb"));
  return (
    at >= 0 &&
    nouns.length <= 1 &&
    nouns.every(({ start }) => start < (phrases[at]?.start ?? 0)) &&
    !phrases.some(({ kind }) => kind === "period")
  );
}

function isLoneNoun(phrases: readonly Placed[], tokens: readonly Token[]): boolean {
  const [noun, ...others] = phrases.filter(
    ({ kind }) => !["and", "stop", "request", "who", "which", "auxiliary", "also", "preposition", "of"].includes(kind),
  );
  const lead = tokens[(noun?.start ?? 0) - 1]?.word ?? "";
  if (noun?.kind !== "table" || others.length > 0) return false;
  return lead === "which" || (lead === "the" && (noun.form === "singular" || tokens[noun.start - 2]?.word === "were"));
}

export type Continuity = "follows" | "fresh" | "either";

/** What kind of message some phrases make. */
function shapeOf(phrases: readonly Placed[]) {
  const has = (...kinds: Kind[]): boolean => phrases.some(({ kind }) => kinds.includes(kind));
  const opening = phrases.find(({ kind }) => kind !== "stop" && kind !== "now");
  const hasTable = phrases.some((phrase) => phrase.kind === "table" && phrase.form !== "verb");
  const hasKey = phrases.some(
    (phrase) => phrase.kind === "test" && phrase.condition.kind === "is" && isOwnKey(phrase.condition.field),
  );
  const asks =
    has("request", "which", "who", "when", "howMuch", "count", "share", "rate") || opening?.kind === "auxiliary";
  const hasFigure = has("column", "measure", "aggregate", "interval");
  const selects = has("test", "time", "amount");
  const namesTopic =
    hasTable ||
    phrases.some(isNoun) ||
    has("measure", "trade") ||
    (has("table") && selects) ||
    phrases.some(
      (phrase) =>
        phrase.kind === "test" &&
        phrase.form === "named" &&
        phrase.condition.kind !== "is" &&
        opening?.kind === "request",
    );
  const isAboutValues =
    (selects || has("by", "each", "superlative", "period")) && has("column", "who", "when", "howMuch", "rate");
  const isAboutEvents =
    has("count") && has("column", "test") && has("time") && phrases.some(({ kind }) => kind === "auxiliary");
  return {
    has,
    hasTable,
    hasKey,
    opensAsEdit:
      ["and", "but", "not", "preposition", "of", "by", "each", "sort"].includes(opening?.kind ?? "") ||
      has("again", "only", "also"),
    /** It asks something, and says what about. */
    isWhole: (asks || hasFigure) && (namesTopic || isAboutValues || isAboutEvents),
    asks,
    selects,
  };
}

/** Whether a message goes on from the last answer, starts afresh, or could be either. With no last answer, `follows` means that it cannot be read. */
export function continuityOf(
  phrases: readonly Placed[],
  tokens: readonly Token[],
  reference: Reference | undefined,
  previous: Reading | undefined,
): Continuity {
  const { has, hasTable, hasKey, opensAsEdit, isWhole, asks, selects } = shapeOf(phrases);
  if (reference)
    return reference.mayStandAlone && !opensAsEdit ? (previous && !has("trade") ? "either" : "fresh") : "follows";
  if (has("newTopic") || (has("overall") && isWhole)) return "fresh";
  const ranksNothing =
    has("superlative") &&
    !hasTable &&
    !has("who", "measure", "test", "period") &&
    phrases.every(
      (phrase) =>
        phrase.kind !== "column" ||
        phrase.start > (phrases.find(({ kind }) => kind === "and")?.start ?? Number.POSITIVE_INFINITY),
    );
  if (
    has("position", "more", "number") ||
    (ranksNothing &&
      has("request") &&
      !phrases.some((phrase) => phrase.kind === "superlative" && typeof phrase.by === "object"))
  )
    return "follows";
  const named = phrases.flatMap(entitiesIn);
  if (!previous) {
    const regroups = ["by", "each"].includes(phrases.find(({ kind }) => kind !== "and" && kind !== "now")?.kind ?? "");
    const isFragment = opensAsEdit
      ? !hasKey && !(hasTable && !has("only", "again", "not") && !regroups)
      : !hasTable &&
        !(has("test") && tokens.some(({ word }) => /^(?:our|all)$/.test(word)) && asks) &&
        !has("column", "measure") &&
        !phrases.some(isNoun) &&
        !phrases.some((phrase) => phrase.kind === "superlative" && typeof phrase.by === "object");
    return (isWhole && (asks || !(has("again") || phrases[0]?.kind === "only" || regroups))) || !isFragment
      ? "fresh"
      : "follows";
  }
  const isKnown = named.every((entity) => entitiesOf(previous).includes(entity));
  if (ranksGroups(phrases, previous) || (has("also") && (!asks || !hasTable || has("who") || isKnown)))
    return "follows";
  if (phrases[0]?.kind === "sort" && hasTable && !tokens.some(({ word }) => word === "the")) return "fresh";
  if (has("again") && !(asks && hasTable && !isKnown))
    return hasTable && !isKnown && !isGrouped(previous) ? "either" : "follows";
  const isNarrowed =
    previous.where.length + previous.related.length + previous.having.length > 0 || previous.top !== undefined;
  const isDefinite = phrases.some(
    (phrase) =>
      phrase.kind === "table" &&
      phrase.form === "plural" &&
      tokens[phrase.start - 1]?.word === "the" &&
      tokens[phrase.start - 2]?.word !== "all",
  );
  // After a list of some members, "the phones of the members" may be about just those.
  if (
    isWhole &&
    !(
      opensAsEdit &&
      (!asks || (phrases[0]?.kind === "and" && phrases[1]?.kind === "count" && !has("auxiliary", "verb")))
    )
  )
    return isNarrowed && isDefinite && isKnown && !selects && !has("each", "by", "superlative", "bound")
      ? "either"
      : "fresh";
  if (opensAsEdit) return isWhole && hasTable && !isKnown && !has("count") ? "either" : "follows";
  if (hasTable) return "fresh";
  const isOfRows = named.every((entity) => entitiesOf(previous).some((known) => isToOne(known, entity)));
  if (has("column") && !selects) {
    const isFigure = has("aggregate", "count", "distinct");
    if (!isOfRows) return asks || isFigure ? "fresh" : "follows";
    return !isFigure ? "follows" : isNarrowed ? "either" : "fresh";
  }
  const isSwap = phrases.every(
    (phrase) => phrase.kind !== "test" || previous.where.some((old) => slotOf(old) === slotOf(phrase.condition)),
  );
  const isDescribed =
    !isSwap &&
    !has("not") &&
    phrases.some(isNoun) &&
    phrases.filter(isNominal).length + Number(has("time", "amount", "superlative")) > 1;
  return isDescribed && !isKnown ? "fresh" : isDescribed || !isOfRows ? "either" : "follows";
}

/** Whether a message ranks the last answer's groups: "which genre has the most?", after a figure for each genre. */
function ranksGroups(phrases: readonly Placed[], previous: Reading): boolean {
  const at = phrases.findIndex((phrase) => phrase.kind === "superlative" && typeof phrase.by === "string");
  const isBare =
    at >= 0 &&
    phrases.slice(at + 1).every(({ kind }) => kind === "stop") &&
    !phrases.some(({ kind }) => ["trade", "test", "time"].includes(kind));
  const groups = termsOf(previous).flatMap((term) =>
    term.kind === "things" ? [term.entity.id] : "field" in term ? [term.field.id] : [],
  );
  const named = phrases.flatMap((phrase) =>
    phrase.kind === "table" ? [phrase.entity.id] : phrase.kind === "column" ? [phrase.fields[0].id] : [],
  );
  return isBare && previous.groupBy.length > 0 && named.every((id) => groups.includes(id));
}
