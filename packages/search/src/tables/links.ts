import { terms } from "../words.ts";
import type { TableEntry } from "./table-entry.ts";

/** Suffixes that make a foreign key of a table's name, as in `customer_id`. On their own they refer to no table. */
const KEY_ENDINGS: ReadonlySet<string> = new Set(["no", ...terms("id code key name number")]);
/** A key name that fits more tables of one group than this, such as `tenant_id`, suggests no link. */
const MAX_OWNERS = 8;

export interface Links {
  /** The tables that it refers to, or that refer to it. */
  readonly neighbours: Set<TableEntry>;
  referring: number;
  referredTo: number;
}

/** Each table's links, by its position: those that keys declare, and within a group, those that names suggest. */
export function linkTables(entries: readonly TableEntry[], groups: readonly (readonly TableEntry[])[]): Links[] {
  const byId = new Map(entries.map((entry) => [entry.table.id, entry]));
  const links = entries.map((): Links => ({ neighbours: new Set(), referring: 0, referredTo: 0 }));
  for (const group of groups) {
    const owners = ownersOfKeys(group);
    for (const from of group) {
      const declared = (from.table.references ?? []).flatMap((id) => byId.get(id) ?? []);
      for (const to of new Set([...declared, ...suggestedBy(from, owners)])) {
        const [out, into] = [links[from.at], links[to.at]] as [Links, Links];
        if (to === from) continue;
        out.neighbours.add(to);
        out.referring++;
        into.neighbours.add(from);
        into.referredTo++;
      }
    }
  }
  return links;
}

/**
 * The tables that each key name may refer to: by the table's name, or by its first column, which is usually its key.
 */
function ownersOfKeys(group: readonly TableEntry[]): Map<string, TableEntry[]> {
  const owners = new Map<string, TableEntry[]>();
  for (const entry of group) {
    for (const key of new Set([entry.nameTerms.join(" "), entry.columnTerms[0]?.join(" ") ?? ""])) {
      if (key !== "" && !KEY_ENDINGS.has(key) && !owners.get(key)?.push(entry)) owners.set(key, [entry]);
    }
  }
  return owners;
}

function suggestedBy(from: TableEntry, owners: ReadonlyMap<string, readonly TableEntry[]>): TableEntry[] {
  const suggested: TableEntry[] = [];
  const add = (key: readonly string[], isMeant: (owner: TableEntry) => boolean): void => {
    const found = owners.get(key.join(" ")) ?? [];
    if (found.length <= MAX_OWNERS) suggested.push(...found.filter(isMeant));
  };
  for (const [i, column] of from.columnTerms.entries()) {
    // Where two tables have the same first column, the one with fewer columns is taken to refer to the other.
    add(column, (owner) => i > 0 || from.columnTerms.length <= owner.columnTerms.length);
    if (KEY_ENDINGS.has(column.at(-1) ?? "")) add(column.slice(0, -1), () => true);
  }
  return suggested;
}
