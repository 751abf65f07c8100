import { groupBy } from "@weir/core";
import type { CatalogColumn, CatalogLevel, CatalogSource, CatalogTable, DataHit } from "@weir/messages";
import type { SearchDocument, TableDocument } from "@weir/search";
import type { Loaded } from "../catalog/catalog-store.ts";
import type { History } from "../catalog/entry.ts";
import { valueNamed } from "../catalog/names.ts";

const MAX_QUERIES_PER_TABLE = 30;
const MAX_PARTS_NAMED = 200;

/** The fields of a hit that do not depend on the query. */
export type HitFields = Pick<DataHit, "name" | "source" | "table" | "column" | "description"> & {
  /** The sources that it belongs to or holds. */
  readonly sources: readonly string[];
  readonly columns?: readonly CatalogColumn[];
};

export interface Indexed<Document> {
  readonly document: Document;
  readonly subject: HitFields;
}

const idOf = (...names: string[]): string => JSON.stringify(names);
const sentences = (...parts: (string | undefined)[]): string | undefined =>
  parts.filter(Boolean).join(". ") || undefined;
const searchable = ({ columns }: CatalogTable): CatalogColumn[] => columns.filter(({ sensitive }) => !sensitive);

/** The words that a column holds, and what its codes mean. Sorted, so that a shift in counts changes nothing. */
function valueTexts({ profile }: CatalogColumn): string[] {
  const texts = (profile?.values ?? []).flatMap(({ value, meaning, synonyms = [] }) => [value, meaning, ...synonyms]);
  return texts.filter((text): text is string => typeof text === "string" && /\p{L}/u.test(text)).sort();
}

export function tableDocuments(source: CatalogSource, history: History | undefined): Indexed<TableDocument>[] {
  const links = source.tables.flatMap(({ name, foreignKeys }) => foreignKeys.map(({ table }) => [name, table]));
  for (const { name, from, to, edges } of source.graph?.relations ?? []) {
    for (const label of [from, to])
      links.push([edges?.table ?? name, source.graph?.nodes.find((node) => node.label === label)?.table ?? name]);
  }
  const references = groupBy(links, ([name]) => name);
  // Past questions hold names and values, so a restricted view gets none: it cannot tell which of them it may see.
  const asked = [...((source.viewOf && source.guarded ? undefined : history?.queries) ?? []), ...source.examples];
  const questions = groupBy(
    asked.flatMap(({ question, tables }) => tables.map((table) => ({ table, question }))),
    ({ table }) => table,
  );

  return source.tables.map((table) => {
    const { name, description } = table;
    const terms = source.terms.filter((term) => term.table?.toLowerCase() === name.toLowerCase());
    const metrics = (source.metrics ?? []).filter((metric) => metric.table.toLowerCase() === name.toLowerCase());
    const phrases = [
      ...(table.synonyms ?? []),
      ...terms.flatMap(({ term, synonyms = [] }) => [term, ...synonyms]),
      ...metrics.flatMap(({ name, synonyms = [] }) => [name, ...synonyms]),
    ];
    const columns = searchable(table);
    const document = {
      id: idOf(source.name, name),
      group: source.name,
      groupDescription: source.description,
      name,
      description: sentences(description, ...phrases),
      columns: columns.map((column) => ({
        name: column.name,
        description: sentences(column.description, ...(column.synonyms ?? [])),
        values: valueTexts(column),
      })),
      references: [...new Set(references.get(name)?.map(([, other = name]) => idOf(source.name, other)))],
      queries: [...new Set(questions.get(name)?.map(({ question }) => question))].slice(-MAX_QUERIES_PER_TABLE),
    };
    return {
      document,
      subject: { name, source: source.name, sources: [source.name], table: name, description, columns },
    };
  });
}

/** The documents of every level but that of tables. */
export function levelDocuments(
  level: Exclude<CatalogLevel, "table">,
  all: readonly Loaded[],
): Indexed<SearchDocument>[] {
  switch (level) {
    case "column":
      return all.flatMap(({ source }) =>
        source.tables.flatMap((table) => searchable(table).map((column) => columnDocument(source, table, column))),
      );
    case "database":
      return all.flatMap(({ source, entry }) =>
        [...groupBy(source.tables, ({ database }) => database ?? source.name)].map(([name, tables]) => {
          const description = valueNamed(entry.edits.databases, name)?.description;
          return container({ name, source: source.name, sources: [source.name], description }, tables);
        }),
      );
    case "source":
      return all.map(({ source: { name, description, tables } }) =>
        container({ name, source: name, sources: [name], description }, tables),
      );
    case "lake":
    case "lakehouse":
      return [
        ...groupBy(
          all.map(({ source }) => source),
          (source) => source[level],
        ),
      ].flatMap(([name, sources]) => {
        if (name === undefined) return [];
        const description = sentences(...sources.map((source) => sentences(source.name, source.description)));
        const subject = { name, source: "", sources: sources.map((source) => source.name), description };
        return container(
          subject,
          sources.flatMap(({ tables }) => tables),
        );
      });
  }
}

function columnDocument(source: CatalogSource, table: CatalogTable, column: CatalogColumn): Indexed<SearchDocument> {
  const { name, description } = column;
  return {
    document: {
      id: idOf(source.name, table.name, name),
      name,
      description: sentences(`${table.name} ${name}`, description, ...(column.synonyms ?? [])),
      details: [source.name, ...valueTexts(column)],
    },
    subject: {
      name,
      source: source.name,
      sources: [source.name],
      table: table.name,
      column: name,
      description,
      columns: [column],
    },
  };
}

/** The search document of something that contains tables, made from those tables. */
function container(subject: HitFields, tables: readonly CatalogTable[]): Indexed<SearchDocument> {
  const named = tables.slice(0, MAX_PARTS_NAMED);
  const document = {
    id: idOf(subject.source, subject.name),
    name: subject.name,
    description: sentences(subject.description, named.map(({ name }) => name).join(", ")),
    details: named.map((table) => [table.description ?? "", ...searchable(table).map(({ name }) => name)].join(" ")),
  };
  return { document, subject };
}
