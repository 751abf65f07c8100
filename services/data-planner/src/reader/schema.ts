import type { CatalogColumn, CatalogSource, CatalogTable } from "@weir/messages";
import { abbreviates, partsOf, wordSet } from "./link/word-forms.ts";

/**
 * A part of a schema, which serializes to JSON as its id. There is one object for each part, so they compare with
 * `===`.
 */
interface Identified {
  readonly id: string;
  toJSON(): string;
}

/** A table, as the kind of thing that its rows are. */
export interface Entity extends Identified {
  readonly table: CatalogTable;
  /** The words of its name, in the singular. */
  readonly words: readonly string[];
  readonly fields: Field[];
  /** The columns that tell its rows apart. Empty where none are known to. */
  readonly key: Field[];
  /** The columns by which people know a row: a name or a title, or a first and a last name. */
  readonly labels: Field[];
  readonly links: Link[];
}

export interface Field extends Identified {
  readonly entity: Entity;
  readonly column: CatalogColumn;
  readonly words: readonly string[];
}

/** A foreign key. */
export interface Link extends Identified {
  readonly child: Entity;
  readonly parent: Entity;
  readonly on: readonly { readonly child: Field; readonly parent: Field }[];
  /** True if each parent has at most one child. */
  readonly isUnique: boolean;
}

export interface Schema {
  readonly source: CatalogSource;
  readonly entities: readonly Entity[];
}

const schemas = new WeakMap<CatalogSource, Schema>();

export function schemaOf(source: CatalogSource): Schema {
  const known = schemas.get(source);
  if (known) return known;
  const entities = source.tables.filter(({ columns }) => columns.length > 0).map(entityOf);
  for (const entity of entities) addLinks(entity, entities);
  for (const entity of entities) {
    entity.key.push(...keyOf(entity));
    entity.labels.push(...labelsOf(entity));
  }
  schemas.set(source, { source, entities });
  return schemaOf(source);
}

const identified = (id: string): Identified => ({ id, toJSON: () => id });

function entityOf(table: CatalogTable): Entity {
  const words = partsOf(table.path?.at(-1) ?? table.name);
  const entity: Entity = { ...identified(table.name), table, words, fields: [], key: [], labels: [], links: [] };
  for (const column of table.columns)
    entity.fields.push({ ...identified(`${table.name}/${column.name}`), entity, column, words: partsOf(column.name) });
  return entity;
}

export function fieldNamed({ fields }: Entity, name = ""): Field | undefined {
  return fields.find(({ column }) => column.name.toLowerCase() === name.toLowerCase());
}

function addLinks(child: Entity, entities: readonly Entity[]): void {
  const { foreignKeys, primaryKey } = child.table;
  for (const { table, columns, references } of foreignKeys) {
    const parent = entities.find(({ id }) => id === table);
    const on = columns.flatMap((name, index) => {
      const [own, other] = [fieldNamed(child, name), parent && fieldNamed(parent, references[index])];
      return own && other ? [{ child: own, parent: other }] : [];
    });
    const id = `${child.id}/${columns}/${table}`;
    if (!parent || on.length < columns.length || child.links.some((link) => link.id === id)) continue;
    const isUnique = primaryKey.length > 0 && primaryKey.every((name) => columns.includes(name));
    const link = { ...identified(id), child, parent, on, isUnique };
    for (const entity of new Set([child, parent])) entity.links.push(link);
  }
}

function keyOf(entity: Entity): Field[] {
  const declared = entity.table.primaryKey.flatMap((name) => fieldNamed(entity, name) ?? []);
  if (declared.length > 0) return declared;
  const referenced = entity.links.find(({ parent }) => parent === entity)?.on.map(({ parent }) => parent);
  const [first] = entity.fields;
  const looksLikeKey = first && !isReference(first) && (isText(first) || isKey(first)) && distinctShare(first) === 1;
  return referenced ?? (looksLikeKey ? [first] : []);
}

