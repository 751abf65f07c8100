import type { Linked } from "../link/link-question.ts";
import type { Scored } from "../reading.ts";
import type { Entity } from "../schema.ts";
import { type Clause, entitiesIn, type PlacedClause } from "./clause.ts";
import { CLAUSE } from "./clauses.ts";
import { memoized, type Parser } from "./parser.ts";

const BEAM_WIDTH = 200;
const UNPLACED_COST = 2.5;
/** The cost of each extra table during the search, as an estimate of the joins that it will need. */
const TABLE_COST = 0.3;
/**
 * The kinds of clause that are penalized, since most questions have none although their words could often be parsed as
 * one.
 */
const RARE: ReadonlySet<Clause["kind"]> = new Set(["number", "position", "function", "again", "more", "sort"]);
const RARE_COST = 0.3;

interface Partial {
  readonly clauses: readonly PlacedClause[];
  readonly cost: number;
  /** The cost so far, plus an estimate of what the clauses will add once they are combined. */
  readonly estimate: number;
  readonly entities: readonly Entity[];
}

/**
 * The cheapest ways to cut a question into clauses, by a beam search from left to right. The tables of the
 * conversation so far cost nothing to mention.
 */
export function search(input: Linked, known: readonly Entity[]): Scored<readonly PlacedClause[]>[] {
  const beams: Partial[][] = Array.from({ length: input.tokens.length + 1 }, () => []);
  beams[0]?.push({ clauses: [], cost: 0, estimate: 0, entities: known });
  for (let start = 0; start < input.tokens.length; start++) {
    const beam = cheapest(beams[start] ?? []);
    const unplaced = { value: { kind: "unplaced" }, end: start + 1, cost: UNPLACED_COST } as const;
    for (const { value, end, cost } of [...clausesAt(input, start), unplaced]) {
      const [clause, named] = [{ ...value, start, end }, entitiesIn(value)];
      for (const before of beam) {
        const added = named.filter((entity) => !before.entities.includes(entity));
        beams[end]?.push({
          clauses: [...before.clauses, clause],
          cost: before.cost + cost,
          estimate: before.estimate + cost + added.length * TABLE_COST + (RARE.has(value.kind) ? RARE_COST : 0),
          entities: added.length > 0 ? [...before.entities, ...added] : before.entities,
        });
      }
    }
  }
  return cheapest(beams.at(-1) ?? []).map(({ clauses, cost }) => ({ value: clauses, cost }));
}

/** The clauses that start here, each at its lowest cost. */
export const clausesAt: Parser<Clause> = memoized((input, start) => {
  const seen = new Set<string>();
  return CLAUSE(input, start)
    .filter(({ end }) => end > start)
    .sort((a, b) => a.cost - b.cost)
    .filter(({ value, end }) => seen.size < seen.add(JSON.stringify([end, value])).size)
    .slice(0, BEAM_WIDTH);
});

function cheapest(partials: Partial[]): Partial[] {
  return partials.sort((a, b) => a.estimate - b.estimate).slice(0, BEAM_WIDTH);
}
