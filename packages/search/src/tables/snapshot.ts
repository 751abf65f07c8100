import { groupBy } from "@weir/core";
import { SketchTable } from "@weir/store";
import { type Links, linkTables } from "./links.ts";
import type { TableEntry } from "./table-entry.ts";

export interface Group {
  readonly tables: readonly TableEntry[];
  /** How many different words its names have. */
  readonly wordCount: number;
  /** Whether any of its tables declares a key. */
  readonly hasKeys: boolean;
}

/** What is derived from all the tables, until one changes. Lists go by a table's position. */
export interface Snapshot {
  readonly entries: readonly TableEntry[];
  readonly groups: readonly Group[];
  readonly groupOf: Uint32Array;
  readonly links: readonly Links[];
  readonly summaries: SketchTable;
  readonly names: SketchTable;
}

export function snapshotOf(entries: readonly TableEntry[]): Snapshot {
  const members = [...groupBy(entries, ({ table }) => table.group).values()];
  const groupOf = new Uint32Array(entries.length);
  for (const [at, entry] of entries.entries()) entry.at = at;
  for (const [group, tables] of members.entries()) for (const { at } of tables) groupOf[at] = group;
  const vectors = entries.flatMap((entry) => entry.vectors ?? []);
  return {
    entries,
    groups: members.map((tables) => ({
      tables,
      wordCount: new Set(tables.flatMap(({ texts }) => texts.names)).size,
      hasKeys: tables.some(({ table }) => table.references?.length),
    })),
    groupOf,
    links: linkTables(entries, members),
    summaries: new SketchTable(vectors.map(({ summary }) => summary)),
    names: new SketchTable(vectors.map(({ name }) => name)),
  };
}
