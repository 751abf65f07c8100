import { wordClass } from "@weir/search";
import type { PlacedClause } from "../grammar/clause.ts";
import { isInfinitive, STATIVE } from "../grammar/lexicon.ts";
import { isMeasure } from "../reading.ts";
import { conditionsOf } from "./outline.ts";
import { CONNECTIVES, type Kind, OPENERS, type OutlineBuilder, testSameColumn } from "./outline-builder.ts";
import { PENALTY } from "./penalties.ts";
import { identified } from "./restrict.ts";

const BEFORE_REQUEST: readonly Kind[] = ["stop", "and", "also", "each", "things", "filter"];
/** The clauses after which "of" introduces the noun that is asked for, as in "share of loans". */
const BEFORE_OWN_OF: readonly Kind[] = ["everything", "share", "count", "pronoun", "which", "sort"];

/**
 * Handles a marker word. It changes how the next noun is interpreted, or counts as unplaced if it can have no effect.
 */
export function visitMarker(builder: OutlineBuilder, clause: PlacedClause): void {
  const { outline } = builder;
  const opens = builder.clauses.slice(0, builder.at).every(({ kind }) => OPENERS.includes(kind));
  if (builder.at === 0 && ["and", "but", "preposition", "of", "not"].includes(clause.kind)) outline.opensAsEdit = true;
  if (builder.kind(-1) === "and" && /^(?:how|what|which|who)$/.test(builder.word()) && outline.show.some(isMeasure))
    outline.asksTwice = true;
  if (clause.kind === "verb") outline.verbs.push(builder.word());
  if ("through" in clause) outline.mentioned.push(clause.through);
  else if (clause.kind === "verb" && namesState(builder)) builder.markUnplaced();
  switch (clause.kind) {
    case "unplaced":
      outline.unplaced.push(clause);
      return;
    case "again":
    case "only":
      outline.opensAsEdit = true;
      if (!opens && builder.word() !== "instead" && builder.kind(1) !== "stop") builder.markUnplaced();
      return;
    case "pronoun":
      if (!hasAntecedent(builder)) referBack(builder);
      return;
    case "count":
      if ((builder.counting && builder.kind(-1) !== "count") || (outline.has.has("count") && builder.word() === "how"))
        builder.markUnplaced();
      if (isCountedBefore(builder)) return;
      builder.counting = clause;
      return;
    case "addsUp":
      outline.fn = "sum";
      outline.show = outline.show.filter(({ kind }) => kind !== "things");
      return;
    case "not":
      builder.openDenial();
      return;
    case "or":
      if (builder.kind(-1) !== "filter" || builder.nextContent()?.kind !== "filter") builder.markUnplaced();
      return;
    case "distinct":
      if (!builder.isAsking && !builder.counting && (!builder.isOwner() || outline.show.some(isMeasure)))
        builder.markUnplaced();
      return;
    case "both":
      if (builder.word() === "shared") builder.isAsking = builder.isListing = false;
      return;
    case "rate":
      if (builder.kind(-1) !== "filter") builder.markUnplaced();
      return;
    case "and":
    case "but":
      if (builder.at === 0 && !["and", "but", ","].includes(builder.word())) outline.has.add("also");
      builder.closeDenial();
      if (testSameColumn(builder.clauses[builder.at - 1], builder.clauses[builder.at + 1])) return;
      builder.isAsking = builder.isListing || outline.show.length === 0 || builder.nextContent()?.kind !== "things";
      return;
    case "which":
    case "who":
    case "when":
    case "howMuch":
      if (outline.show.length === 0 && !builder.counting) builder.ask();
      else if (clause.kind === "when") builder.markUnplaced();
      else builder.isListing = false;
      return;
    case "request":
    case "sort":
    case "stop":
      // In mid-sentence, "report" or "return" is more likely a verb about the data than a request.
      if (clause.kind !== "stop" && !opens && !BEFORE_REQUEST.includes(builder.kind(-1)))
        outline.cost += PENALTY.unlikely;
      if (clause.kind !== "stop" && builder.tokens[clause.start - 1]?.word === "the") outline.cost += PENALTY.unlikely;
      // In "Who has a loan? Give their phones", the second sentence says what to show of them.
      if (clause.kind === "request" && builder.kind(-1) === "stop" && builder.nextContent()?.kind === "field")
        outline.show = outline.show.filter(({ kind }) => kind !== "things");
      builder.closeDenial();
      builder.ask();
      return;
    case "auxiliary":
    case "verb":
    case "preposition":
    case "of":
      visitConnective(builder, clause.kind, opens);
      return;
    default:
      return;
  }
}

