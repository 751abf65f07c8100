import type { CatalogTable } from "@weir/core";
import { abbreviates, partsOf } from "../link/word-forms.ts";
import { type Field, fieldNamed, fieldsOf, isNumeric, isTemporal } from "../query/query-tree.ts";
import { DETERMINER, DISTINCT, SCALES, type Scale } from "./lexicon.ts";
import {
  after,
  assume,
  before,
  doubt,
  either,
  map,
  mention,
  optional,
  type Parser,
  sequence,
  upTo,
  where,
  words,
} from "./parser.ts";

export const determiners = upTo(2, DETERMINER);

export const entity = mention(({ tables }) => tables);

const column = mention(({ fields }) => fields);

/** A column, with the words that people put around one: "number of seats", "name of the director". */
export const field: Parser<Field> = either(
  column,
  doubt(0.1, after(words("number of|amount of|numbers of|value of"), where(column, isQuantity))),
  doubt(0.2, before(where(column, isQuantity), words("value|values|amount|number"))),
  doubt(0.3, before(where(column, isText), words("name|names"))),
  doubt(
    0.3,
    after(
      sequence(words("name of|names of|kinds of|types of|kind of|type of"), determiners, optional(DISTINCT)),
      where(column, isText),
    ),
  ),
);

/** The same, perhaps after its table's name. */
export const ownedField: Parser<Field> = either(
  field,
  map(sequence(entity, optional(words("'s")), field), ([table, , owned]) =>
    owned.table === table ? owned : undefined,
  ),
);

/** The fields in scope that `accept`, for words that imply a field without naming it. */
export function implied(accept: (field: Field) => boolean): Parser<Field> {
  return assume(({ scope }) => scope.flatMap(fieldsOf).filter(accept));
}

/** An adjective of this degree, with each field that it may measure. */
export function scaled(degree: "comparative" | "superlative"): Parser<{ field: Field; high: boolean }> {
  const onScale = (scale: Scale): Parser<Field> =>
    implied((each) => isOrdered(each) && partsOf(each.column.name).some((part) => scale.measures.includes(part)));
  return either(
    ...SCALES.map((scale) =>
      doubt(
        0.2,
        map(after(words(scale[degree]), onScale(scale)), (each) => ({ field: each, high: scale.high })),
      ),
    ),
  );
}

export function isText({ column }: Field): boolean {
  return column.type === "text";
}

export function isKey({ table, column }: Field): boolean {
  const keys = [table.primaryKey.length === 1 ? table.primaryKey : [], ...table.foreignKeys.map((key) => key.columns)];
  return keys.flat().includes(column.name) || partsOf(column.name).at(-1) === "id";
}

/** A number that measures, as against one that identifies. */
export function isQuantity(each: Field): boolean {
  return isNumeric(each) && !isKey(each);
}

/** Its values are dates that sort as time does. */
export function isDated(each: Field): boolean {
  const sample = each.column.profile?.min ?? each.column.profile?.values[0]?.value;
  return sample === undefined ? isTemporal(each) : /^\d{4}-\d\d-\d\d/.test(String(sample));
}

export function isOrdered(each: Field): boolean {
  return isNumeric(each) || isDated(each);
}

/** The columns by which people know a table's rows: its name or title, or a first and a last name. */
export function labelsOf(table: CatalogTable): Field[] {
  const own = partsOf(table.name).join("");
  const texts = fieldsOf(table).filter(isText);
  const ending = (pattern: RegExp): Field[] =>
    texts.filter(({ column }) => pattern.test(partsOf(column.name).join(" ")));
  const personal = [
    ending(/\b(?:first ?name|f ?name|forename|given name)$/),
    ending(/\b(?:last ?name|l ?name|surname|family name)$/),
  ];
  if (personal.every((found) => found.length === 1)) return personal.flat();
  const labels = texts.filter(({ column }) => {
    const name = partsOf(column.name).join("");
    const prefix = name.replace(/(?:name|title)$/, "");
    return name === own || (prefix !== name && (own.includes(prefix) || abbreviates(prefix, own)));
  });
  return labels.length === 1 ? labels : [];
}

/** "name" or "full name", in a table that keeps it in two columns. */
export const fullName: Parser<Field[]> = after(
  words("name|names|full name|full names"),
  assume(({ scope }) => scope.map(labelsOf).filter((labels) => labels.length > 1)),
);

export function keyOf(table: CatalogTable): Field[] {
  return table.primaryKey.flatMap((name) => fieldNamed(table, name) ?? []);
}
