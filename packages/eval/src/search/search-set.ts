import { join } from "node:path";
import { isJsonObject, type Ports, PortsSchema } from "@weir/core";
import type { AgentRegistrationInput, SourceDescriptionInput } from "@weir/messages";
import { z } from "zod";
import { badRow, namesUnknown, readRows } from "../read-rows.ts";

const FieldSchema = z.object({ name: z.string(), type: z.string().optional(), description: z.string().optional() });

/** Search reads a port's name and description, so a list of fields needs no types. */
const EntryPortsSchema = z
  .union([PortsSchema, z.array(FieldSchema)])
  .default({})
  .transform((ports): Ports => {
    if (!Array.isArray(ports)) return ports;
    return Object.fromEntries(ports.map(({ name, description = "" }) => [name, { description }]));
  });

const EntrySchema = z.object({ id: z.string().optional(), name: z.string(), description: z.string().optional() });
const AgentEntrySchema = EntrySchema.extend({ inputs: EntryPortsSchema, outputs: EntryPortsSchema });
const TableEntrySchema = EntrySchema.extend({ database: z.string(), columns: z.array(FieldSchema) });
const CaseSchema = z.object({ query: z.string().regex(/\S/), relevant: z.array(z.string()).min(1) });

export interface SearchCase {
  readonly query: string;
  /** Agents' names, or `tableKey`s. */
  readonly relevant: readonly string[];
  /** Cases with one key are held out together: the query, or for tables the database. */
  readonly key: string;
}

export type SearchSet = { readonly size: number; readonly cases: readonly SearchCase[] } & (
  | { readonly kind: "agents"; readonly agents: AgentRegistrationInput[] }
  | { readonly kind: "tables"; readonly sources: SourceDescriptionInput[] }
);

export const tableKey = (source: string, table: string): string => `${source}.${table}`;

/** Reads `catalog.jsonl` and `dev.jsonl`. A catalog whose entries have columns is one of tables. */
export async function readSearchSet(dir: string): Promise<SearchSet> {
  const [catalogPath, casesPath] = [join(dir, "catalog.jsonl"), join(dir, "dev.jsonl")];
  const [first] = await readRows(catalogPath, z.unknown());
  const labelled = await readRows(casesPath, CaseSchema);

  function casesOf(targets: ReadonlyMap<string, { name: string; database?: string }>): SearchCase[] {
    return labelled.map(({ query, relevant }, at) => {
      const found = relevant.map((id) => {
        const target = targets.get(id);
        if (target) return target;
        throw badRow(casesPath, at, namesUnknown(id, "the catalog", targets.keys()));
      });
      return { query, relevant: [...new Set(found.map(({ name }) => name))], key: found[0]?.database ?? query };
    });
  }

  if (!(isJsonObject(first) && "columns" in first)) {
    const entries = await readRows(catalogPath, AgentEntrySchema);
    const cases = casesOf(new Map(entries.map(({ name, id = name }) => [id, { name }])));
    return { kind: "agents", size: entries.length, cases, agents: entries.map(({ id: _id, ...agent }) => agent) };
  }
  const sources = new Map<string, SourceDescriptionInput>();
  const targets = new Map<string, { name: string; database: string }>();
  const tables = await readRows(catalogPath, TableEntrySchema);
  for (const { id, database, ...table } of tables) {
    const source = sources.get(database) ?? { name: database, tables: [] };
    source.tables.push(table);
    sources.set(database, source);
    const name = tableKey(database, table.name);
    targets.set(id ?? name, { name, database });
  }
  return { kind: "tables", size: tables.length, cases: casesOf(targets), sources: [...sources.values()] };
}