/**
 * Whether a verb that would normally be skipped filters rows instead: "open repairs", "how many are in use", "sales and
 * purchases".
 */
function namesState(builder: OutlineBuilder): boolean {
  const { clauses, tokens, at, outline } = builder;
  const next = builder.nextContent();
  if (!next && builder.kind(-1) === "and") return true;
  if (!STATIVE.has(builder.word())) return false;
  if (builder.kind(-1) === "and" && builder.word().endsWith("s")) return true;
  const before = tokens[(clauses[at]?.start ?? 0) - 1]?.word ?? "";
  const hasSubject =
    /^(?:we|i|you|who)$/.test(before) ||
    !["stop", "possessive", "request", "count", "of", "preposition", "again", "only"].includes(builder.kind(-1));
  const isAdjective = /^(?:the|all|any|our|there|no)$/.test(before) || (!hasSubject && before !== "that");
  if (isAdjective || (builder.word() === "open" && !isInfinitive(tokens, clauses[at]?.start ?? 0))) return true;
  const isAlone = new Set(outline.things).size <= 1 && outline.ranks.length + outline.each.length === 0;
  const isTimed = conditionsOf(outline).some(({ kind }) => kind === "during");
  return !next && isAlone && !isTimed && ["auxiliary", "things"].includes(builder.kind(-1)) && !outline.has.has("when");
}

/** Whether the words after "those" say which are meant, as in "those who" and "those members with". */
function pointsAhead(builder: OutlineBuilder): boolean {
  const { clauses, tokens, at } = builder;
  const last = builder.nounAhead() ? clauses.slice(at).find(({ kind }) => kind === "things") : clauses[at];
  const next = tokens[last?.end ?? 0]?.word ?? "";
  return (
    /^th[eo]se$/.test(builder.word()) && /^(?:who|whose|whom|that|which|where|with|without|\w+ing|\w+ed)$/.test(next)
  );
}

function referBack(builder: OutlineBuilder): void {
  const { outline } = builder;
  const word = builder.word();
  const isPersonal = /^(?:he|him|his|she|her)$/.test(word);
  outline.refersTo ??= isPersonal ? "person" : "rows";
  outline.saysIt ??= word === "it" || word === "its";
  // In "what did they buy in order 7", the order says who they are.
  const namesPurchase =
    builder.kind(1) === "trade" &&
    builder.clauses.some((each) => each.kind === "filter" && identified(each.condition)?.labels.length === 0);
  const followsName = (isPersonal || /^(?:its?|they|their)$/.test(word)) && conditionsOf(outline).some(identified);
  outline.namesReferent ??= followsName || namesPurchase;
  const isPartitive = builder.kind(-1) === "of" && ["count", "which", "share"].includes(builder.kind(-2));
  const hasNoun = outline.show.length > 0 || builder.nounAhead() !== undefined || builder.kind(-1) === "request";
  outline.mayStandAlone ||= hasNoun && !isPartitive && pointsAhead(builder);
  const isRequested = builder.kind(-1) === "request" || (builder.kind(-1) === "of" && builder.kind(-2) === "which");
  if (isRequested && /^(?:these|those|them|ones)$/.test(word) && CONNECTIVES.includes(builder.kind(1))) {
    outline.asksForThem = true;
    builder.isAsking = false;
  }
}

/**
 * Handles a verb or a preposition, which ends the list of what is asked for. An auxiliary that starts the message makes
 * it a yes-or-no question.
 */