function labelsOf({ fields, words }: Entity): Field[] {
  const texts = fields.filter((field) => isText(field) && !isReference(field));
  const ending = (pattern: RegExp): Field[] => texts.filter((field) => pattern.test(field.words.join(" ")));
  const personal = [
    ending(/\b(?:first ?name|f ?name|forename|given name)$/),
    ending(/\b(?:last ?name|l ?name|surname|family name)$/),
  ];
  if (personal.every((found) => found.length === 1)) return personal.flat();
  const own = words.join("");
  const naming = (noun: string): Field[] =>
    texts.filter((field) => {
      const name = field.words.join("");
      const prefix = name.slice(0, -noun.length);
      return name.endsWith(noun) && (prefix === "full" || own.includes(prefix) || abbreviates(prefix, own));
    });
  const firms = ending(/^(?:company|business|organi[sz]ation)(?: name)?$/).filter(
    (field) => distinctShare(field) === 1,
  );
  return [...["name", "title", own].map(naming), firms].find((found) => found.length === 1) ?? [];
}

export const isText = ({ column }: Field): boolean => column.type === "text";

export const isNumeric = ({ column }: Field): boolean => column.type === "integer" || column.type === "number";

export const isReference = (field: Field): boolean =>
  field.entity.links.some(({ on }) => on.some(({ child }) => child === field));

export const isLabel = (field: Field): boolean => field.entity.labels.includes(field);

export const isOwnKey = (field: Field): boolean => field.entity.key.length === 1 && field.entity.key[0] === field;

export const isKey = (field: Field): boolean => isOwnKey(field) || isReference(field) || field.words.at(-1) === "id";

/** Whether a column is a number that measures something, as opposed to an id. */
export const isQuantity = (field: Field): boolean => isNumeric(field) && !isKey(field);

/** Whether a column's values are ISO dates or times, whatever type the source gives them. */
export function isDated({ column: { type, profile } }: Field): boolean {
  const sample = profile?.min ?? profile?.values[0]?.value;
  return sample === undefined ? type === "date" || type === "timestamp" : /^\d{4}-\d\d-\d\d/.test(String(sample));
}

/** Years of the calendar, as against a number of years. */
export const holdsYears = (field: Field): boolean =>
  isNumeric(field) && field.words.includes("year") && Number(field.column.profile?.max ?? 1000) >= 1000;

export const isOrdered = (field: Field): boolean => isNumeric(field) || isDated(field);

/** Whether some rows may have no value for a column, because it is null or because their reference to its table is. */
export const mayBeMissing = ({ column, entity }: Field): boolean =>
  Boolean(column.profile?.nulls) ||
  entity.links.some(({ parent, on }) => parent === entity && on.some(({ child }) => child.column.profile?.nulls));

/** The share of distinct values in a column's sample: near 0 for a few categories, and 1 if all differ. */
export function distinctShare({ column: { profile } }: Field): number {
  return profile && profile.sampled > 0 ? profile.distinct / profile.sampled : 0;
}

export const hasWord = (field: Field, words: ReadonlySet<string>): boolean =>
  field.words.some((word) => words.has(word));

const ADDITIVE_WORDS =
  wordSet(`total amount revenue sale quantity qty unit hour day minute spend spent profit cost fee value
  distance litre liter gallon count`);
const RATES = wordSet("price rate average avg per percent");

/** Whether a column's name alone means its sum over rows, as in "hours by project". */
export const isAdditive = (field: Field): boolean =>
  isQuantity(field) && hasWord(field, ADDITIVE_WORDS) && !hasWord(field, RATES);

const MONEY = wordSet("price cost total amount fee salary wage pay revenue budget balance value charge rent fare");

export const isMoney = (field: Field): boolean => isQuantity(field) && hasWord(field, MONEY);

const PERIODIC: Readonly<Record<string, string>> = {
  hourly: "hour",
  daily: "day",
  nightly: "night",
  weekly: "week",
  monthly: "month",
};

/** What a column is charged for each of: "word" for `rate_per_word`, and "hour" for `hourly_rate`. */
export function perUnitOf({ words }: Field): string | undefined {
  if (words.includes("per")) return words[words.indexOf("per") + 1];
  return Object.entries(PERIODIC).find((forms) => words.slice(0, -1).some((word) => forms.includes(word)))?.[1];
}

/** Whether a column is a rate that is charged, as opposed to a rate of tax or of growth. */
export const isTariff = (field: Field): boolean =>
  field.words.includes("rate") && (field.words.length === 1 || perUnitOf(field) !== undefined);

/** The column that says which currency each row's money is in, where they differ. */
export function currencyOf({ fields }: Entity): Field | undefined {
  return fields.find(({ words, column }) => words.includes("currency") && Number(column.profile?.distinct) > 1);
}

const SCORES = wordSet("rating score star");

/**
 * A table's only score or rating column. Undefined if related rows hold money, since "best" might then mean by revenue.
 */
