import type { Linked } from "../link/link-question.ts";
import { canPrint } from "../query/print-query.ts";
import { sketchSql } from "../query/print-sql.ts";
import type { Select } from "../query/query-tree.ts";
import { assemble } from "./assemble.ts";
import type { Filter } from "./clause.ts";
import { joinGraph } from "./join-graph.ts";
import { outlineOf } from "./outline-of.ts";
import { type PlacedClause, search } from "./search.ts";

/** Longer questions are seldom of a shape that the grammar has. */
const MAX_TOKENS = 80;

/** One query that a question may mean. */
export interface Reading {
  readonly linked: Linked;
  readonly select: Select;
  /** The sum of all that was guessed on the way. */
  readonly cost: number;
  /** The words that the query does not account for. */
  readonly unplaced: readonly string[];
  readonly filters: readonly Filter[];
  readonly notes: readonly string[];
}

/** The different queries that a question may mean in one source, the likeliest first. */
export function readQuestion(linked: Linked): Reading[] {
  if (linked.tokens.length > MAX_TOKENS) return [];
  const graph = joinGraph(linked.source.tables);
  const readings = search(linked).flatMap((parse) => {
    const outline = outlineOf(parse.clauses);
    const lost = parse.clauses.filter(
      (clause) => clause.kind === "unplaced" || outline.strays.includes(clause) || overridesTerm(clause, linked),
    );
    const filters = parse.clauses.filter((clause) => clause.kind === "filter");
    const overridden = parse.clauses.filter((clause) => overridesTerm(clause, linked)).length;
    return assemble(outline, graph)
      .filter(({ select }) => canPrint(linked.source, select))
      .map(({ select, cost }) => ({
        linked,
        select,
        cost: cost + parse.cost + overridden * 2,
        unplaced: phrasesOf(lost, linked),
        filters,
        notes: [...filters.flatMap(({ note }) => note ?? []), ...emptyGroupsNote(select)],
      }));
  });
  const seen = new Set<string>();
  return readings
    .sort((a, b) => a.cost - b.cost)
    .filter(({ select }) => seen.size < seen.add(sketchSql(select, "sqlite")).size);
}

/** A join drops what has nothing to count, which matters unless only the high counts are wanted. */
function emptyGroupsNote({ joins = [], groupBy = [], having = [], orderBy = [], limit }: Select): string[] {
  const onlyHigh =
    (limit !== undefined && orderBy[0]?.descending) ||
    having.some((test) => test.kind === "compare" && !test.op.startsWith("<"));
  return joins.length > 0 && groupBy.length > 0 && !onlyHigh ? ["Groups with no matching rows are left out."] : [];
}

/** Where the business has defined a phrase, no other reading of its words will do. */
function overridesTerm(clause: PlacedClause, { terms }: Linked): boolean {
  if (clause.kind === "filter" && clause.condition.kind === "defined") return false;
  return terms.some(({ start, end, value }) => value.sql !== undefined && start < clause.end && clause.start < end);
}

/** The text of these clauses, with neighbours run together. */
function phrasesOf(clauses: readonly PlacedClause[], { question, tokens }: Linked): string[] {
  const firsts = clauses.filter(({ start }) => !clauses.some(({ end }) => end === start));
  const lasts = clauses.filter(({ end }) => !clauses.some(({ start }) => start === end));
  return firsts.map(({ start }, index) =>
    question.slice(tokens[start]?.from, tokens[(lasts[index]?.end ?? 0) - 1]?.to),
  );
}
