import { createHash } from "node:crypto";
import { canonicalJson } from "@weir/core";
import type {
  CatalogColumn,
  CatalogGraph,
  CatalogSource,
  CatalogTable,
  ForeignKey,
  GraphRelation,
} from "@weir/messages";
import { withoutDraft } from "../catalog/edits.ts";
import { findNamed, mentions } from "../catalog/names.ts";
import type { ApplicableRules } from "./applicable-rules.ts";
import { canRead, isWhole, type Part, type Parts, readableParts } from "./readable-parts.ts";

export const digestOf = (value: unknown): string =>
  createHash("sha256").update(canonicalJson(value)).digest("base64url").slice(0, 22);

/**
 * A source as a principal under these rules sees it: without what it may not read, or anything derived from that.
 * Undefined where it may not read the source at all.
 */
export function viewOf(source: CatalogSource, applicable: ApplicableRules): CatalogSource | undefined {
  if (applicable.binding.some(({ only, table, columns }) => only && !table && !columns)) return undefined;
  const { access: _access, ...entry } = source;
  const view = { ...entry, revision: digestOf([source.revision, applicable]), viewOf: source.revision };
  const parts = readableParts(source.tables, applicable);
  const narrowed = source.tables.filter(({ name }) => !isWhole(parts.get(name)));
  if (narrowed.length === 0) return view;

  const hiddenNames = narrowed.flatMap(({ name }) => parts.get(name)?.hidden.map((column) => column.name) ?? name);
  const namesHidden = (...texts: (string | undefined)[]): boolean =>
    hiddenNames.some((name) => mentions(texts.join("\n"), name));
  // An example's question and query hold values, which may be those of someone else's rows.
  const withheld = narrowed.filter(({ name }) => parts.get(name)?.rowConditions.length !== 0);
  return {
    ...view,
    guarded: true,
    tables: source.tables.flatMap(({ name }) => {
      const part = parts.get(name);
      return part ? tableView(part, parts) : [];
    }),
    graph: source.graph && graphView(source.graph, parts),
    terms: source.terms.filter(
      ({ table, sql, description }) =>
        (table === undefined || parts.has(findNamed(source.tables, table)?.name ?? "")) &&
        !namesHidden(sql, description),
    ),
    metrics: source.metrics?.filter(
      ({ table, of, where, datedBy, description }) =>
        parts.has(findNamed(source.tables, table)?.name ?? "") && !namesHidden(of, where, datedBy, description),
    ),
    examples: source.examples.filter(
      ({ question, query, tables }) =>
        !namesHidden(question, query) && !withheld.some(({ name }) => tables.includes(name) || mentions(query, name)),
    ),
  };
}

/**
 * Whether the principal may read every value that a sync sampled from the table. Sensitive columns are never sampled.
 */
function mayReadSamples(part: Part | undefined): boolean {
  return part?.rowConditions.length === 0 && part.hidden.every(({ sensitive }) => sensitive);
}

function tableView(part: Part, parts: Parts): CatalogTable {
  const { table, hidden, rowConditions } = part;
  const isOpen = mayReadSamples(part);
  const shows = (columns: readonly string[]): boolean => canRead(parts, table.name, columns);
  const columnView = (column: CatalogColumn): CatalogColumn => {
    if (rowConditions.length > 0) return { ...withoutDraft(column), profile: undefined };
    if (!isOpen) return withoutMeanings(withoutDraft(column));
    const keys = table.foreignKeys.filter(({ columns }) => columns.includes(column.name));
    return keys.every((key) => mayReadCodeLabels(key, parts)) ? column : withoutMeanings(column);
  };
  return {
    ...(isOpen ? table : withoutDraft(table)),
    columns: table.columns.filter((column) => !hidden.includes(column)).map(columnView),
    primaryKey: shows(table.primaryKey) ? table.primaryKey : [],
    foreignKeys: table.foreignKeys.filter((key) => shows(key.columns) && canRead(parts, key.table, key.references)),
    indices: table.indices.filter(({ columns }) => shows(columns)),
    ...(!isWhole(part) && { bytes: undefined, version: undefined, reading: undefined, warnings: undefined }),
    ...(rowConditions.length > 0 && { rows: undefined, rowConditions: [...rowConditions] }),
  };
}

/**
 * Whether the principal may read every column that a key's code labels could have come from, directly or through
 * another key.
 */
function mayReadCodeLabels({ table, references }: ForeignKey, parts: Parts): boolean {
  const lender = parts.get(table);
  const borrows = lender?.table.foreignKeys.some(({ columns }) => columns.join() === references.join());
  return mayReadSamples(lender) && !borrows;
}

function withoutMeanings(column: CatalogColumn): CatalogColumn {
  const { profile } = column;
  const values = profile?.values.map(({ meaning: _meaning, ...coded }) => coded) ?? [];
  return { ...column, profile: profile && { ...profile, values } };
}

function graphView(graph: CatalogGraph, parts: Parts): CatalogGraph | undefined {
  const nodes = graph.nodes.filter(({ table, key, name }) => table === undefined || canRead(parts, table, [key, name]));
  const isFollowed = ({ name, from, to, edges }: GraphRelation): boolean => {
    const ends = [from, to].map((label) => nodes.find((node) => node.label === label));
    if (ends.includes(undefined)) return false;
    if (edges) return canRead(parts, edges.table, [edges.from, edges.to]);
    // A graph database follows its own relations, and applies no row condition on the way.
    const tables = [name, ...ends.map((node) => node?.table ?? node?.label ?? "")];
    return tables.every((table) => parts.get(table)?.rowConditions.length === 0);
  };
  const relations = graph.relations.filter(isFollowed);
  const isUsed = (label: string): boolean => relations.some(({ from, to }) => from === label || to === label);
  return relations.length > 0 ? { nodes: nodes.filter(({ label }) => isUsed(label)), relations } : undefined;
}
