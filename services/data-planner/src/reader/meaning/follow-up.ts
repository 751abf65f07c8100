import { isAmount, isMoney } from "../amounts.ts";
import { extend, type Scored, scored } from "../guesses.ts";
import { layoutOf } from "../layout.ts";
import { arranges, conditionsOf, type Outline } from "../outline/outline.ts";
import {
  type Condition,
  countOf,
  entitiesOf,
  entityOf,
  fieldsTested,
  fieldTerm,
  isCut,
  isExtreme,
  isGrouped,
  isMeasure,
  type Reading,
  same,
  type Term,
  thingsTerm,
  type Value,
} from "../reading.ts";
import { isLabel, isNumeric, isPeople } from "../schema.ts";
import { narrowed, narrows } from "./narrow.ts";
import { replaced } from "./replace-conditions.ts";
import type { Start } from "./step.ts";

/** After "top 3", a larger number than this is more likely a year or an id. */
const MAX_CORRECTED_TOP = 100;

/** An earlier answer, as far as a follow-up needs it. */
export interface Previous {
  readonly reading: Reading;
  /** How many rows it had, and whether there were more. */
  readonly rows: number;
  readonly truncated: boolean;
  /** The key of each of the answer's first rows. */
  readonly keys: readonly (readonly (Value | null)[])[];
}

/** The ways in which a message may edit the last reading. */
export function startsFrom(previous: Previous, outline: Outline): Scored<Start>[] {
  const { reading } = previous;
  const { has, reference, position, number } = outline;
  if (position !== undefined && arranges(outline)) return [];
  if (has.has("more")) return nextPage(previous, outline);
  // "She" cannot refer to a list of several people.
  if (reference?.to === "person" && previous.rows > 1 && isPeople(layoutOf(reading)?.rowEntity ?? reading.subject))
    return [];
  const holder = holderOf(reading, outline);
  if (holder) return startsFrom({ ...previous, reading: holder }, outline);
  if (asksForFigure(outline, reading))
    return scored({
      reading,
      outline: { ...outline, asked: [], countsThem: false, attachments: [], has: new Set(["number"]) },
    });
  if (mayAddFigure(outline, reading)) return [];
  const picked = position === undefined ? { ...reading, skip: 0 } : rowAt(previous, position);
  const corrected = picked && number !== undefined ? withNumber(picked, number) : picked;
  if (!corrected) return [];
  const [start, rest] = [unrestricted(corrected, outline), withRanking(withoutRepeats(outline, reading), reading)];
  if (outline.asksForAny && !reference && !arranges(outline) && reading.top)
    return replaced({ ...start, top: undefined }, rest);
  const edited = narrows(rest, reading) ? narrowed(start, rest, previous.rows) : replaced(start, rest);
  return extend(edited, (each) => scored({ ...each, reading: reshaped(each.reading, each.outline) }));
}

/** After a "top 5", a bare "by revenue" is another top 5. */
function withRanking(outline: Outline, { top, order: [key] }: Reading): Outline {
  const isKey =
    outline.by.length === 1 &&
    outline.by.every((term) => isMeasure(term) || (term.kind === "field" && isAmount(term.field)));
  if (!top || !key || outline.ranking || outline.asked.length > 0 || !isKey) return outline;
  return {
    ...outline,
    reference: undefined,
    ranking: { by: "number", descending: key.descending, count: top.count, of: undefined },
  };
}

/** The reading without the conditions that "overall", "all time" or "any status" lifts. */
function unrestricted(reading: Reading, { has, unrestricted: lifted }: Outline): Reading {
  if (has.has("overall")) return { ...reading, where: [], related: [] };
  const isLifted = (condition: Condition): boolean =>
    lifted.some((field) => (field ? fieldsTested(condition).includes(field) : condition.kind === "during"));
  return { ...reading, where: reading.where.filter((each) => !isLifted(each)) };
}

