import type { Json } from "@weir/core";
import type { CatalogColumn, CatalogTable, CodedValue } from "@weir/messages";
import { splitWords } from "@weir/search";
import { CODE_LISTS } from "./standard-codes.ts";

const MAX_CODE_LENGTH = 6;
/** With no hint in the column's name, this many values must all be on one list before they are taken for its codes. */
const MIN_UNHINTED_CODES = 8;
const MIN_HINTED_SHARE = 0.6;
const CODE_WORDS = new Set(["code", "cd", "abbr", "abbrev", "abbreviation", "id", "key", "iso"]);
const NAME_WORDS = new Set(["name", "title", "label", "description", "desc", "text"]);

type Meanings = ReadonlyMap<Json | undefined, string | undefined>;

function holdsCodes({ type, profile }: CatalogColumn): boolean {
  const isShort = ({ value }: CodedValue): boolean => String(value).length <= MAX_CODE_LENGTH;
  return type === "text" && profile !== undefined && profile.values.length > 0 && profile.values.every(isShort);
}

function explained(column: CatalogColumn, meanings: Meanings | undefined): CatalogColumn {
  if (!meanings || !column.profile) return column;
  const values = column.profile.values.map((coded) => ({
    ...coded,
    meaning: meanings.get(coded.value) ?? coded.meaning,
  }));
  return { ...column, profile: { ...column.profile, values } };
}

/** Says what codes stand for, from a column that spells them out (`state_code`, `state_name`) or a standard list. */
export function withMeanings(columns: readonly CatalogColumn[], rows: readonly (readonly Json[])[]): CatalogColumn[] {
  return columns.map((column, at) =>
    holdsCodes(column) ? explained(column, fromSibling(columns, at, rows) ?? fromStandard(column)) : column,
  );
}

function fromSibling(
  columns: readonly CatalogColumn[],
  at: number,
  rows: readonly (readonly Json[])[],
): Meanings | undefined {
  const subject = (name: string, dropped: ReadonlySet<string>): string =>
    splitWords(name)
      .filter((word) => !dropped.has(word))
      .join(" ");
  const wanted = subject(columns[at]?.name ?? "", CODE_WORDS);
  const sibling = columns.findIndex(
    (other, otherAt) =>
      otherAt !== at && other.type === "text" && !holdsCodes(other) && subject(other.name, NAME_WORDS) === wanted,
  );
  if (sibling === -1) return undefined;
  const meanings = new Map<Json | undefined, string>();
  for (const { [at]: code, [sibling]: meaning } of rows) {
    if (code === null || typeof meaning !== "string") continue;
    if ((meanings.get(code) ?? meaning) !== meaning) return undefined;
    meanings.set(code, meaning);
  }
  return meanings;
}

function fromStandard({ name, profile }: CatalogColumn): Meanings | undefined {
  const codes = (profile?.values ?? []).map(({ value }) => String(value)).filter((code) => code !== "");
  const words = splitWords(name).join(" ");
  const hinted = CODE_LISTS.filter(({ hint }) => hint.test(words));
  if (hinted.length === 0 && codes.length < MIN_UNHINTED_CODES) return undefined;
  const needed = hinted.length > 0 ? codes.length * MIN_HINTED_SHARE : codes.length;
  return (hinted.length > 0 ? hinted : CODE_LISTS)
    .map((list) => new Map(codes.map((code) => [code, list.meaningOf(code)])))
    .find((meanings) => [...meanings.values()].filter((meaning) => meaning !== undefined).length >= needed);
}

/** A column that refers to a table of codes takes their meanings from it. */
export function withReferredMeanings(tables: readonly CatalogTable[]): CatalogTable[] {
  const byName = new Map(tables.map((table) => [table.name, table]));
  return tables.map((table) => ({
    ...table,
    columns: table.columns.map((column) => {
      const key = table.foreignKeys.find(({ columns }) => columns.length === 1 && columns[0] === column.name);
      const target = byName.get(key?.table ?? "")?.columns.find(({ name }) => name === key?.references[0]);
      return explained(
        column,
        target?.profile && new Map(target.profile.values.map(({ value, meaning }) => [value, meaning])),
      );
    }),
  }));
}
