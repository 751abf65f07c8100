/** What a table's numeric columns stand for, as far as their names and units tell. */
import { splitWords } from "@weir/search";
import { holdsYears } from "./dates.ts";
import { isPlural, wordSet } from "./link/word-forms.ts";
import { childrenOf, type Entity, type Field, flagValues, hasWord, isDated, isQuantity } from "./schema.ts";
import { CENTS, isCurrency, type Unit, unitNamed } from "./units.ts";

/** Whether a column measures something, unlike an id, a year or a flag. */
export const isAmount = (field: Field): boolean => isQuantity(field) && !holdsYears(field) && !flagValues(field);

/** The catalog's unit for a column, or else the one that its name ends in. */
export const unitOf = ({ column, words }: Field): Unit | undefined =>
  unitNamed(column.unit ?? words.at(words.includes("per") ? words.indexOf("per") - 1 : -1));

const SUMMED_MONEY = wordSet(`cost total amount subtotal fee revenue budget balance value charge rent fare premium
  deposit profit spend mrr arr quota payout income earning tip bonus overtime commission refund`);
const PRICES = wordSet("price salary wage pay");

export function isMoney(field: Field): boolean {
  const unit = unitOf(field);
  if (!isAmount(field) || isPercentage(field)) return false;
  return unit ? isCurrency(unit) : hasWord(field, SUMMED_MONEY) || hasWord(field, PRICES) || isTariff(field);
}

export const isPercentage = ({ words, column }: Field): boolean =>
  column.unit === "%" || words.some((word) => /^(?:pct|percent|percentage)$/.test(word));

const COUNTS = wordSet("sale quantity unit hour day minute distance litre liter gallon kwh usage count num stock");
const RATIOS = wordSet("price rate average avg per age rating score star year limit");

/** Whether a column's name alone means its sum over rows, as in "hours by project". */
export function isAdditive(field: Field): boolean {
  if (!isAmount(field) || isPercentage(field)) return false;
  if (hasWord(field, RATIOS)) return field.words.includes("total") || isWholePrice(field);
  if (field.words.length > 1 && field.words[0] === "unit") return false;
  // The pay on a payslip adds up, unlike the pay of an employee.
  if (field.words.includes("pay")) return field.entity.labels.length === 0 && perUnitOf(field) === undefined;
  return hasWord(field, SUMMED_MONEY) || hasWord(field, COUNTS) || isPlural(splitWords(field.column.name)[0] ?? "");
}

/** Whether a column is the price of one dated event, such as a repair, as opposed to that of a product or a unit. */
const isWholePrice = ({ words, entity }: Field): boolean =>
  words.join() === "price" &&
  entity.labels.length === 0 &&
  entity.fields.some(isDated) &&
  !entity.fields.some((each) => each.words.includes("quantity"));

/** Whether a column's sum means anything. */
export const hasSum = (field: Field): boolean =>
  isAdditive(field) || (isAmount(field) && !hasWord(field, RATIOS) && !isPercentage(field));

const PERIODIC: Readonly<Record<string, string>> = {
  hourly: "hour",
  daily: "day",
  nightly: "night",
  weekly: "week",
  monthly: "month",
  annual: "year",
};

/** What a column is charged for each of: "word" for `rate_per_word`, and "hour" for `hourly_rate`. */
export function perUnitOf({ words }: Field): string | undefined {
  if (words.includes("per")) return words[words.indexOf("per") + 1];
  return Object.entries(PERIODIC).find((forms) => words.slice(0, -1).some((word) => forms.includes(word)))?.[1];
}

/** Whether a column is a rate that is charged, as opposed to a rate of tax or of growth. */
const isTariff = (field: Field): boolean =>
  field.words.includes("rate") && (field.words.length === 1 || perUnitOf(field) !== undefined);

/** The column that says which currency each row's money is in, where they differ. */
export function currencyOf({ fields }: Entity): Field | undefined {
  return fields.find(({ words, column }) => words.includes("currency") && Number(column.profile?.distinct) > 1);
}

/** Money that belongs to a row, but is not what the row is worth. */
const INCIDENTALS = wordSet(
  "deposit tax discount shipping tip bonus overtime commission quota budget target limit replacement refund",
);

/** Whether a column says how many of something are in store. */
export const isStock = (field: Field): boolean =>
  isAmount(field) &&
  !isMoney(field) &&
  /\b(?:stock|on hand|inventory)\b/.test(field.words.join(" ")) &&
  !/reorder|min|max|safety/.test(field.words.join());

/** The columns that may say what a row is worth. There are several where a table has, say, an amount asked and one paid. */
export function worthOf({ fields }: Entity): Field[] {
  const money = fields.filter(
    (field) => isMoney(field) && !hasWord(field, INCIDENTALS) && !field.words.includes("stock"),
  );
  const choices = [
    ...["total", "amount"].map((word) => money.filter(({ words }) => words.includes(word))),
    money.filter(isAdditive),
    money,
  ];
  return choices.find((found) => found.length > 0) ?? [];
}

/** Nouns that stand for an amount of money as well as for a record of it. */
const SUMS = wordSet("expense sale payment donation cost charge fee fine earning purchase");

/** The money that a table's name stands for, if any: "total expenses" is a sum, whereas "total visits" is a count. */
export function moneyMeantBy(entity: Entity): Field | undefined {
  const [only, ...others] = SUMS.has(entity.words.at(-1) ?? "") ? worthOf(entity) : [];
  return others.length === 0 ? only : undefined;
}

const SIZES = wordSet("size capacity area sqft sqm population headcount enrollment");

/** The columns by which a table's rows may be "big". */
export function sizeOf(entity: Entity): Field[] {
  const sizes = entity.fields.filter((field) => isAmount(field) && hasWord(field, SIZES));
  return sizes.length > 0 ? sizes : worthOf(entity).filter(isAdditive);
}

const SCORES = wordSet("rating score star");

export const isScore = (field: Field): boolean => isQuantity(field) && hasWord(field, SCORES);

/** A table's only score. Undefined if related rows hold money, since "best" might then mean by revenue. */
export function scoreOf(entity: Entity): Field | undefined {
  const scores = entity.fields.filter(isScore);
  const bringsMoney = childrenOf(entity).some(({ fields }) => fields.some(isMoney));
  return scores.length === 1 && !bringsMoney ? scores[0] : undefined;
}

/**
 * An amount in a column's own unit, or undefined where the two do not convert. Money of no stated currency is taken to
 * be in the one that the asker names.
 */
export function inUnitOf(field: Field, amount: number, said: Unit): number | undefined {
  const own = unitOf(field);
  if (isCurrency(said) && currencyOf(field.entity)) return undefined;
  if (!own) return !field.column.unit && isMoney(field) && isCurrency(said) ? amount * said.size : undefined;
  const converts = own.dimension === said.dimension || ([own, said].includes(CENTS) && [own, said].every(isCurrency));
  return converts ? Number(((amount * said.size) / own.size).toPrecision(15)) : undefined;
}
