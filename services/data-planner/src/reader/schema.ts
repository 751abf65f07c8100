import type { CatalogColumn, CatalogSource, CatalogTable } from "@weir/messages";
import { abbreviates, expandedPartsOf, wordSet } from "./link/word-forms.ts";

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
  /** The words of its name, in the singular and with common abbreviations spelled out. */
  readonly words: readonly string[];
  /** Set if the table does not store the column, and it is worked out from others. */
  readonly derived?: { readonly kind: "product" | "age"; readonly from: readonly Field[] };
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
  const tables = source.tables.filter(({ columns }) => columns.length > 0);
  const prefix = sharedPrefix(tables);
  const entities = tables.map((table) => entityOf(table, prefix));
  for (const entity of entities) addLinks(entity, entities);
  for (const entity of entities) {
    entity.key.push(...keyOf(entity));
    entity.labels.push(...labelsOf(entity));
    entity.fields.push(...derivedFields(entity));
  }
  schemas.set(source, { source, entities });
  return schemaOf(source);
}

const identified = (id: string): Identified => ({ id, toJSON: () => id });

const wordsOf = (table: CatalogTable): string[] => expandedPartsOf(table.path?.at(-1) ?? table.name);

/** A word that starts every table's name, such as `tbl` or `hr`, and so tells none apart. */
function sharedPrefix(tables: readonly CatalogTable[]): string | undefined {
  const names = tables.map(wordsOf);
  const [prefix] = names[0] ?? [];
  return names.length > 2 && names.every((words) => words.length > 1 && words[0] === prefix) ? prefix : "tbl";
}

function entityOf(table: CatalogTable, prefix: string | undefined): Entity {
  const words = wordsOf(table).filter((word, at, all) => at > 0 || word !== prefix || all.length === 1);
  const entity: Entity = { ...identified(table.name), table, words, fields: [], key: [], labels: [], links: [] };
  for (const column of table.columns)
    entity.fields.push({
      ...identified(`${table.name}/${column.name}`),
      entity,
      column,
      words: expandedPartsOf(column.name),
    });
  return entity;
}

