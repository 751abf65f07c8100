import { EventEmitter, once } from "node:events";
import type { Context } from "@weir/agent";
import { type AgentSpec, type JsonObject, WeirError } from "@weir/core";
import type { Worker } from "./worker.ts";

/** Long enough for a process to come back from a restart. */
const ATTACH_WAIT_MS = 5000;

export interface ServedAgent {
  readonly tenant: string;
  readonly name: string;
  readonly version: number;
}

const keyOf = ({ tenant, name, version }: ServedAgent): string => JSON.stringify([tenant, name, version]);

/** The processes that are attached to this factory, and what each serves. */
export class Workers {
  readonly #serving = new Map<Worker, ReadonlySet<string>>();
  readonly #arrivals = new EventEmitter().setMaxListeners(0);

  add(worker: Worker, agents: readonly ServedAgent[]): void {
    const keys = new Set(agents.map(keyOf));
    this.#serving.set(worker, keys);
    for (const key of keys) this.#arrivals.emit(key);
  }

  remove(worker: Worker): void {
    this.#serving.delete(worker);
  }

  /** Hands a firing to the least busy process that serves this version. */
  async fire(agent: ServedAgent & Pick<AgentSpec, "inputs">, inputs: JsonObject, ctx: Context): Promise<JsonObject> {
    const key = keyOf(agent);
    if (!this.#leastBusy(key)) await this.#arrival(key, ctx.signal);
    const worker = this.#leastBusy(key);
    if (worker) return worker.fire(agent, inputs, ctx);
    const what = `No process that serves version ${agent.version} of "${agent.name}" attached within ${ATTACH_WAIT_MS / 1000} s.`;
    throw new WeirError("no_factory", `${what} Start it, and point it at this factory's gRPC port.`, {
      retryable: true,
    });
  }

  #leastBusy(key: string): Worker | undefined {
    const able = [...this.#serving].filter(([, keys]) => keys.has(key)).map(([worker]) => worker);
    return able.sort((a, b) => a.load - b.load)[0];
  }

  async #arrival(key: string, signal: AbortSignal): Promise<void> {
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), ATTACH_WAIT_MS);
    await once(this.#arrivals, key, { signal: AbortSignal.any([signal, patience.signal]) }).catch(() => undefined);
    clearTimeout(timer);
    signal.throwIfAborted();
  }
}