/** The reading for the row that holds the last answer's extreme: after the highest fee, "who is that?" or "which lesson?". */
function holderOf(reading: Reading, outline: Outline): Reading | undefined {
  const [figure, ...others] = reading.show;
  const asksWhich =
    (outline.has.has("which") || outline.has.has("who") || outline.has.has("when")) &&
    conditionsOf(outline).length === 0 &&
    !arranges(outline);
  if (!asksWhich || figure?.kind !== "aggregate" || !isExtreme(figure) || others.length + reading.groupBy.length > 0)
    return undefined;
  const subject = figure.field.entity;
  const order = [{ by: fieldTerm(figure.field), descending: figure.fn === "max" }];
  return { ...reading, subject, show: [thingsTerm(subject)], order, top: { count: 1, within: [] } };
}

/** Whether "how many?" or "how much?" asks for the figure that the last answer's top row was ranked by, and so already shows. */
function asksForFigure(outline: Outline, { top, order: [key] }: Reading): boolean {
  const [term, ...others] = outline.asked;
  if (
    top?.count !== 1 ||
    !key ||
    !isMeasure(key.by) ||
    others.length + conditionsOf(outline).length > 0 ||
    arranges(outline)
  )
    return false;
  if (!term) return Boolean(outline.countsThem) && !("field" in key.by && isMoney(key.by.field));
  return same(term, key.by) || ("field" in term && "field" in key.by && term.field === key.by.field);
}

/** Whether a follow-up may add a figure to each row of a list. "And the number of loans" could ask for that, or for one total. */
function mayAddFigure({ has, asked, reference }: Outline, reading: Reading): boolean {
  const isFragment = !has.has("auxiliary") && !has.has("verb") && !has.has("test") && !has.has("each") && !reference;
  return (
    has.has("and") &&
    isFragment &&
    !isGrouped(reading) &&
    asked.some((term) => isMeasure(term) && entityOf(term) !== reading.subject)
  );
}

/**
 * Removes a repeated subject from a follow-up. In "and the red cars?" or "which of those cars", the cars are the last
 * answer's subject, and not a new request.
 */
function withoutRepeats(outline: Outline, reading: Reading): Outline {
  const asksForThem =
    outline.has.has("which") ||
    outline.has.has("who") ||
    (outline.has.has("request") && outline.reference !== undefined);
  const isRepeat = (term: Term): boolean =>
    (outline.ranking !== undefined && reading.groupBy.some((each) => same(each, term))) ||
    (term.kind === "things" &&
      (term.entity === reading.subject ||
        (!asksForThem && !outline.reference && entitiesOf(reading).includes(term.entity))));
  const asked = outline.asked.filter((term) => !isRepeat(term));
  const [other] = asked;
  const counts =
    !outline.reference &&
    !asksForThem &&
    outline.restrictions.length === 0 &&
    other?.kind === "things" &&
    reading.show.every(({ kind }) => kind === "count");
  return {
    ...outline,
    asked: counts ? [countOf(other.entity)] : asked,
    subject: asked.length > 0 ? outline.subject : undefined,
  };
}

function nextPage({ reading, rows, truncated }: Previous, outline: Outline): Scored<Start>[] {
  const skip = reading.skip + rows;
  const top =
    reading.top && !truncated ? { ...reading.top, count: skip + Number(outline.number ?? rows) } : reading.top;
  const hasMore = truncated || reading.top?.within.length === 0;
  const rest = withoutRepeats(outline, reading);
  const isAlone = outline.restrictions.length + rest.asked.length === 0 && !arranges(outline);
  return isAlone && hasMore ? scored({ reading: { ...reading, skip, top }, outline: rest }) : [];
}

