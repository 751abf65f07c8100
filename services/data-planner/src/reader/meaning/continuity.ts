/** Decides from a message's wording whether it goes on from the last answer. */
import type { Token } from "@weir/search";
import { entitiesIn, type Kind, type Placed } from "../grammar/phrase.ts";
import { isToOne } from "../join-tree.ts";
import type { Reference } from "../outline/outline.ts";
import { isNominal } from "../outline/word-order.ts";
import { entitiesOf, isGrouped, type Reading, termsOf } from "../reading.ts";
import { type Entity, isOwnKey } from "../schema.ts";
import { isNoun } from "./reference.ts";
import { slotOf } from "./replace-conditions.ts";

type Continuity = "follows" | "fresh" | "either";

/** What kind of message some phrases make. */
interface Shape {
  readonly phrases: readonly Placed[];
  readonly tokens: readonly Token[];
  has(...kinds: Kind[]): boolean;
  readonly named: readonly Entity[];
  readonly hasTable: boolean;
  readonly asks: boolean;
  readonly selects: boolean;
  /** It opens with "and", "by" or the like, or says "instead", "only" or "also". */
  readonly opensAsEdit: boolean;
  /** It asks something, and says what about. */
  readonly isWhole: boolean;
}

/** Whether a message goes on from the last answer, starts afresh, or could be either. With no last answer, `follows` means that it cannot be read. */
export function continuityOf(
  phrases: readonly Placed[],
  tokens: readonly Token[],
  reference: Reference | undefined,
  previous: Reading | undefined,
): Continuity {
  const shape = shapeOf(phrases, tokens);
  const { has } = shape;
  if (reference && (!reference.mayStandAlone || shape.opensAsEdit)) return "follows";
  if (reference) return previous && !has("trade") ? "either" : "fresh";
  if (has("newTopic") || (has("overall") && shape.isWhole)) return "fresh";
  if (has("position", "more", "number") || ranksNothing(shape)) return "follows";
  if (!previous) return standsAlone(shape) ? "fresh" : "follows";
  return ofEdit(shape, previous) ?? ofQuestion(shape, previous) ?? ofFragment(shape, previous);
}

function shapeOf(phrases: readonly Placed[], tokens: readonly Token[]): Shape {
  const has = (...kinds: Kind[]): boolean => phrases.some(({ kind }) => kinds.includes(kind));
  const opening = phrases.find(({ kind }) => kind !== "stop" && kind !== "now")?.kind ?? "";
  const asks = has("request", "which", "who", "when", "howMuch", "count", "share", "rate") || opening === "auxiliary";
  const selects = has("test", "time", "amount");
  const comparesColumn = phrases.some(
    (phrase) => phrase.kind === "test" && phrase.form === "named" && phrase.condition.kind !== "is",
  );
  const namesTopic =
    phrases.some(isNoun) ||
    has("measure", "trade") ||
    (has("table") && selects) ||
    (comparesColumn && opening === "request");
  const isAboutValues =
    (selects || has("by", "each", "superlative", "period")) && has("column", "who", "when", "howMuch", "rate");
  const isAboutEvents = has("count") && has("column", "test") && has("time") && has("auxiliary");
  return {
    phrases,
    tokens,
    has,
    asks,
    selects,
    named: phrases.flatMap(entitiesIn),
    hasTable: phrases.some((phrase) => phrase.kind === "table" && phrase.form !== "verb"),
    opensAsEdit:
      ["and", "but", "not", "preposition", "of", "by", "each", "sort"].includes(opening) ||
      has("again", "only", "also"),
    isWhole:
      (asks || has("column", "measure", "aggregate", "interval")) && (namesTopic || isAboutValues || isAboutEvents),
  };
}

const ranksByColumn = (phrase: Placed): boolean => phrase.kind === "superlative" && typeof phrase.by === "object";

/** "What is the highest?" says neither what is ranked nor by what. */
function ranksNothing({ phrases, has, hasTable }: Shape): boolean {
  const firstClause = phrases.filter((_, at) => !phrases.slice(0, at).some(({ kind }) => kind === "and"));
  const namesKey = phrases.some(ranksByColumn) || firstClause.some(({ kind }) => kind === "column");
  return has("superlative") && has("request") && !hasTable && !has("who", "measure", "test", "period") && !namesKey;
}

/** Whether a message can be read with no last answer. */
function standsAlone({ phrases, tokens, has, hasTable, asks, opensAsEdit, isWhole }: Shape): boolean {
  const regroups = ["by", "each"].includes(phrases.find(({ kind }) => kind !== "and" && kind !== "now")?.kind ?? "");
  if (
    isWhole &&
    (asks ||
      !(
        has("again") ||
        phrases[0]?.kind === "only" ||
        (phrases.findLast(({ kind }) => kind !== "stop")?.kind === "only" && !hasTable) ||
        regroups
      ))
  )
    return true;
  const hasKey = phrases.some(
    (phrase) => phrase.kind === "test" && phrase.condition.kind === "is" && isOwnKey(phrase.condition.field),
  );
  if (opensAsEdit) return hasKey || (hasTable && !has("only", "again", "not") && !regroups);
  // In "list our footwear", a value stands for its rows.
  const listsKind = asks && has("test") && tokens.some(({ word }) => /^(?:our|all|everything)$/.test(word));
  const countsValues = phrases[0]?.kind === "count" && phrases[1]?.kind === "test" && phrases[1].form === "named";
  return listsKind || countsValues || has("column", "measure") || phrases.some(isNoun) || phrases.some(ranksByColumn);
}

