import {
  type CatalogChange,
  type CatalogColumn,
  type CatalogSource,
  type CatalogTable,
  metricSql,
  type SourceSync,
  type SyncReport,
} from "@weir/messages";
import { showCount } from "../figures.ts";
import { table } from "../terminal.ts";

const MAX_CHANGES_SHOWN = 20;
const MAX_VALUES_SHOWN = 5;
const MAX_VALUE_LENGTH = 30;

const lines = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join("\n");

type Described = Pick<CatalogColumn, "description" | "describedBy" | "synonyms" | "unit">;

function described({ description, describedBy, synonyms = [], unit }: Described): string {
  const drafted = description !== undefined && describedBy === "model" && "(model-written)";
  return [description, drafted, unit && `(in ${unit})`, synonyms.length > 0 && `(also: ${synonyms.join(", ")})`]
    .filter(Boolean)
    .join(" ");
}

export function reportText({ sources, failed, embedded }: SyncReport): string {
  if (sources.length + failed.length === 0) return "No source is registered. Add one with weir sources add.";
  return lines(
    ...sources.map(syncText),
    ...failed.map(({ name, error }) => `${name}: failed. ${error.message}`),
    `Synced ${showCount(sources.length, "source")}; embedded ${showCount(embedded, "text")}.`,
  );
}

function syncText({ name, kind, tables, rows, changes, breaks, unreadable, warnings }: SourceSync): string {
  const isNew = changes.length === tables && changes.every(({ change, column }) => change === "added" && !column);
  const shown = isNew ? [] : changes.slice(0, MAX_CHANGES_SHOWN);
  const changeText = ({ change, table, column, detail }: CatalogChange): string =>
    `  ${change === "data" ? "new data in" : change} ${table}${column ? `.${column}` : ""}${detail ? ` (${detail})` : ""}`;
  return lines(
    `${name} (${kind}): ${showCount(tables, "table")}, ${showCount(rows, "row")}${changes.length === 0 ? ", no change" : ""}`,
    ...shown.map(changeText),
    !isNew && changes.length > shown.length && `  and ${changes.length - shown.length} more changes (see --json)`,
    ...breaks.map(
      ({ kind, name, needs }) =>
        `  breaks the ${kind === "saved" ? "saved query" : kind} "${name}", which needs ${needs}`,
    ),
    ...unreadable.map(({ table, error }) => `  cannot read ${table}: ${error.message}`),
    ...warnings.map((warning) => `  note: ${warning}`),
  );
}

export function sourceText(source: CatalogSource): string {
  const { name, connection, tables, graph, terms, metrics = [], owner } = source;
  const [only] = tables.length === 1 ? tables : [];
  const rows = tables.map((one) => [one.name, one.kind, one.rows ?? "", one.columns.length, described(one)]);
  return lines(
    `${name} (${connection.kind}) ${connection.url}`,
    described(source),
    owner && `Owner: ${owner}`,
    only ? tableText(only) : table(["table", "kind", "rows", "columns", "description"], rows),
    ...(graph?.relations ?? []).map((relation) => `Relation: (${relation.from})-[${relation.name}]->(${relation.to})`),
    ...terms.map(({ term, sql, description }) => `Term: "${term}" is ${sql ?? description ?? "listed"}`),
    ...metrics.map((metric) =>
      `Metric: "${metric.name}" is ${metricSql(metric, undefined)} over ${metric.table} ${described(metric)}`.trim(),
    ),
  );
}

function tableText(entry: CatalogTable): string {
  const keyOf = ({ name }: CatalogColumn): string => {
    const keys = entry.foreignKeys.filter(({ columns }) => columns.includes(name));
    const joins = keys.map(
      ({ table, columns, references, inferred }) =>
        `-> ${table}.${references[columns.indexOf(name)]}${inferred ? " (inferred)" : ""}`,
    );
    return [...(entry.primaryKey.includes(name) ? ["primary"] : []), ...joins].join(", ");
  };
  const rows = entry.columns.map((column) => {
    const { name, type, profile } = column;
    return [
      name,
      type,
      keyOf(column),
      profile?.nulls ?? "",
      profile?.distinct ?? "",
      valuesText(column),
      described(column),
    ];
  });
  return lines(
    `${entry.name}: ${entry.kind}${entry.rows === undefined ? "" : `, ${showCount(entry.rows, "row")}`}`,
    described(entry),
    table(["column", "type", "key", "nulls", "distinct", "values", "description"], rows),
    ...entry.indices.map(
      ({ name, columns, unique }) => `Index: ${name} (${columns.join(", ")})${unique ? " unique" : ""}`,
    ),
    ...(entry.warnings ?? []).map((warning) => `Note: ${warning}`),
  );
}

function valuesText({ sensitive, withheld, profile }: CatalogColumn): string {
  if (withheld) return "(withheld until an admin releases it)";
  if (sensitive) return "(sensitive)";
  if (profile?.min !== undefined) return `${profile.min} to ${profile.max}`;
  const shown = (profile?.values ?? []).slice(0, MAX_VALUES_SHOWN);
  const texts = shown.map(({ value, meaning, synonyms = [] }) => {
    const words = [meaning ?? [], synonyms].flat().join(", ");
    return String(value).slice(0, MAX_VALUE_LENGTH) + (words && ` (${words})`);
  });
  return texts.join(", ") + (shown.length > 0 && shown.length < (profile?.distinct ?? 0) ? ", …" : "");
}