/** The reading of one row of the last answer. */
function rowAt({ reading, keys, rows, truncated }: Previous, position: number): Reading | undefined {
  const key = keys[position < 0 ? (truncated ? -1 : rows - 1) : position - 1];
  const { identity = [], rowEntity } = layoutOf(reading) ?? {};
  if (!key || key.length === 0 || key.length !== identity.length || key.includes(null)) return undefined;
  const where = identity.map((field, index): Condition => ({ kind: "is", field, values: [key[index] as Value] }));
  const kept = { ...reading, top: undefined, having: [], order: [], skip: 0 };
  if (isGrouped(reading) || !rowEntity) return { ...kept, where: [...reading.where, ...where] };
  return { ...kept, subject: rowEntity, related: [], where };
}

/** Replaces the one number of the last question, for a correction such as "no, 12". */
function withNumber(reading: Reading, value: number | string): Reading | undefined {
  const edits = [
    ...reading.where.flatMap((condition, at): Reading[] => {
      const isSingle = condition.kind === "is" ? condition.values.length === 1 : condition.kind === "compare";
      if (!isSingle || !fieldsTested(condition).every(isNumeric)) return [];
      const changed = { ...condition, ...(condition.kind === "is" ? { values: [value] } : { value }) };
      return [{ ...reading, where: reading.where.with(at, changed) }];
    }),
    ...reading.having.map((each, at) => ({
      ...reading,
      having: reading.having.with(at, { ...each, value: Number(value) }),
    })),
    ...(reading.top && reading.top.count > 1 && Number(value) <= MAX_CORRECTED_TOP
      ? [{ ...reading, top: { ...reading.top, count: Number(value) } }]
      : []),
  ];
  return edits.length === 1 ? edits[0] : undefined;
}

/** Drops the parts of a reading that the follow-up makes meaningless, such as the count of "how many" once "which" is asked. */
function reshaped(reading: Reading, outline: Outline): Reading {
  const { has, asked, ranking, reference } = outline;
  const regroups = outline.each !== undefined || (outline.by.length > 0 && !ranking);
  const keepsFigure = outline.countsThem || outline.fn || regroups || has.has("share") || has.has("again");
  const asksForRows =
    has.has("which") ||
    has.has("who") ||
    (has.has("request") && outline.restrictions.length === 0 && asked.length === 0) ||
    (Boolean(outline.asksToList) && reference !== undefined);
  const isFigure = reading.show.every(isMeasure) && reading.groupBy.length === 0;
  // After a total, "which month was best?" ranks by that total.
  const [figure, ...others] = reading.show;
  if (
    isFigure &&
    figure &&
    others.length === 0 &&
    asked.length > 0 &&
    (ranking?.by === "merit" || ranking?.by === "number")
  )
    return { ...reading, show: [], order: [{ by: figure, descending: true }] };
  if (isFigure && (has.has("sort") || ranking || (asksForRows && !keepsFigure))) return { ...reading, show: [] };
  const isOfCategories = reading.groupBy.some(({ kind }) => kind !== "things") && !isCut(reading) && !arranges(outline);
  if (isOfCategories && asksForRows && !keepsFigure && asked.length === 0)
    return { ...reading, show: [], groupBy: [], order: [] };
  // After figures for each category, "the titles of those in one" lists rows.
  const asksForColumns = asked.length > 0 && asked.every((term) => term.kind === "field" && isLabel(term.field));
  if (isOfCategories && !keepsFigure && asksForColumns) return { ...reading, show: [], groupBy: [], order: [] };
  const asksForTotal = outline.countsThem || (reference !== undefined && (asked.some(isMeasure) || outline.wantsSum));
  if (isOfCategories && asksForTotal && !has.has("again"))
    return { ...reading, show: reading.show.filter(isMeasure), groupBy: [], order: [] };
  if (asked.some(isMeasure) && !isGrouped(reading)) return { ...reading, order: [], distinct: false };
  const isAmount =
    asked.every((term) => term.kind === "field" && isNumeric(term.field)) && reading.show.every(isMeasure);
  const dropsGroups = asked.length > 0 && !asked.some(isMeasure) && !isAmount && !isCut(reading) && !has.has("also");
  return dropsGroups && isGrouped(reading) ? { ...reading, groupBy: [], order: [] } : reading;
}