const isKnown = ({ named }: Shape, previous: Reading): boolean =>
  named.every((entity) => entitiesOf(previous).includes(entity));

/** Whether a message names only the last answer's tables and those that they refer to. */
const isOfRows = ({ named }: Shape, previous: Reading): boolean =>
  named.every((entity) => entitiesOf(previous).some((known) => isToOne(known, entity)));

const isNarrowed = ({ where, related, having, top }: Reading): boolean =>
  where.length + related.length + having.length > 0 || top !== undefined;

/** Decides for a message that ranks the last answer's groups, sorts, or says "also" or "what about". */
function ofEdit(shape: Shape, previous: Reading): Continuity | undefined {
  const { phrases, tokens, has, hasTable, asks } = shape;
  const isElsewhere = hasTable && !isKnown(shape, previous);
  if (ranksGroups(phrases, previous) || (has("also") && (!asks || !isElsewhere || has("who")))) return "follows";
  if (phrases[0]?.kind === "sort" && hasTable && !tokens.some(({ word }) => word === "the")) return "fresh";
  if (has("again") && !(asks && isElsewhere)) return isElsewhere && !isGrouped(previous) ? "either" : "follows";
  return undefined;
}

/** Decides for a whole question. Undefined for a fragment, which includes "and how many late ones?". */
function ofQuestion(shape: Shape, previous: Reading): Continuity | undefined {
  const { phrases, tokens, has, asks, selects, opensAsEdit, isWhole } = shape;
  const countsOn =
    ["and", "preposition"].includes(phrases[0]?.kind ?? "") &&
    phrases[1]?.kind === "count" &&
    !has("auxiliary", "verb");
  if (!isWhole || (opensAsEdit && (!asks || countsOn))) return undefined;
  // After a list of some members, "the phones of the members" may be about just those, and so may "how many in the north branch".
  const isDefinite = phrases.some(
    (phrase) =>
      phrase.kind === "table" &&
      phrase.form === "plural" &&
      tokens[phrase.start - 1]?.word === "the" &&
      tokens[phrase.start - 2]?.word !== "all",
  );
  const isBare = !selects && !has("each", "by", "superlative", "bound");
  const lacksNoun =
    phrases[0]?.kind === "count" &&
    ["preposition", "auxiliary"].includes(phrases[1]?.kind ?? "") &&
    !has("verb", "stative", "time");
  return (lacksNoun || (isDefinite && isBare)) && isNarrowed(previous) && isOfRows(shape, previous)
    ? "either"
    : "fresh";
}

function ofFragment(shape: Shape, previous: Reading): Continuity {
  const { phrases, has, hasTable, asks, selects, opensAsEdit, isWhole } = shape;
  if (opensAsEdit) return isWhole && hasTable && !isKnown(shape, previous) && !has("count") ? "either" : "follows";
  if (hasTable) return "fresh";
  if (has("column") && !selects) {
    const isFigure = has("aggregate", "count", "distinct");
    if (!isOfRows(shape, previous)) return asks || isFigure ? "fresh" : "follows";
    if (!isFigure) return "follows";
    return isNarrowed(previous) ? "either" : "fresh";
  }
  // "Gold" changes a value, but "gold members in Bath" may be a question of its own.
  const isSwap = phrases.every(
    (phrase) => phrase.kind !== "test" || previous.where.some((old) => slotOf(old) === slotOf(phrase.condition)),
  );
  const parts = phrases.filter(isNominal).length + Number(has("time", "amount", "superlative"));
  const isDescription = !isSwap && !has("not") && phrases.some(isNoun) && parts > 1;
  if (isDescription && !isKnown(shape, previous)) return "fresh";
  return isDescription || !isOfRows(shape, previous) ? "either" : "follows";
}

/** Whether a message ranks the last answer's groups: "which genre has the most?", after a figure for each genre. */
function ranksGroups(phrases: readonly Placed[], previous: Reading): boolean {
  const at = phrases.findIndex((phrase) => phrase.kind === "superlative" && typeof phrase.by === "string");
  const isLast = at >= 0 && phrases.slice(at + 1).every(({ kind }) => kind === "stop");
  const selects = phrases.some(({ kind }) => ["trade", "test", "time"].includes(kind));
  const groups = termsOf(previous).flatMap((term) =>
    term.kind === "things" ? [term.entity.id] : "field" in term ? [term.field.id] : [],
  );
  const named = phrases.flatMap((phrase) =>
    phrase.kind === "table" ? [phrase.entity.id] : phrase.kind === "column" ? [phrase.fields[0].id] : [],
  );
  return isLast && !selects && previous.groupBy.length > 0 && named.every((id) => groups.includes(id));
}
