import type { Json } from "@weir/core";

/** Integers from this size up get thousands separators, so that years do not. */
const GROUPED_FROM = 10_000;
const KEY_ENDING = /(?:^| )(?:ids?|key|no|nr|ref|code|zip|postcode|sku|ean|isbn|phone|year|#)\.?$|(?:^#)|\S number$/;
/** Column names that mean an identifier, such as an order number, and not a quantity. */
const KEY_ALONE = /^(?:order|invoice|ticket|account|customer|booking|parcel|product|employee|number)$/;
const MEASURE = /^(?:number|count|total|sum|average|avg) of /;
const CURRENCY = /\b(?:EUR|USD|GBP|CHF|CAD|AUD)\b|[€$£]/;

function isKey(column: string): boolean {
  const words = column.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[\s_.]+(?=\S)/g, " ");
  const name = words.trim().toLowerCase();
  return !MEASURE.test(name) && (KEY_ENDING.test(name) || KEY_ALONE.test(name));
}

/**
 * How a column's numbers are written for reading. Identifiers stay as they are. Other numbers share their grouping and
 * decimals, two at most, so that they line up. One that is below 1 keeps three significant digits.
 *
 * @example numberFormat("Revenue", [2093.5, 1 / 3, 920])(2093.5); // "2,093.50"
 */
export function numberFormat(column: string, values: readonly (Json | undefined)[]): (value: number) => string {
  const numbers = values.filter((value) => typeof value === "number");
  const isWhole = numbers.every(Number.isInteger);
  if (isWhole && isKey(column)) return String;
  const hasTenthsOnly = numbers.every((value) => Math.abs(value - Number(value.toFixed(1))) < 1e-9);
  const decimals = isWhole ? 0 : hasTenthsOnly && !CURRENCY.test(column) ? 1 : 2;
  const useGrouping = !isWhole || numbers.some((value) => Math.abs(value) >= GROUPED_FROM);
  const usual = new Intl.NumberFormat("en-US", {
    useGrouping,
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  });
  const small = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });
  const isExact = (value: number): boolean => Math.abs(value - Number(value.toFixed(decimals))) < 1e-12;
  return (value) => (Math.abs(value) < 1 && !isExact(value) ? small : usual).format(value);
}