function visitConnective(builder: OutlineBuilder, kind: Kind, opens: boolean): void {
  const { outline } = builder;
  const isVerb = kind === "auxiliary" || kind === "verb";
  const isFirst = opens && !outline.has.has("request") && !outline.has.has("pronoun");
  // "Are there any" and "do we have" ask for the rows themselves.
  const asksForAny =
    builder.tokens.some(({ word }) => word === "any" || word === "there") || builder.word(1) === "have";
  if (builder.word() === "where" && outline.show.length === 0) builder.markUnplaced();
  // In "of that author", "that" does not start a relative clause.
  if (builder.word() === "that" && (builder.kind(1) === "stop" || followsConnective(builder))) builder.markUnplaced();
  // "..., and what is their fee?" continues the list of what is asked for.
  if (kind === "auxiliary" && builder.word(-1) === "what" && builder.kind(-2) === "and") return;
  // "What about" changes the last question. Only "what about the loans" may also ask for those of its rows.
  const isBeforeThe =
    builder.tokens[builder.clauses[builder.at]?.end ?? 0]?.word === "the" && builder.kind(1) !== "pronoun";
  if (builder.word() === "about" && builder.word(-1) === "what" && !isBeforeThe) builder.markUnplaced();
  if (builder.word() === "include" && opens) outline.has.add("also");
  if (builder.word() === "by" && builder.kind(-1) !== "verb" && ["things", "field", "count"].includes(builder.kind(1)))
    outline.cost += PENALTY.secondChoice;
  if (isFirst && /^(?:is|are|was|were|do|does|did|has|have)$/.test(builder.word())) outline.isYesOrNo = !asksForAny;
  else if (kind === "of" && BEFORE_OWN_OF.includes(builder.kind(-1))) return;
  else if (
    outline.show.length > 0 ||
    (kind === "verb" && !isFirst && outline.isYesOrNo !== false && builder.kind(-1) !== "request") ||
    builder.word(-1).startsWith("one")
  )
    builder.isAsking = false;
  else if (!isVerb && !outline.has.has("everything") && builder.kind(-1) !== "extreme") builder.isAsking = false;
  if (kind !== "of" && outline.show.length > 0) builder.isListing = false;
  if (isVerb && builder.nextContent()) for (const each of outline.restrictions) each.isPredicate = false;
  if (builder.counting && builder.kind(-1) !== "verb" && kind !== "of") {
    outline.countsThem = true;
    builder.counting = undefined;
    builder.isAsking = false;
  }
}

const followsConnective = (builder: OutlineBuilder): boolean =>
  ["of", "preposition", "auxiliary", "verb"].includes(builder.kind(-1));

/**
 * Whether a pronoun stands for something in the message itself. It does not in "how many loans do they have", "which
 * members borrowed it" or "the loans of that member".
 */
function hasAntecedent(builder: OutlineBuilder): boolean {
  const { things, show, restrictions, each, ranks } = builder.outline;
  const isSubject = /^(?:he|she|they|it)$/.test(builder.word()) && wordClass(builder.word(-1)) === "auxiliary";
  const isObject = /^(?:him|it|them)$/.test(builder.word()) && followsConnective(builder) && ranks.length === 0;
  const isDemonstrative = /^th(?:ese|ose|at|is)$/.test(builder.word()) && followsConnective(builder);
  const hasOneNoun = things.length <= 1 && show.length <= 1 && each.length === 0;
  const isFirstClause = !builder.clauses.slice(1, builder.at).some(({ kind }) => kind === "and" || kind === "stop");
  if (builder.word() === "there" || ((isSubject || isObject) && hasOneNoun && isFirstClause)) return false;
  if ((isSubject || isObject) && hasOneNoun && restrictions.length === 0) return false;
  const noun = builder.nounAhead();
  const standsAlone = isFirstClause && builder.kind(1) !== "field" && !pointsAhead(builder);
  if (isDemonstrative && (noun ? !things.includes(noun) : standsAlone)) return false;
  return things.length > 0 || (show.length > 0 && !CONNECTIVES.includes(builder.kind(-1)));
}

/** Whether the noun before "count" has already been counted, as in "loan count". */
function isCountedBefore(builder: OutlineBuilder): boolean {
  return (
    builder.kind(-1) === "things" && builder.word().startsWith("count") && builder.outline.show.at(-1)?.kind === "count"
  );
}
