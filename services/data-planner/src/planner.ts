import type { Context, ServiceDependencies } from "@weir/agent";
import { answerQuery } from "./answer-query.ts";
import { Connections } from "./catalog/connections.ts";
import { ScratchPool } from "./run/scratch-pool.ts";
import { saveQuery } from "./saved/saved-queries.ts";
import { transformValue } from "./transform/transform-value.ts";
import { type Shared, Workspace } from "./workspace.ts";

/** What the data planner's agents do. Each request gets a workspace of its own. */
export class Planner {
  readonly #shared: Shared;

  constructor(dependencies: ServiceDependencies) {
    this.#shared = {
      dependencies,
      connections: new Connections(dependencies),
      catalog: new Map(),
      scratch: new ScratchPool(),
    };
  }

  query(request: Parameters<typeof answerQuery>[0], ctx: Context): ReturnType<typeof answerQuery> {
    return Workspace.open(this.#shared, ctx, request, (workspace) => answerQuery(request, workspace));
  }

  transform(request: Parameters<typeof transformValue>[0], ctx: Context): ReturnType<typeof transformValue> {
    return Workspace.open(this.#shared, ctx, {}, (workspace) => transformValue(request, workspace));
  }

  save(request: Parameters<typeof saveQuery>[0], ctx: Context): ReturnType<typeof saveQuery> {
    return Workspace.open(this.#shared, ctx, {}, (workspace) => saveQuery(request, workspace));
  }

  async close(): Promise<void> {
    await Promise.all([this.#shared.connections.close(), this.#shared.scratch.close()]);
  }
}
