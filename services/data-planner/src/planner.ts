import { type Context, type ServiceDependencies, SourceCache } from "@weir/agent";
import { WeirError } from "@weir/core";
import { dataSync } from "@weir/messages";
import { answerQuery } from "./answer-query.ts";
import { Connections } from "./catalog/connections.ts";
import { PassageIndexes } from "./documents/passage-indexes.ts";
import { QueryContext, type Shared } from "./query-context.ts";
import { ExplainedQuestions } from "./question/explained-questions.ts";
import { Execution } from "./run/execution.ts";
import { ScratchPool } from "./run/scratch-pool.ts";
import { saveQuery } from "./saved/saved-queries.ts";
import { transformValue } from "./transform/transform-value.ts";

/** What the data planner's agents do. Each request gets a query context of its own. */
export class Planner {
  readonly #shared: Shared;
  readonly #syncing = new Map<string, Promise<unknown>>();

  constructor(dependencies: ServiceDependencies) {
    const connections = new Connections(dependencies);
    this.#shared = {
      dependencies,
      connections,
      passageIndexes: new PassageIndexes(dependencies, connections),
      catalog: new SourceCache(dependencies.request),
      scratch: new ScratchPool(),
      explained: new ExplainedQuestions(),
      execute: async (plan, queryContext) => (await new Execution(queryContext).rows(plan)).rows,
    };
  }

  /** Answers a query. If it fails because a source's tables have changed, this syncs the source and tries once more. */
  async query(request: Parameters<typeof answerQuery>[0], ctx: Context): ReturnType<typeof answerQuery> {
    const attempt = (): ReturnType<typeof answerQuery> =>
      QueryContext.open(this.#shared, ctx, request, (queryContext) => answerQuery(request, queryContext));
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof WeirError) || error.code !== "schema_changed") throw error;
      await this.#sync(ctx.session.tenant, String(error.details?.source));
      return attempt();
    }
  }

  index(request: Parameters<PassageIndexes["serve"]>[0], ctx: Context): ReturnType<PassageIndexes["serve"]> {
    return this.#shared.passageIndexes.serve(request, ctx);
  }

  transform(request: Parameters<typeof transformValue>[0], ctx: Context): ReturnType<typeof transformValue> {
    return QueryContext.open(this.#shared, ctx, {}, (queryContext) => transformValue(request, queryContext));
  }

  save(request: Parameters<typeof saveQuery>[0], ctx: Context): ReturnType<typeof saveQuery> {
    return QueryContext.open(this.#shared, ctx, {}, (queryContext) => saveQuery(request, queryContext));
  }

  /**
   * Syncs a source. Queries that fail at the same time share one sync. It runs outside their sessions, so that its
   * report does not reach their logs.
   */
  #sync(tenant: string, source: string): Promise<unknown> {
    const key = `${tenant}/${source}`;
    const { request } = this.#shared.dependencies;
    const syncing =
      this.#syncing.get(key) ??
      request(dataSync, { sources: [source] }, { tenant }).finally(() => this.#syncing.delete(key));
    this.#syncing.set(key, syncing);
    return syncing;
  }

  async close(): Promise<void> {
    await Promise.all([this.#shared.connections.close(), this.#shared.scratch.close()]);
  }
}
