import { hasSum, isAdditive, moneyMeantBy, worthOf } from "../amounts.ts";
import { isOrdered } from "../dates.ts";
import type { Column, Table } from "../grammar/phrase.ts";
import { type Scored, scored } from "../guesses.ts";
import { type AggregateFunction, aggregateOf, countOf, fieldTerm, type Term, thingsTerm } from "../reading.ts";
import { type Field, isKey, isQuantity, isReference } from "../schema.ts";
import type { NounPhrase } from "./noun-phrases.ts";

/** The terms that a noun phrase stands for: "the lowest and highest fee" is two. Undefined if its words do not fit together. */
export function termsOf(noun: NounPhrase): Scored<Term[]> | undefined {
  const { head, functions } = noun;
  switch (head?.kind) {
    case "table":
      return ofTable(head, noun)[0];
    case "column":
      return ofColumn(head, noun)[0];
    case "period":
      return head.field && functions.length === 0
        ? scored<Term[]>([{ kind: "period", field: head.field, unit: head.unit }])[0]
        : undefined;
    case "measure":
      return functions.every((fn) => fn === "sum" || fn === "count") ? scored<Term[]>([head.measure])[0] : undefined;
    default:
      return undefined;
  }
}

const aggregates = (functions: NounPhrase["functions"]): AggregateFunction[] =>
  functions.filter((fn) => fn !== "count");

function ofTable({ entity, form }: Table, { functions, isDistinct, isImplicit, saysOf }: NounPhrase): Scored<Term[]>[] {
  if (functions.length === 0) return scored([thingsTerm(entity)]);
  const fns = aggregates(functions);
  // The rows of a table that only links others are not the things that "different" counts.
  const counted = scored<Term[]>([countOf(entity)], isDistinct && entity.key.length > 1 && "unlikely");
  if (functions.includes("count")) return fns.every((fn) => fn === "sum") ? counted : [];
  // "Total visits" counts them, but "total expenses", "total invoiced" and "the average invoice" are about money.
  const [worth, ...others] = worthOf(entity);
  const isMoney =
    moneyMeantBy(entity) !== undefined ||
    form !== "plural" ||
    isImplicit ||
    (saysOf && worth !== undefined) ||
    fns.some((fn) => fn !== "sum");
  if (!isMoney) return counted;
  // "The biggest order" is that order, and not only its amount.
  const isRow = fns.length === 1 && (fns[0] === "min" || fns[0] === "max");
  const isSure =
    !isRow && worth !== undefined && others.length === 0 && (isAdditive(worth) || moneyMeantBy(entity) !== undefined);
  return isSure
    ? scored(
        fns.map((fn) => aggregateOf(fn, worth)),
        "impliedColumn",
        Boolean(isImplicit) && "secondChoice",
      )
    : [];
}

function ofColumn({ fields, isSum }: Column, { functions, isDistinct }: NounPhrase): Scored<Term[]>[] {
  const [field] = fields;
  const fns = aggregates(functions);
  if (functions.length === 0) return scored(isSum ? [aggregateOf("sum", field)] : fields.map(fieldTerm));
  if (functions.includes("count") && (isDistinct || !isQuantity(field)))
    return countedValues(field, fields.length > 1 || fns.some((fn) => fn !== "sum"), isDistinct);
  // "The number of seats" is that column, but "how many prices" is not.
  if (fns.length === 0) return hasSum(field) || /s$/i.test(field.column.name) ? scored([fieldTerm(field)]) : [];
  const fits = (fn: AggregateFunction): boolean =>
    fn === "min" || fn === "max" ? isOrdered(field) && !isKey(field) : isQuantity(field);
  return fns.every(fits) ? scored(fns.map((fn) => aggregateOf(fn, field))) : [];
}

function countedValues(field: Field, isOdd: boolean, isDistinct: boolean): Scored<Term[]>[] {
  const isPlain = isDistinct || (isKey(field) && !isReference(field));
  // A text column of numbers is a quantity that was stored badly, and counting its values would mislead.
  const holdsNumbers = !isPlain && /^[\d.]+$/.test(String(field.column.profile?.values[0]?.value));
  return isOdd || holdsNumbers ? [] : scored([aggregateOf("distinct", field)], !isPlain && "secondChoice");
}
