import { join } from "node:path";
import { didYouMean, isJsonObject, type Ports, PortsSchema, parse, WeirError } from "@weir/core";
import type { AgentRegistrationInput, SourceDescriptionInput } from "@weir/messages";
import { z } from "zod";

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
export async function readSearchSet(dir: string, readLines: (path: string) => Promise<unknown[]>): Promise<SearchSet> {
  const [catalogPath, casesPath] = [join(dir, "catalog.jsonl"), join(dir, "dev.jsonl")];
  const catalog = await readLines(catalogPath);
  if (catalog.length === 0)
    throw new WeirError("bad_file", `${catalogPath} is empty. Give an agent or a table a line.`);
  const labelled = parseRows(CaseSchema, await readLines(casesPath), casesPath);

  function casesOf(targets: ReadonlyMap<string, { name: string; database?: string }>): SearchCase[] {
    return labelled.map(({ query, relevant }, at) => {
      const found = relevant.map((id) => {
        const target = targets.get(id);
        if (target) return target;
        const hint = didYouMean(id, targets.keys());
        throw new WeirError(
          "bad_file",
          `${casesPath}: row ${at + 1} names "${id}", which is not in the catalog.${hint}`,
        );
      });
      return { query, relevant: [...new Set(found.map(({ name }) => name))], key: found[0]?.database ?? query };
    });
  }

  if (!(isJsonObject(catalog[0]) && "columns" in catalog[0])) {
    const entries = parseRows(AgentEntrySchema, catalog, catalogPath);
    const cases = casesOf(new Map(entries.map(({ name, id = name }) => [id, { name }])));
    return { kind: "agents", size: entries.length, cases, agents: entries.map(({ id: _id, ...agent }) => agent) };
  }
  const sources = new Map<string, SourceDescriptionInput>();
  const targets = new Map<string, { name: string; database: string }>();
  for (const { id, database, ...table } of parseRows(TableEntrySchema, catalog, catalogPath)) {
    const source = sources.get(database) ?? { name: database, tables: [] };
    source.tables.push(table);
    sources.set(database, source);
    const name = tableKey(database, table.name);
    targets.set(id ?? name, { name, database });
  }
  return { kind: "tables", size: catalog.length, cases: casesOf(targets), sources: [...sources.values()] };
}

function parseRows<Schema extends z.ZodType>(schema: Schema, rows: unknown[], path: string): z.output<Schema>[] {
  return rows.map((row, at) => parse(schema, row, { what: `${path}: row ${at + 1}`, code: "bad_file" }));
}
