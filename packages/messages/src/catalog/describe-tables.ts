import { clip, joined, oneLine } from "@weir/core";
import type { CatalogSource } from "./source.ts";
import type { CatalogColumn, CatalogTable } from "./table.ts";
import { metricSql } from "./vocabulary.ts";

const MAX_DESCRIPTION_CHARS = 1_000;
const MAX_NOTE_CHARS = 240;
const MAX_COLUMNS = 120;
/** A column with no more values than this is shown with all of them. */
const MAX_LISTED_VALUES = 20;
const MAX_VALUE_CHARS = 60;

export interface TableEntry {
  readonly source: CatalogSource;
  readonly table: CatalogTable;
}

const quoted = (name: string): string => (/^[a-z_]\w*$/i.test(name) ? name : `"${name.replaceAll('"', '""')}"`);
const alsoCalled = (synonyms: readonly string[] = []): string | false =>
  synonyms.length > 0 && `also called ${synonyms.join(", ")}`;

/** As SQL names it. */
export function tableName({ source, table }: TableEntry, withSource = true): string {
  return withSource ? `${quoted(source.name)}.${quoted(table.name)}` : quoted(table.name);
}

/** A table as a model is shown it, with no sensitive column. */
export function describeTable(entry: TableEntry, name = tableName(entry)): string {
  const { table } = entry;
  const columns = table.columns.filter(({ sensitive }) => !sensitive);
  const notes = [table.description && oneLine(table.description, MAX_DESCRIPTION_CHARS), alsoCalled(table.synonyms)];
  return joined(
    [
      joined([name, joined(notes, "; ")], " - "),
      ...columns.slice(0, MAX_COLUMNS).map((column) => `  ${describeColumn(column, table)}`),
      columns.length > MAX_COLUMNS &&
        `  and: ${oneLine(
          columns
            .slice(MAX_COLUMNS)
            .map(({ name }) => name)
            .join(", "),
          4 * MAX_DESCRIPTION_CHARS,
        )}`,
    ],
    "\n",
  );
}

function describeColumn(column: CatalogColumn, { primaryKey, foreignKeys }: CatalogTable): string {
  const { name, type, unit, description, synonyms } = column;
  const key = foreignKeys.find(({ columns }) => columns.includes(name));
  const notes = [
    description && oneLine(description, MAX_NOTE_CHARS),
    alsoCalled(synonyms),
    !key && describeValues(column),
  ];
  const facts = [
    quoted(name),
    type,
    unit && `in ${unit}`,
    primaryKey.includes(name) && "key",
    key && `-> ${quoted(key.table)}.${quoted(key.references[key.columns.indexOf(name)] ?? "")}`,
  ];
  return joined([joined(facts), joined(notes, "; ")], " - ");
}

/**
 * Lists all of a column's values where they are few, so that a model spells them rightly. Otherwise gives one example.
 */
function describeValues({ type, profile }: CatalogColumn): string | false {
  const values = profile?.values ?? [];
  const explained = values.filter(({ meaning, synonyms }) => meaning !== undefined || synonyms !== undefined);
  const isWhole = type === "text" && profile?.complete === true && values.length <= MAX_LISTED_VALUES;
  const shown = isWhole ? values : explained.length > 0 ? explained : type === "text" ? values.slice(0, 1) : [];
  const texts = shown.slice(0, 3 * MAX_LISTED_VALUES).map(({ value, meaning, synonyms = [] }) => {
    const words = joined([meaning, ...synonyms], ", ");
    return JSON.stringify(typeof value === "string" ? clip(value, MAX_VALUE_CHARS) : value) + (words && ` (${words})`);
  });
  return texts.length > 0 && `${isWhole ? "one of" : "such as"} ${texts.join(", ")}`;
}

/** A source's own description, and the company's words for what it holds. */
export function describeVocabulary(
  { name, description, tables, metrics = [], terms }: CatalogSource,
  prefix = `${name}.`,
): string[] {
  const line = (word: string, ...notes: (string | false | undefined)[]): string =>
    `${word}: ${oneLine(joined(notes, "; "), MAX_DESCRIPTION_CHARS)}`;
  return [
    ...(description ? [line(name, description)] : []),
    ...metrics.map((metric) =>
      line(
        metric.name,
        `${metricSql(
          metric,
          tables.find((table) => table.name === metric.table),
        )} over ${prefix}${metric.table}`,
        metric.datedBy && `dated by ${metric.datedBy}`,
        metric.unit && `in ${metric.unit}`,
        alsoCalled(metric.synonyms),
        metric.description,
      ),
    ),
    ...terms.map(({ term, sql, table, synonyms, description: about }) =>
      line(term, sql && joined([sql, table && `over ${prefix}${table}`]), alsoCalled(synonyms), about),
    ),
  ];
}
