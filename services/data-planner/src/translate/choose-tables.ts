import { WeirError } from "@weir/core";
import { type CatalogSource, describeTable } from "@weir/messages";
import type { Catalog } from "../catalog/catalog.ts";
import { tablesOf } from "../catalog/find-table.ts";
import type { TableAddress } from "../plan/plan.ts";

/** About 6,000 tokens. A catalog that fits is shown whole, so that the prompt is the same for every question. */
const MAX_CHARACTERS = 24_000;
const MAX_FOUND_TABLES = 12;
const MAX_SHOWN_TABLES = 24;

export interface ShownCatalog {
  readonly sources: readonly CatalogSource[];
  readonly tables: readonly TableAddress[];
}

/** The tables that a model is shown for a question: all where they are few, else those found and their neighbours by key. */
export async function chooseTables(question: string, catalog: Catalog): Promise<ShownCatalog> {
  const sources = (await catalog.near(question)).filter(({ connection }) => connection.kind !== "described");
  const all = tablesOf(sources);
  if (all.length === 0)
    throw new WeirError("cannot_answer", "No registered source bears on this question. Add one with weir sources add.");
  if (thatFit(all).length === all.length) return { sources, tables: all };

  const found = (await catalog.search(question, MAX_FOUND_TABLES)).flatMap((hit) =>
    all.filter(({ source, table }) => source.name === hit.source && table.name === hit.table),
  );
  const refersTo = (a: TableAddress, b: TableAddress): boolean =>
    a.source === b.source && a.table.foreignKeys.some(({ table }) => table === b.table.name);
  const withNeighbours = [
    ...found.flatMap((address) => [address, ...all.filter((other) => refersTo(address, other))]),
    ...all.filter((other) => found.some((address) => refersTo(other, address))),
  ];
  const likeliest = [...new Set(found.length > 0 ? withNeighbours : all)].slice(0, MAX_SHOWN_TABLES);
  return { sources, tables: thatFit(likeliest) };
}

/** The leading tables that fit in the prompt. The first is kept however long it is. */
function thatFit(tables: readonly TableAddress[]): readonly TableAddress[] {
  let room = MAX_CHARACTERS;
  const over = tables.findIndex((address) => {
    room -= describeTable(address).length;
    return room < 0;
  });
  return over === -1 ? tables : tables.slice(0, Math.max(1, over));
}
