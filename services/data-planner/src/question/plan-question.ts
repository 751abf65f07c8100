import { WeirError } from "@weir/core";
import type { CatalogSource, DataHit } from "@weir/messages";
import type { Query } from "../plan/plan.ts";
import type { QueryContext } from "../query-context.ts";
import type { OfflineRequest } from "./offline-request.ts";
import { planAccepted } from "./plan-accepted.ts";
import { MAX_SOURCES, readOffline } from "./read-offline.ts";
import { readAsLookup } from "./read-question.ts";

/** The reader considers every table of a source that has no more than this, so a search would add nothing. */
const MAX_UNSEARCHED_TABLES = 30;

/**
 * Plans a question without a chat model. It uses the first method that accounts for the whole question: an accepted
 * query, a query of one source, or a lookup across sources.
 */
export async function planQuestion(request: OfflineRequest, queryContext: QueryContext): Promise<Query> {
  const { question } = request;
  const { catalog } = queryContext;
  const near = await catalog.near(question);
  if (near.length === 0)
    throw new WeirError("cannot_answer", "No registered source bears on this question. Add one with weir sources add.");
  const accepted = await planAccepted(question, near, queryContext);
  if (accepted) return accepted;

  const context = { session: queryContext.ctx.session.id, request, sources: near, clock: queryContext.clock };
  const explained = queryContext.explained.take(context);
  if (explained) return explained;

  const isSmall = near.length <= MAX_SOURCES && near.every(({ tables }) => tables.length <= MAX_UNSEARCHED_TABLES);
  const hits = isSmall ? [] : await catalog.search(question);
  const sources = likeliestFirst(near, hits);
  const relevant = hits.map(({ source, name, table = name }) => ({ source, table }));
  const offline = await readOffline({ ...request, relevant }, sources, queryContext);
  if (offline.kind === "query") {
    if (queryContext.onlyExplains) queryContext.explained.keep(context, offline.query);
    return offline.query;
  }
  const mayLookUp = sources.length > 1 && offline.kind === "declined";
  const lookup = mayLookUp ? await readAsLookup(question, sources, queryContext) : undefined;
  if (lookup) return lookup;
  throw await offline.error();
}

function likeliestFirst(sources: readonly CatalogSource[], hits: readonly DataHit[]): CatalogSource[] {
  const order = [...hits.map(({ source }) => source), ...sources.map(({ name }) => name)];
  return sources.toSorted((a, b) => order.indexOf(a.name) - order.indexOf(b.name));
}
