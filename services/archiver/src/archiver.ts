import { archivePageId, archivePages, archiveWatermarks, type Environment, OffsetStore } from "@weir/agent";
import { isShortLived, messageOf, WeirError } from "@weir/core";
import type { Entry, Membership } from "@weir/streams";

const GROUP = "archiver";
/** How often each partition is copied, and so about how much of it a reader must scan to load a session. */
const ROUND_MS = 1_000;
const RETRY_MS = 5_000;
/** A partition that has gone this long without catching up or moving on fails the health check. */
const STALLED_MS = 60_000;

export interface Archiver {
  healthy(): boolean;
  close(): Promise<void>;
}

/** A partition, for as long as this member owns it. */
interface Assignment {
  readonly partition: number;
  /** Unknown until it has been read from the store. */
  watermark: number | undefined;
  progressedAt: number;
  working: Promise<void> | undefined;
  retryAt: number;
}

/**
 * Copies the entries of kept sessions from the log to the store, so that they outlive retention. Replicas share the
 * partitions. Two that briefly work on one do no harm, since pages may overlap and a watermark only rises.
 */
export async function startArchiver(env: Environment): Promise<Archiver> {
  const archiver = new RunningArchiver(env);
  await archiver.start();
  return archiver;
}

class RunningArchiver implements Archiver {
  readonly #env: Environment;
  readonly #watermarks: OffsetStore<number>;
  #assignments = new Map<number, Assignment>();
  #membership: Membership | undefined;
  #cancelTurn: (() => void) | undefined;

  constructor(env: Environment) {
    this.#env = env;
    this.#watermarks = new OffsetStore(archiveWatermarks(env.store), (offset) => offset);
  }

  async start(): Promise<void> {
    this.#membership = await this.#env.log.join({ group: GROUP, onOwned: (partitions) => this.#own(partitions) });
    this.#takeTurn(0);
  }

  healthy(): boolean {
    const { log, clock } = this.#env;
    return (
      log.healthy() &&
      [...this.#assignments.values()].every(({ progressedAt }) => clock.now() - progressedAt < STALLED_MS)
    );
  }

  async close(): Promise<void> {
    const working = [...this.#assignments.values()].map((assignment) => assignment.working);
    this.#cancelTurn?.();
    this.#own([]);
    await this.#membership?.leave();
    await Promise.all(working);
  }

  #own(partitions: readonly number[]): void {
    const now = this.#env.clock.now();
    const fresh = { watermark: undefined, progressedAt: now, working: undefined, retryAt: now };
    this.#assignments = new Map(
      partitions.map((partition) => [partition, this.#assignments.get(partition) ?? { partition, ...fresh }]),
    );
  }

  /** Takes the partitions one at a time, spread over the round. All at once, they hold up the process for 20 ms or more. */
  #takeTurn(turn: number): void {
    const { clock, logger } = this.#env;
    const assignments = [...this.#assignments.values()];
    this.#cancelTurn = clock.after(ROUND_MS / Math.max(1, assignments.length), () => this.#takeTurn(turn + 1));
    const assignment = assignments[turn % assignments.length];
    if (!assignment || assignment.working || clock.now() < assignment.retryAt) return;
    assignment.working = this.#catchUp(assignment)
      .catch((error: unknown) => {
        logger.warn(`Partition ${assignment.partition} is not being archived: ${messageOf(error)}`);
        if (error instanceof WeirError && error.code === "log_truncated")
          assignment.progressedAt = Number.NEGATIVE_INFINITY;
        assignment.watermark = undefined;
        assignment.retryAt = clock.now() + RETRY_MS;
      })
      .finally(() => {
        assignment.working = undefined;
      });
  }

  async #catchUp(assignment: Assignment): Promise<void> {
    const { log, store, clock } = this.#env;
    const { partition } = assignment;
    assignment.watermark ??= (await archiveWatermarks(store).get(String(partition)))?.value ?? 0;
    const to = await log.end(partition);
    await log.flushed();
    for await (const entries of log.read({ partition, from: assignment.watermark, to })) {
      if (this.#assignments.get(partition) !== assignment) return;
      await archivePages(store).putMany(pagesOf(entries));
      await this.#raiseWatermark(assignment, (entries.at(-1) as Entry).offset + 1);
    }
    if (assignment.watermark < to) await this.#raiseWatermark(assignment, to);
    assignment.progressedAt = clock.now();
  }

  async #raiseWatermark(assignment: Assignment, to: number): Promise<void> {
    await this.#watermarks.raise(assignment.partition, to);
    assignment.watermark = to;
    assignment.progressedAt = this.#env.clock.now();
  }
}

function pagesOf(entries: readonly Entry[]): { id: string; value: [number, string][] }[] {
  const pages = new Map<string, { id: string; value: [number, string][] }>();
  for (const { session, offset, body } of entries) {
    if (isShortLived(session)) continue;
    const value = pages.get(session)?.value ?? [];
    value.push([offset, body]);
    pages.set(session, { id: archivePageId(session, offset), value });
  }
  return [...pages.values()];
}
