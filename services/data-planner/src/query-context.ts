import { setMaxListeners } from "node:events";
import { type Context, readSelections, type Selection, type ServiceDependencies, type SourceCache } from "@weir/agent";
import type { DuckDb, NativeQuery, QueryOptions, Rows } from "@weir/connectors";
import { WeirError } from "@weir/core";
import type { CatalogSource } from "@weir/messages";
import { RowConditions } from "./access/row-conditions.ts";
import { Catalog } from "./catalog/catalog.ts";
import type { Connections } from "./catalog/connections.ts";
import type { PassageIndexes } from "./documents/passage-indexes.ts";
import { QueryModel } from "./model/query-model.ts";
import { Chooser } from "./physical/chooser.ts";
import { pushIntoSources } from "./physical/push-into-sources.ts";
import type { Plan, Row } from "./plan/plan.ts";
import type { ExplainedQuestions } from "./question/explained-questions.ts";
import type { ScratchPool } from "./run/scratch-pool.ts";
import type { Clock } from "./sql/time-zone.ts";
import { StoredValues } from "./values/stored-values.ts";

/**
 * Raises Node's warning threshold for abort listeners: each query in flight adds one, and a question probes many
 * columns at once.
 */
const MAX_CANCEL_LISTENERS = 1000;

/** The resources that all requests share. */
export interface Shared {
  readonly dependencies: ServiceDependencies;
  readonly connections: Connections;
  readonly passageIndexes: PassageIndexes;
  readonly catalog: SourceCache;
  readonly scratch: ScratchPool;
  readonly explained: ExplainedQuestions;
  execute(plan: Plan, queryContext: QueryContext): Promise<readonly Row[]>;
}

export interface QueryContextOptions {
  readonly sources?: readonly string[];
  readonly maxModelCalls?: number;
  readonly allowPartial?: boolean;
  readonly useSelections?: boolean;
  readonly now?: string;
  readonly timeZone?: string;
  readonly explain?: boolean;
}

/** All that one request reads from: its part of the catalog, the sources, the model, and a scratch DuckDB. */
export class QueryContext {
  readonly ctx: Context;
  readonly dependencies: ServiceDependencies;
  readonly catalog: Catalog;
  readonly model: QueryModel;
  readonly chooser: Chooser;
  readonly values: StoredValues;
  readonly passageIndexes: PassageIndexes;
  readonly explained: ExplainedQuestions;
  readonly onlyExplains: boolean;
  readonly rowConditions: RowConditions;
  readonly clock: Clock;
  readonly selections: readonly Selection[];
  readonly #connections: Connections;
  readonly #scratch: ScratchPool;
  readonly #execute: Shared["execute"];
  #duckdb: Promise<DuckDb> | undefined;

  private constructor(shared: Shared, ctx: Context, options: QueryContextOptions) {
    setMaxListeners(MAX_CANCEL_LISTENERS, ctx.signal);
    this.ctx = ctx;
    this.dependencies = shared.dependencies;
    this.passageIndexes = shared.passageIndexes;
    this.explained = shared.explained;
    this.onlyExplains = options.explain ?? false;
    this.#connections = shared.connections;
    this.#scratch = shared.scratch;
    this.#execute = shared.execute;
    this.clock = {
      now: new Date(options.now ?? Date.now()),
      timeZone: options.timeZone ?? ctx.session.timeZone ?? "UTC",
    };
    this.selections = options.useSelections ? readSelections(ctx).selections : [];
    this.catalog = new Catalog(ctx, shared.catalog, options.sources, this.selections);
    this.model = new QueryModel(ctx, shared.dependencies, options);
    this.chooser = new Chooser(ctx, this.model.priceUsd.bind(this.model));
    this.values = new StoredValues((plan) => this.probe(plan));
    this.rowConditions = new RowConditions(ctx.session.principal, (plan) => this.probe(plan));
  }

  static async open<T>(
    shared: Shared,
    ctx: Context,
    options: QueryContextOptions,
    work: (queryContext: QueryContext) => Promise<T>,
  ): Promise<T> {
    const queryContext = new QueryContext(shared, ctx, options);
    let succeeded = false;
    try {
      const result = await work(queryContext);
      succeeded = true;
      return result;
    } finally {
      if (queryContext.#duckdb) await shared.scratch.giveBack(await queryContext.#duckdb, succeeded);
    }
  }

  /** Throws `schema_changed` where the source refuses a query because its tables are no longer as the catalog says. */
  async run(source: CatalogSource, query: NativeQuery, options: QueryOptions = {}): Promise<Rows> {
    const { session, signal } = this.ctx;
    try {
      return await this.#connections.use(session.tenant, source, (connector) =>
        connector.query(query, { ...options, signal }),
      );
    } catch (error) {
      throw query.language === "sql" ? await this.blameSchema(error, [source], query.text) : error;
    }
  }

  /**
   * Returns `schema_changed` if a changed schema is the likely cause of this query's error, and otherwise the error
   * itself.
   */
  async blameSchema(error: unknown, sources: readonly CatalogSource[], text: string): Promise<unknown> {
    if (!(error instanceof WeirError) || !["bad_query", "not_found"].includes(error.code)) return error;
    const { session, signal } = this.ctx;
    for (const source of sources) {
      if (!(await this.#connections.hasChanged(session.tenant, source, text, signal).catch(() => false))) continue;
      const message = `The tables of "${source.name}" have changed. Run weir sources sync, which says what is wrong.`;
      return new WeirError("schema_changed", message, { details: { source: source.name } });
    }
    return error;
  }

  /** Runs a small plan for the planner's own use. It is no part of the answer. */
  probe(plan: Plan): Promise<readonly Row[]> {
    return this.#execute(pushIntoSources(plan), this);
  }

  duckdb(): Promise<DuckDb> {
    this.#duckdb ??= this.#scratch.take();
    return this.#duckdb;
  }
}
