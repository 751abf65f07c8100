import { isToOne } from "../join-tree.ts";
import { entitiesOf, entitiesTested, entityOf, isGrouped, isMeasure, type Reading, same, termsOf } from "../reading.ts";
import { type Entity, isOwnKey } from "../schema.ts";
import { conditionsOf, type Outline } from "./outline.ts";
import { identified } from "./restrict.ts";

type Continuity = "follows" | "fresh" | "either";

/** Whether a message goes on from the last answer, starts afresh, or could be either. */
export function continuityOf(outline: Outline, reading: Reading): Continuity {
  const { show, things, has, opensAsEdit } = outline;
  const conditions = conditionsOf(outline);
  const isKnown = (entity: Entity): boolean => entitiesOf(reading).includes(entity);
  if (has.has("overall")) return show.length > 0 ? "fresh" : "follows";
  if (outline.refersTo)
    return outline.namesReferent && things.length > 0 && !opensAsEdit && !has.has("which") ? "fresh" : "follows";
  if (outline.position !== undefined || has.has("more") || ranksGroups(outline, reading)) return "follows";
  const isChange =
    has.has("again") ||
    has.has("only") ||
    has.has("also") ||
    (opensAsEdit && !has.has("request") && !has.has("which") && !has.has("count"));
  if (show.length === 0) {
    const isWhole =
      (has.has("who") || has.has("rate") || has.has("when") || has.has("howMuch") || has.has("trade")) &&
      conditions.length + outline.ranks.length > 0;
    if (isWhole && !isChange) return conditions.length > 0 ? "fresh" : "either";
    const isElsewhere = !isChange && !outline.countsThem && !conditions.flatMap(entitiesTested).every(isKnown);
    return isElsewhere ? "either" : "follows";
  }
  if (isChange) return things.every(isKnown) || isGrouped(reading) ? "follows" : "fresh";
  const isBare =
    things.length + outline.restrictions.length + outline.each.length + outline.by.length + outline.ranks.length === 0;
  const isOfRows = show.every((term) => term.kind !== "metric" && isToOne(reading.subject, entityOf(term)));
  if (!isNarrowed(reading)) return "fresh";
  if (!isBare || !isOfRows) return mayMeanThose(outline, reading) ? "either" : "fresh";
  return (show.some(isMeasure) || has.has("distinct")) && !opensAsEdit ? "either" : "follows";
}

const isNarrowed = ({ where, related, having, top }: Reading): boolean =>
  where.length + related.length + having.length > 0 || top !== undefined;

/**
 * Whether a message may be about just the last answer's rows. After a list of some members, "the phones of the members"
 * may be.
 */
function mayMeanThose(outline: Outline, reading: Reading): boolean {
  const { things, show, restrictions, isDefinite } = outline;
  const selects = restrictions.some(({ where, isDenied }) => isDenied || where.length > 0);
  const isOfColumns =
    things.length === 0 && show.every((term) => "field" in term && entityOf(term) === reading.subject);
  return !selects && (isOfColumns || (isDefinite === true && outline.each.length === 0));
}

/** Whether a message ranks the last answer's groups: "which genre has the most?", after a figure for each genre. */
export function ranksGroups({ ranks, by, trade, show }: Outline, { groupBy }: Reading): boolean {
  const isBare = ranks.some(({ clause }) => clause.kind === "extreme" && !clause.by) && by.length === 0 && !trade;
  return isBare && groupBy.length > 0 && show.every((term) => groupBy.some((each) => same(each, term)));
}

/**
 * Whether a message omits its subject, and so needs the last answer: "what about Lima?", "also the fees", "which has
 * the most?". A row's key counts as a subject.
 */
export function needsPrevious(outline: Outline): boolean {
  const { has, things, show, opensAsEdit, countsThem } = outline;
  const conditions = conditionsOf(outline);
  if (conditions.some((each) => each.kind === "is" && isOwnKey(each.field))) return false;
  const asks = has.has("request") || has.has("which") || has.has("who") || has.has("count");
  if ((has.has("again") || (opensAsEdit && outline.restrictions[0]?.isDenied)) && !asks) return true;
  if (things.length === 0 && (has.has("also") || has.has("only"))) return true;
  if (show.length > 0) return false;
  if (countsThem) return has.has("auxiliary") && !has.has("verb") && !outline.trade && !conditions.some(identified);
  return has.has("which") || has.has("sort") || (opensAsEdit === true && !asks && things.length === 0);
}

/**
 * Whether a follow-up may add a figure to each row of a list. "And the number of loans" could ask for that, or for one
 * total.
 */
export function mayAddFigure({ has, show, opensAsEdit, refersTo }: Outline, reading: Reading): boolean {
  const isFragment = !has.has("auxiliary") && !has.has("verb") && !has.has("filter") && !refersTo;
  const isOfOthers = show.some((term) => isMeasure(term) && entityOf(term) !== reading.subject);
  return opensAsEdit === true && has.has("and") && isFragment && isOfOthers && !isGrouped(reading);
}

/** Whether a follow-up may refer to the last answer's figure, although an edit would apply it to the rows. */
export function mayMeanFigure(outline: Outline, reading: Reading): boolean {
  const { has, show, restrictions, ranks, attachments } = outline;
  const figures = termsOf(reading).filter(isMeasure);
  // "Which are over 100?" may test the figure, if the last answer had one for each group.
  if (reading.groupBy.length > 0 && !has.has("only") && attachments.some(({ tie }) => tie === "amount")) return true;
  if (restrictions.length + ranks.length > 0) return false;
  // "Which has it?" refers to the figure, if the last answer was a minimum or a maximum.
  const showsExtreme = reading.show.some((term) => term.kind === "aggregate" && term.fn.startsWith("m"));
  if (showsExtreme && (has.has("which") || has.has("who"))) return true;
  if (reading.top?.count !== 1) return false;
  // "How many?" or "what is that fee?" refers to the figure by which the last answer's top row was ranked.
  if (outline.countsThem) return figures.length > 0;
  return show.some(
    (term) =>
      term.kind === "field" &&
      figures.some((each) => "field" in each && each.field.words.at(-1) === term.field.words.at(-1)),
  );
}
