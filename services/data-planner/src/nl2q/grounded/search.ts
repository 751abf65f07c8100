import type { CatalogTable } from "@weir/core";
import type { Linked } from "../link/link-question.ts";
import { type Clause, tablesOf } from "./clause.ts";
import { CLAUSE } from "./grammar.ts";

const BEAM_WIDTH = 160;
const UNPLACED_COST = 2.5;
/** While searching, each further table stands in for the joins that it will take. */
const TABLE_COST = 0.4;

export type PlacedClause = Clause & { readonly start: number; readonly end: number };

/** One way to cut the whole question into clauses. */
export interface Parse {
  readonly clauses: readonly PlacedClause[];
  readonly cost: number;
}

interface Partial extends Parse {
  readonly tables: ReadonlySet<CatalogTable>;
}

/** A beam search from left to right for the cheapest parses. */
export function search(input: Linked): Parse[] {
  const beams: Partial[][] = Array.from({ length: input.tokens.length + 1 }, () => []);
  beams[0]?.push({ clauses: [], cost: 0, tables: new Set() });
  for (let start = 0; start < input.tokens.length; start++) {
    const beam = cheapest(beams[start] ?? []);
    for (const { value, end, cost } of clausesAt(input, start)) {
      const clause = { ...value, start, end };
      const added = tablesOf(clause);
      for (const { clauses, cost: sofar, tables } of beam) {
        const all = added.every((table) => tables.has(table)) ? tables : new Set([...tables, ...added]);
        beams[end]?.push({ clauses: [...clauses, clause], cost: sofar + cost, tables: all });
      }
    }
  }
  return cheapest(beams.at(-1) ?? []);
}

/** The clauses that start here, each at its lowest cost. */
function clausesAt(input: Linked, start: number): { value: Clause; end: number; cost: number }[] {
  const ids = new Map<unknown, number>();
  const seen = new Set<string>();
  const identify = (key: string, part: unknown): unknown => {
    if (key !== "table" && key !== "column" && key !== "from") return part;
    return ids.get(part) ?? ids.set(part, ids.size).size - 1;
  };
  const matches = CLAUSE(input, start)
    .filter(({ end }) => end > start)
    .sort((a, b) => a.cost - b.cost)
    .filter(({ value, end }) => seen.size < seen.add(JSON.stringify([end, value], identify)).size);
  return [...matches.slice(0, BEAM_WIDTH), { value: { kind: "unplaced" }, end: start + 1, cost: UNPLACED_COST }];
}

function cheapest(partials: Partial[]): Partial[] {
  const outlook = ({ cost, tables }: Partial): number => cost + tables.size * TABLE_COST;
  return partials.sort((a, b) => outlook(a) - outlook(b)).slice(0, BEAM_WIDTH);
}