export function scoreOf(entity: Entity): Field | undefined {
  const scores = entity.fields.filter((field) => isQuantity(field) && hasWord(field, SCORES));
  const bringsMoney = entity.links.some(({ child }) => child !== entity && child.fields.some(isMoney));
  return scores.length === 1 && !bringsMoney ? scores[0] : undefined;
}

const ENDS = {
  from: wordSet("from origin source departure sender pickup"),
  to: wordSet("to destination dest arrival recipient dropoff"),
};

/** Which end of a journey or a transfer a column holds, in a table that has both. */
export function endOf(field: Field): "from" | "to" | undefined {
  const hasBoth = [ENDS.from, ENDS.to].every((end) => field.entity.fields.some((each) => hasWord(each, end)));
  return (["from", "to"] as const).find((end) => hasBoth && hasWord(field, ENDS[end]));
}

/** The values by which a yes-or-no column stores yes and no. Undefined for any other column. */
export function flagValues(
  field: Field,
): { yes: string | number | boolean; no: string | number | boolean } | undefined {
  const { type, name, profile } = field.column;
  const seen = profile?.values.map(({ value }) => value) ?? [];
  const isBinary = seen.every((value) => typeof value === "boolean" || value === 0 || value === 1);
  if (type === "boolean") return isBinary ? { yes: true, no: false } : undefined;
  const isPredicate = /^(?:is|has)$/.test(field.words[0] ?? "") || /^(?:\w+ed|paid|active)$/i.test(name);
  if (type === "integer") return isBinary && isPredicate ? { yes: 1, no: 0 } : undefined;
  const [yes, no] = [/^(?:yes|y|true)$/i, /^(?:no|n|false)$/i].map((word) =>
    seen.find((each) => word.test(String(each))),
  );
  return yes && no && seen.length === 2 ? { yes, no } : undefined;
}

/** Nouns that stand for an amount of money as well as for a record of it. */
const SUMS = wordSet("expense sale payment donation cost charge fee earning purchase");

/** A table's money column, if it has exactly one. */
export function moneyFieldOf({ fields }: Entity): Field | undefined {
  const amounts = fields.filter(isMoney);
  return amounts.length === 1 ? amounts[0] : undefined;
}

/** Whether a table's name stands for money: "total expenses" is a sum, whereas "total visits" is a count. */
export const standsForMoney = (entity: Entity): boolean =>
  SUMS.has(entity.words.at(-1) ?? "") && moneyFieldOf(entity) !== undefined;

/** What tells a person which row this is: its labels, or else a first text that no two rows share. */
export function captionOf({ labels, fields }: Entity): Field[] {
  const text = fields.find((field) => isText(field) && !isKey(field) && !isDated(field) && !field.column.sensitive);
  return labels.length === 0 && text && distinctShare(text) === 1 ? [text] : labels;
}

const PERSONAL = wordSet("email phone birth dob age gender sex salary nationality");

/** Whether a table's rows are people, so that "who" can ask for them. */
export function isPeople({ labels, fields, words }: Entity): boolean {
  const isAgentNoun = /(?:[eo]r|ee|ist|(?<!m|ev)ent|person|staff)$/.test(words.at(-1) ?? "");
  // A job has a salary too, but it has a title and no name.
  const isPersonal = labels[0]?.words.at(-1) !== "title" && fields.some((each) => hasWord(each, PERSONAL));
  return labels.length > 1 || (labels.length === 1 && (isAgentNoun || isPersonal));
}

const BEGINNINGS = wordSet("created opened placed issued submitted start hire hired joined signup registered");
/** Events that begin a row only if no other date comes before them: a parcel is sent, and then received. */
const ARRIVALS = wordSet("received reported logged raised filed requested ordered admitted applied enrolled posted");

/** The columns that may hold a row's creation date: the one that clearly does, and otherwise all its dates. */
export function datesOf(entity: Entity): Field[] {
  const dates = entity.fields.filter((field) => isDated(field) || holdsYears(field));
  const isPlain = ({ words }: Field): boolean =>
    words.every((word) => ["date", "time", "timestamp", "year", "of", ...entity.words].includes(word));
  const choices = [
    dates.filter(isPlain),
    dates.filter((field) => hasWord(field, BEGINNINGS)),
    dates.slice(0, 1).filter((field) => hasWord(field, ARRIVALS)),
  ];
  return choices.find((found) => found.length > 0) ?? dates.filter(({ words }) => !/birth|dob/.test(words.join()));
}
