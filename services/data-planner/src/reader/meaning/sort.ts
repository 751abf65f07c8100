import { isAdditive } from "../amounts.ts";
import { scored } from "../guesses.ts";
import { isToOne } from "../join-tree.ts";
import { aggregateOf, entityOf, fieldTerm, isGrouped, isMeasure, type Term } from "../reading.ts";
import { isQuantity } from "../schema.ts";
import { byMeansOrder } from "./group.ts";
import type { Step } from "./step.ts";

/** Sorts by the keys that the message gives. With only a direction, it sorts by the last answer's order or by what is shown. */
export const sort: Step = (reading, outline) => {
  const { ranking, has } = outline;
  const said = outline.sort?.by.length ? outline.sort.by : byMeansOrder(reading, outline) ? outline.by : [];
  if (!outline.sort && said.length === 0 && !has.has("sort")) return scored(reading);
  // "The top 3, sorted by fee" names the ranking's key.
  if (ranking) return typeof ranking.by === "string" && outline.sort?.descending !== false ? scored(reading) : [];
  const shown = isGrouped(reading) ? reading.show.filter(isMeasure) : reading.show;
  const isImplied = said.length + reading.order.length === 0;
  const keys = said.length > 0 ? said : isImplied ? shown.slice(0, 1) : reading.order.map(({ by }) => by);
  const sorted = keys.flatMap(sortable).map((by) => {
    const isOfMany =
      by.kind === "field" && isAdditive(by.field) && (isGrouped(reading) || !isToOne(reading.subject, by.field.entity));
    return isOfMany && reading.show.every((term) => isMeasure(term) || entityOf(term) !== by.field.entity)
      ? aggregateOf("sum", by.field)
      : by;
  });
  const [first] = sorted;
  if (reading.top || !first) return [];
  // To rank by a number puts the highest first.
  const isRanked =
    outline.isRanked &&
    (isMeasure(first) || (first.kind === "field" && isQuantity(first.field) && !first.field.words.includes("rank")));
  const order = sorted.map((by) => ({ by, descending: outline.sort?.descending ?? Boolean(isRanked) }));
  return scored({ ...reading, order }, isImplied && shown.length > 1 && "secondChoice");
};

/** The term as sort keys. There are none if it holds grades such as low, medium and high, whose order is not alphabetical. */
function sortable(term: Term): Term[] {
  if (term.kind === "things") return term.entity.labels.map(fieldTerm);
  const values = term.kind === "field" ? (term.field.column.profile?.values ?? []) : [];
  return values.filter(({ value }) => /^(?:low|high)$/i.test(String(value))).length > 1 ? [] : [term];
}
