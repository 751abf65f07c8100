import { WeirError } from "@weir/core";
import type { CatalogSource } from "@weir/messages";
import { limit, type Query } from "../plan/plan.ts";
import type { QueryContext } from "../query-context.ts";
import { rewrite } from "../rules/rewrite.ts";
import { planSql } from "../sql/plan-sql.ts";
import { isCypher, planCypher } from "../translate/cypher/plan-cypher.ts";

const BROKEN = ["bad_query", "read_only", "not_found", "ambiguous", "no_such_value"];

const wordingOf = (question: string): string =>
  question
    .trim()
    .replace(/[.?!]$/, "")
    .trimEnd()
    .toLowerCase()
    .split(/\s+/)
    .join(" ");

/**
 * Plans the query that a person accepted as the answer to this exact question, if there is one and it is still valid. A
 * model may have written it.
 */
export async function planAccepted(
  question: string,
  sources: readonly CatalogSource[],
  queryContext: QueryContext,
): Promise<Query | undefined> {
  const asked = wordingOf(question);
  for (const source of sources) {
    const example = source.examples.findLast((one) => wordingOf(one.question) === asked);
    if (!example) continue;
    try {
      const query = isCypher(example.query)
        ? await planCypher(example.query, [source], queryContext)
        : await planSql({ sql: example.query, sources: [source], fromModel: true }, queryContext);
      await queryContext.probe(query.plan.kind === "native" ? query.plan : rewrite(limit(query.plan, 1)).plan);
      return { ...query, notes: ["This query was accepted for the same question before.", ...(query.notes ?? [])] };
    } catch (error) {
      if (!(error instanceof WeirError && BROKEN.includes(error.code))) throw error;
    }
  }
  return undefined;
}
