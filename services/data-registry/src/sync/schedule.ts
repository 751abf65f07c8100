import type { ServiceDependencies } from "@weir/agent";
import { messageOf, WeirError } from "@weir/core";
import { dataSync } from "@weir/messages";
import type { Collection } from "@weir/store";

const POLL_MS = 5000;
const UNIT_MS: Readonly<Record<string, number>> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

interface ScheduledSync {
  readonly tenant: string;
  readonly source: string;
  readonly everyMs: number;
  readonly dueMs: number;
}

type Dependencies = Pick<ServiceDependencies, "store" | "request" | "logger">;

/**
 * Syncs sources at their intervals. Every replica polls, and the one whose write advances the due time runs that sync.
 */
export class Schedule {
  readonly #appointments: Collection<ScheduledSync>;
  readonly #dependencies: Dependencies;
  readonly #stopped = new AbortController();
  #timer: NodeJS.Timeout | undefined;
  #running: Promise<void> | undefined;

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
    this.#appointments = dependencies.store.collection("data-registry.schedule");
  }

  /** @param every Such as "30m". With "never" or nothing, the source is synced by hand alone. */
  async set(tenant: string, source: string, every: string | undefined, nowMs: number = Date.now()): Promise<void> {
    const id = `${encodeURIComponent(tenant)}/${source}`;
    const everyMs = Number.parseInt(every ?? "", 10) * (UNIT_MS[every?.at(-1) ?? ""] ?? 0);
    const before = await this.#appointments.get(id);
    if (!everyMs) return before && this.#appointments.delete([id]);
    if (before?.value.everyMs !== everyMs)
      await this.#appointments.put(id, { tenant, source, everyMs, dueMs: nowMs + everyMs });
  }

  async runDue(nowMs: number): Promise<void> {
    for (const { id, value, revision } of await this.#appointments.list()) {
      if (value.dueMs > nowMs || this.#stopped.signal.aborted) continue;
      if (await this.#appointments.putIf(id, { ...value, dueMs: nowMs + value.everyMs }, revision))
        await this.#sync(value);
    }
  }

  start(): void {
    this.#timer = setInterval(() => {
      this.#running ??= this.runDue(Date.now())
        .catch((error) => this.#dependencies.logger.warn(`The schedule of syncs cannot be read: ${messageOf(error)}`))
        .finally(() => {
          this.#running = undefined;
        });
    }, POLL_MS).unref();
  }

  async stop(): Promise<void> {
    clearInterval(this.#timer);
    this.#stopped.abort();
    await this.#running;
  }

  async #sync({ tenant, source }: ScheduledSync): Promise<void> {
    const { request, logger } = this.#dependencies;
    const { signal } = this.#stopped;
    try {
      const report = await request(dataSync, { sources: [source] }, { tenant, signal });
      if (report.failed[0]) throw WeirError.from(report.failed[0].error);
      for (const { changes, breaks, unreadable, warnings } of report.sources) {
        if (changes.length > 0) logger.info(`The source "${source}" changed`, { tenant, changes });
        if (breaks.length + unreadable.length + warnings.length > 0)
          logger.warn(`The source "${source}" needs attention`, { tenant, breaks, unreadable, warnings });
      }
    } catch (error) {
      if (!signal.aborted) logger.warn(`The scheduled sync of "${source}" failed: ${messageOf(error)}`, { tenant });
    }
  }
}
