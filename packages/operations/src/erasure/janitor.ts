import { archiveWatermarks } from "@weir/agent";
import { messageOf, partitionOf } from "@weir/core";
import type { OperationContext } from "../operation-context.ts";
import { expireSessions } from "./erase.ts";
import { type Erasure, erasures, purge, seal } from "./purge.ts";

const PURGE_EVERY_MS = 2_000;
const ERASURES_PER_ROUND = 200;
/** The delay before the first expiry pass, so that a short CLI command exits without starting one. */
const FIRST_EXPIRY_MS = 10_000;
const EXPIRE_EVERY_MS = 60 * 60_000;

/** Deletes erased sessions from the archive, and erases those past their retention. Replicas may repeat each other. */
export class Janitor {
  readonly #context: OperationContext;
  readonly #closing = new AbortController();
  readonly #chores = new Map<string, { cancel(): void; working?: Promise<void> }>();
  /**
   * By session: the offset that the archiver must pass before the purge. It is read one round after the session is
   * sealed, to cover late writes.
   */
  #ends = new Map<string, number | "sealed">();

  constructor(context: OperationContext, retentionDays: number | undefined) {
    this.#context = context;
    if (context.archived) this.#repeat("Deleting erased sessions", PURGE_EVERY_MS, PURGE_EVERY_MS, () => this.#purge());
    if (retentionDays !== undefined)
      this.#repeat("Retention", FIRST_EXPIRY_MS, EXPIRE_EVERY_MS, () => this.#expire(retentionDays));
  }

  async close(): Promise<void> {
    this.#closing.abort();
    for (const chore of this.#chores.values()) chore.cancel();
    await Promise.all([...this.#chores.values()].map(({ working }) => working));
  }

  #repeat(name: string, afterMs: number, everyMs: number, work: () => Promise<void>): void {
    const { clock, logger } = this.#context.runtime.env;
    if (this.#closing.signal.aborted) return;
    const cancel = clock.after(afterMs, () => {
      const working = work()
        .catch((error: unknown) => logger.warn(`${name} failed, and will be tried again: ${messageOf(error)}`))
        .then(() => this.#repeat(name, everyMs, everyMs, work));
      this.#chores.set(name, { cancel, working });
    });
    this.#chores.set(name, { cancel });
  }

  async #expire(days: number): Promise<void> {
    const { sessions } = await expireSessions(this.#context, { days, signal: this.#closing.signal });
    if (sessions > 0) this.#context.runtime.env.logger.info("Sessions past their retention were erased.", { sessions });
  }

  async #purge(): Promise<void> {
    const { log, store } = this.#context.runtime.env;
    const ends = new Map<string, number | "sealed">();
    const due = new Map<string, Erasure>();
    const advance = async (id: string, erasure: Erasure): Promise<void> => {
      const partition = partitionOf(id, log.partitions);
      const known = this.#ends.get(id);
      if (known === undefined) await seal(this.#context, id, erasure);
      const end = known === undefined ? "sealed" : known === "sealed" ? await log.end(partition) : known;
      ends.set(id, end);
      if (end !== "sealed" && end <= ((await archiveWatermarks(store).get(String(partition)))?.value ?? 0))
        due.set(id, erasure);
    };
    const promised = await erasures(store).list({ limit: ERASURES_PER_ROUND });
    await Promise.all(promised.map(({ id, value }) => advance(id, value)));
    this.#ends = ends;
    await purge(this.#context, due);
  }
}
