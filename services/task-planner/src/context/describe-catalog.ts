import {
  type AgentSpec,
  type CatalogColumn,
  type CatalogSource,
  type CatalogTable,
  clip,
  describeSchema,
  isOptionalPort,
  type JsonObject,
  metricSql,
  schemaItems,
  schemaProperties,
} from "@weir/core";
import type { TableEntry } from "./sources.ts";

const MAX_DESCRIPTION_CHARS = 1_000;
const MAX_NOTE_CHARS = 240;
const MAX_COLUMNS = 120;
const MAX_PORTS = 40;
const MAX_FIELD_DEPTH = 3;
/** A column with no more values than this is shown with all of them. */
const MAX_LISTED_VALUES = 20;
const MAX_VALUE_CHARS = 60;
const MAX_LISTED_FILES = 30;

const oneLine = (text: string, maxChars: number): string => clip(text.replace(/\s+/g, " ").trim(), maxChars);
const quoted = (name: string): string => (/^[a-z_]\w*$/i.test(name) ? name : `"${name.replaceAll('"', '""')}"`);
const joined = (parts: readonly (string | false | undefined)[], separator = " "): string =>
  parts.filter(Boolean).join(separator);
const alsoCalled = (synonyms: readonly string[] = []): string | false =>
  synonyms.length > 0 && `also called ${synonyms.join(", ")}`;

/** As SQL names it. */
export const tableName = ({ source, table }: TableEntry): string => `${quoted(source.name)}.${quoted(table.name)}`;

export function describeAgent({ name, description, effect, inputs, outputs }: AgentSpec): string {
  const ports = Object.entries(inputs).filter(([, schema], at) => at < MAX_PORTS || !isOptionalPort(schema));
  const gives = Object.entries(outputs)
    .slice(0, MAX_PORTS)
    .map(([port, schema]) => `${port} ${describeSchema(schema)}`);
  return joined(
    [
      `${name}${effect === "read" ? "" : " (writes)"}: ${oneLine(description, MAX_DESCRIPTION_CHARS)}`,
      ...ports.flatMap(([port, schema]) => describeField(port, schema, isOptionalPort(schema), 1)),
      gives.length > 0 && `  gives: ${oneLine(gives.join("; "), MAX_DESCRIPTION_CHARS)}`,
    ],
    "\n",
  );
}

function describeField(name: string, schema: JsonObject, isOptional: boolean, depth: number): string[] {
  const about = typeof schema.description === "string" && `- ${oneLine(schema.description, MAX_NOTE_CHARS)}`;
  const format = typeof schema.format === "string" && `(${schema.format})`;
  const type = oneLine(describeSchema(schema), MAX_DESCRIPTION_CHARS);
  const record = schema.type === "array" ? schemaItems(schema) : schema;
  const required = Array.isArray(record.required) ? record.required : [];
  const fields = depth < MAX_FIELD_DEPTH ? Object.entries(schemaProperties(record)).slice(0, MAX_PORTS) : [];
  return [
    "  ".repeat(depth) + joined([`${name}${isOptional ? "?" : ""}:`, type, format, about]),
    ...fields.flatMap(([field, part]) => describeField(field, part, !required.includes(field), depth + 1)),
  ];
}

export function describeTable(entry: TableEntry): string {
  const { table } = entry;
  const columns = table.columns.filter(({ sensitive }) => !sensitive);
  const notes = [table.description && oneLine(table.description, MAX_DESCRIPTION_CHARS), alsoCalled(table.synonyms)];
  return joined(
    [
      joined([tableName(entry), joined(notes, "; ")], " - "),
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

/** A small set whole, so that a query spells its values rightly. Of a larger one, a single value shows the form. */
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
export function describeVocabulary({ name, description, tables, metrics = [], terms }: CatalogSource): string[] {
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
        )} over ${name}.${metric.table}`,
        metric.datedBy && `dated by ${metric.datedBy}`,
        metric.unit && `in ${metric.unit}`,
        alsoCalled(metric.synonyms),
        metric.description,
      ),
    ),
    ...terms.map(({ term, sql, table, synonyms, description: about }) =>
      line(term, sql && joined([sql, table && `over ${name}.${table}`]), alsoCalled(synonyms), about),
    ),
  ];
}

export function describeDocuments({ source, table }: TableEntry): string {
  const files = table.columns.find(({ name }) => name === "file")?.profile?.values ?? [];
  const listed = files.slice(0, MAX_LISTED_FILES).map(({ value }) => value);
  const notes = [source.description, listed.length > 0 && `files such as ${listed.join(", ")}`];
  return oneLine(joined([source.name, joined(notes, "; ")], ": "), MAX_DESCRIPTION_CHARS);
}
