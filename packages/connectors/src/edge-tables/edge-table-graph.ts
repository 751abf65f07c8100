import { didYouMean, WeirError } from "@weir/core";
import type { CatalogColumn, CatalogGraph, CatalogTable, GraphNode, GraphRelation } from "@weir/messages";

const END_WORDS: readonly (readonly [string, string])[] = [
  ["source", "target"],
  ["src", "dst"],
  ["from", "to"],
  ["parent", "child"],
];

/**
 * The graph that tables hold between them: a table with two keys to one table is its edges, as is one whose columns are
 * named as the ends of an edge (`source` and `target`, or `title` and `related_title`).
 */
export function inferGraph(tables: readonly CatalogTable[]): CatalogGraph | undefined {
  const nodes = new Map<string, GraphNode>();
  const relations: GraphRelation[] = [];
  for (const table of tables) {
    const keys = table.foreignKeys.filter(({ columns }) => columns.length === 1);
    const keyOn = (column: string | undefined) => keys.find(({ columns }) => columns[0] === column);
    const twins = keys.filter(
      (key) => key.table !== table.name && keys.filter((other) => other.table === key.table).length === 2,
    );
    const position = (column: string): number => table.columns.findIndex(({ name }) => name === column);
    const keyed = twins.filter((key) => key.table === twins[0]?.table).flatMap(({ columns }) => columns);
    const [from, to] = namedEnds(table.columns) ?? keyed.sort((a, b) => position(a) - position(b));
    if (from === undefined || to === undefined || keyOn(from)?.table !== keyOn(to)?.table) continue;

    const target = tables.find(({ name }) => name === keyOn(from)?.table);
    const key = keyOn(from)?.references[0];
    const node = target
      ? { label: target.name, table: target.name, key, name: nameColumn(target) ?? key }
      : { label: `${table.name}_node` };
    nodes.set(node.label, node);
    relations.push({ name: table.name, from: node.label, to: node.label, edges: { table: table.name, from, to } });
  }
  return relations.length > 0 ? { nodes: [...nodes.values()], relations } : undefined;
}

/** The two columns that are named alike but for the words that mark the ends of an edge. */
export function namedEnds(columns: readonly CatalogColumn[]): [string, string] | undefined {
  const candidates = columns.filter(({ type }) => type === "text" || type === "integer");
  const wordsOf = (name: string): string[] =>
    name
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .split(/[^\p{L}\d]+/u);
  const byWords = new Map(candidates.map(({ name }) => [wordsOf(name).join(" "), name]));
  for (const { name } of candidates) {
    const words = wordsOf(name);
    if (words.some((word) => /^(?:date|time|year|day)$/.test(word))) continue;
    const swapped = END_WORDS.map(([start, end]) => words.map((word) => (word === start ? end : word)).join(" "));
    const other = [...swapped, `related ${words.join(" ")}`]
      .map((text) => byWords.get(text))
      .find((found) => found && found !== name);
    if (other !== undefined) return [name, other];
  }
  return undefined;
}

/** The column that names a row for people, such as a title. */
export function nameColumn({ columns, primaryKey }: CatalogTable): string | undefined {
  const texts = columns.filter(({ type, sensitive }) => type === "text" && !sensitive).map(({ name }) => name);
  return (
    texts.find((name) => /^(?:name|title|label)$/i.test(name)) ??
    texts.find((name) => /(?:name|title|label)$/i.test(name)) ??
    texts.find((name) => !primaryKey.includes(name))
  );
}

/** Throws if a declared graph names a table, column or label that does not exist. */
export function checkGraph({ nodes, relations }: CatalogGraph, tables: readonly CatalogTable[]): void {
  const need = (what: string, name: string | undefined, known: readonly string[]): void => {
    if (name === undefined || known.includes(name)) return;
    throw new WeirError(
      "invalid_input",
      `The graph names the ${what} "${name}", which does not exist.${didYouMean(name, known)}`,
    );
  };
  const needColumns = (table: string | undefined, ...columns: (string | undefined)[]): void => {
    need(
      "table",
      table,
      tables.map(({ name }) => name),
    );
    const known = tables.find(({ name }) => name === table)?.columns.map(({ name }) => name);
    for (const column of known ? columns : []) need("column", column, known ?? []);
  };
  for (const { table, key, name } of nodes) needColumns(table, key, name);
  for (const { from, to, edges } of relations) {
    for (const label of [from, to])
      need(
        "node label",
        label,
        nodes.map((node) => node.label),
      );
    needColumns(edges?.table, edges?.from, edges?.to);
  }
}
