import { setMaxListeners } from "node:events";
import type { Context, ServiceDependencies } from "@weir/agent";
import { type DuckDb, type NativeQuery, openDuckDb, type QueryOptions, type Rows } from "@weir/connectors";
import type { CatalogSource } from "@weir/core";
import { RowConditions } from "./access/row-conditions.ts";
import { Catalog, type CatalogCache } from "./catalog/catalog.ts";
import type { Connections } from "./catalog/connections.ts";
import { QueryModel } from "./model/query-model.ts";
import { Chooser } from "./physical/chooser.ts";
import { pushIntoSources } from "./physical/push-into-sources.ts";
import type { Plan, Row } from "./plan/plan.ts";
import { Execution } from "./run/execution.ts";
import { HeldValues } from "./values/held-values.ts";

const DUCKDB_MEMORY_MB = 1024;
/** Each query in flight listens for a cancel, and a question looks into many columns at once. Beyond this, Node warns. */
const MAX_CANCEL_LISTENERS = 1000;

/** What outlives a request. */
export interface Shared {
  readonly dependencies: ServiceDependencies;
  readonly connections: Connections;
  readonly catalog: CatalogCache;
}

export interface WorkspaceOptions {
  readonly sources?: readonly string[];
  readonly maxModelCalls?: number;
}

/** All that one request reads from: its part of the catalog, the sources, the model, and a scratch DuckDB. */
export class Workspace {
  readonly ctx: Context;
  readonly dependencies: ServiceDependencies;
  readonly catalog: Catalog;
  readonly model: QueryModel;
  readonly chooser: Chooser;
  readonly values: HeldValues;
  readonly rowConditions: RowConditions;
  readonly #connections: Connections;
  #duckdb: Promise<DuckDb> | undefined;

  private constructor(shared: Shared, ctx: Context, options: WorkspaceOptions) {
    setMaxListeners(MAX_CANCEL_LISTENERS, ctx.signal);
    this.ctx = ctx;
    this.dependencies = shared.dependencies;
    this.#connections = shared.connections;
    this.catalog = new Catalog(ctx, shared.catalog, options.sources);
    this.model = new QueryModel(ctx, shared.dependencies, options.maxModelCalls);
    this.chooser = new Chooser(ctx, this.model.priceUsd.bind(this.model));
    this.values = new HeldValues((plan) => this.probe(plan));
    this.rowConditions = new RowConditions(ctx.session.principal, (plan) => this.probe(plan));
  }

  static async open<T>(
    shared: Shared,
    ctx: Context,
    options: WorkspaceOptions,
    work: (workspace: Workspace) => Promise<T>,
  ): Promise<T> {
    const workspace = new Workspace(shared, ctx, options);
    try {
      return await work(workspace);
    } finally {
      await (await workspace.#duckdb)?.close();
    }
  }

  run(source: CatalogSource, query: NativeQuery, options: QueryOptions = {}): Promise<Rows> {
    const { session, signal } = this.ctx;
    return this.#connections.use(session.tenant, source, (connector) => connector.query(query, { ...options, signal }));
  }

  /** Runs a small plan for the planner's own use. It is no part of the answer. */
  async probe(plan: Plan): Promise<readonly Row[]> {
    return (await new Execution(this).rows(pushIntoSources(plan))).rows;
  }

  duckdb(): Promise<DuckDb> {
    this.#duckdb ??= openDuckDb({ memoryLimitMb: DUCKDB_MEMORY_MB });
    return this.#duckdb;
  }
}