/** The columns that people ask for, and that a table leaves to be worked out: an age, a line's total, the value of stock. */
function derivedFields(entity: Entity): Field[] {
  const named = (pattern: RegExp): Field[] => entity.fields.filter((each) => pattern.test(each.words.join(" ")));
  const only = (pattern: RegExp): Field | undefined => (named(pattern).length === 1 ? named(pattern)[0] : undefined);
  const derive = (name: string, kind: "product" | "age", ...from: (Field | undefined)[]): Field[] => {
    const fits = (each: Field | undefined): each is Field =>
      each !== undefined && !each.column.sensitive && (kind === "age" ? isDated : isNumeric)(each);
    if (!from.every(fits)) return [];
    const column = { name, type: kind === "age" ? "integer" : "number", unit: from[1]?.column.unit } as const;
    return [
      { ...identified(`${entity.id}/*${name}`), entity, column, words: name.split("_"), derived: { kind, from } },
    ];
  };
  const price = only(/price|unit cost/);
  const isLine = entity.labels.length === 0 && named(/total|amount|discount|value/).length === 0;
  return [
    ...(named(/\bage\b/).length === 0 ? derive("age", "age", only(/birth|^dob$/)) : []),
    ...(isLine ? derive("line_total", "product", only(/^(?:quantity|unit)(?: ordered| sold)?$/), price) : []),
    ...(named(/value/).length === 0
      ? derive("stock_value", "product", only(/^(?:unit in |quantity )?(?:stock|on hand)(?: quantity| level)?$/), price)
      : []),
  ];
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
      return (
        name.endsWith(noun) &&
        (/^(?:full|display|legal)$/.test(prefix) || own.includes(prefix) || abbreviates(prefix, own))
      );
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
export const isQuantity = (field: Field): boolean => isNumeric(field) && !isKey(field) && !isSerial(field);

/** Whether a column tells its table's rows apart for people: a key, a name, or a number such as `invoice_no`. */
export const identifies = (field: Field): boolean => isOwnKey(field) || isLabel(field) || isSerial(field);

export function isSerial(field: Field): boolean {
  const rest = field.words
    .filter(
      (word) => !field.entity.words.includes(word) && word !== field.entity.words.map(([first]) => first).join(""),
    )
    .join(" ");
  return /^(?:number|no|num|ref|reference|code)$/.test(rest) && !isReference(field) && distinctShare(field) === 1;
}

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

/** Whether a column's name alone could be the word for a row's state. */
export const isStatus = ({ words }: Field): boolean => /^(?:status|stage|state)$/.test(words.at(-1) ?? "");

/** Whether the catalog saw a value like this in any of a table's columns. */
export const holdsValue = ({ fields }: Entity, pattern: RegExp): boolean =>
  fields.some(({ column }) => column.profile?.values.some(({ value }) => pattern.test(String(value))));

export const parentsOf = (entity: Entity): Entity[] =>
  entity.links.flatMap(({ child, parent }) => (child === entity && parent !== entity ? [parent] : []));

export const childrenOf = (entity: Entity): Entity[] =>
  entity.links.flatMap(({ child, parent }) => (parent === entity && child !== entity ? [child] : []));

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
export function flagValues(field: Field): Record<"yes" | "no", string | number | boolean> | undefined {
  const { type, name, profile } = field.column;
  if (Number(profile?.distinct) > 2) return undefined;
  const seen = profile?.values.map(({ value }) => value) ?? [];
  const isBinary = seen.every((value) => typeof value === "boolean" || value === 0 || value === 1);
  if (type === "boolean") return isBinary ? { yes: true, no: false } : undefined;
  const isPredicate = /^(?:is|has)$/.test(field.words[0] ?? "") || /(?:ed|paid|active|flag|yn)$/i.test(name);
  const isCount = isKey(field) || /[^s]s$|count|num|qty|quantity|stock/i.test(name);
  if (type === "integer")
    return isBinary && (isPredicate || (seen.length === 2 && !isCount)) ? { yes: 1, no: 0 } : undefined;
  const [yes, no] = [/^(?:yes|y|true|t)$/i, /^(?:no|n|false|f)$/i].map((word) =>
    seen.find((each) => word.test(String(each))),
  );
  return yes && no ? { yes, no } : undefined;
}

/** What tells a person which row this is: its labels, or else a first text that no two rows share. */
export function captionOf({ labels, fields }: Entity): Field[] {
  const text = fields.find((field) => isText(field) && !isKey(field) && !isDated(field) && !field.column.sensitive);
  return labels.length === 0 && text && distinctShare(text) === 1 ? [text] : labels;
}

/** Whether a column's values are ISO dates or times, whatever type the source gives them. */
export function isDated({ column: { type, profile } }: Field): boolean {
  const sample = profile?.min ?? profile?.values[0]?.value;
  if (sample === undefined) return type === "date" || type === "timestamp";
  return typeof sample === "string" && /^\d{4}-\d\d-\d\d/.test(sample);
}

const PERSONAL = wordSet("email phone birth dob age gender sex salary nationality hire hired");
/** Nouns for things that end as those for people do. */
const THINGS =
  wordSet(`order matter meter chapter container center server printer trailer voucher ledger transfer offer semester
  quarter sector floor color tier filter sensor motor theater paper letter tower cluster folder list playlist component ingredient content`);
const PERSON = /(?:[eo]r|ee|ist|ian|(?<!m|ev)ent|(?<!r|l)ant|person|staff|guest|patron|rep|vet|nurse|coach)$/;

/** Whether a table's rows are people, so that "who" can ask for them. */
export function isPeople({ labels, fields, words }: Entity): boolean {
  // A job has a salary too, but it has a title and no name.
  if (labels[0]?.words.some((word) => ORGANIZATIONS.has(word) || word === "title") || THINGS.has(words.at(-1) ?? ""))
    return false;
  const isPersonal = fields.some((each) => hasWord(each, PERSONAL));
  return labels.length > 1 || (labels.length === 1 && (PERSON.test(words.at(-1) ?? "") || isPersonal));
}

const STAFF =
  wordSet(`employee staff agent rep officer handler technician engineer driver vet doctor nurse tutor teacher instructor
  coach recruiter fundraiser consultant manager adviser advisor`);

/** Whether a table's rows are the company's own people. */
export const isStaff = (entity: Entity): boolean =>
  isPeople(entity) &&
  (STAFF.has(entity.words.at(-1) ?? "") || entity.fields.some(({ words }) => /^hired?$/.test(words[0] ?? "")));

const ORGANIZATIONS = wordSet("account company organization organisation business firm");

/** Whether a table's rows are people or companies. */
export const isParty = (entity: Entity): boolean =>
  isPeople(entity) ||
  entity.labels.some(({ words }) => [...words, ...entity.words].some((word) => ORGANIZATIONS.has(word)));
