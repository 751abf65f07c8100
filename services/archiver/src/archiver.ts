import { archivePageId, archivePages, archiveWatermarks, type Environment, Places } from "@weir/agent";
import { isShortLived, messageOf, WeirError } from "@weir/core";
import type { Entry, Membership } from "@weir/streams";

const GROUP = "archiver";
/** Also about how much of a partition a reader must scan to load a session. */
const ROUND_MS = 500;
/** A round takes the partitions in turns. All at once, they held up every chunk in the process for 20 ms or more. */
const TURNS = 12;
const RETRY_MS = 5_000;
/** A partition that has gone this long without catching up or moving on fails the health check. */
const STALLED_MS = 60_000;

export interface Archiver {
  healthy(): boolean;
  close(): Promise<void>;
}

/** One member's hold on one partition. */
interface Tenure {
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
  readonly #watermarks: Places<number>;
  #tenures = new Map<number, Tenure>();
  #membership: Membership | undefined;
  #cancelTurn: (() => void) | undefined;

  constructor(env: Environment) {
    this.#env = env;
    this.#watermarks = new Places(archiveWatermarks(env.store), (offset) => offset);
  }

  async start(): Promise<void> {
    this.#membership = await this.#env.log.join({ group: GROUP, onOwned: (partitions) => this.#own(partitions) });
    this.#takeTurn(0);
  }

  healthy(): boolean {
    const { log, clock } = this.#env;
    return (
      log.healthy() && [...this.#tenures.values()].every(({ progressedAt }) => clock.now() - progressedAt < STALLED_MS)
    );
  }

  async close(): Promise<void> {
    const working = [...this.#tenures.values()].map((tenure) => tenure.working);
    this.#cancelTurn?.();
    this.#own([]);
    await this.#membership?.leave();
    await Promise.all(working);
  }

  #own(partitions: readonly number[]): void {
    const now = this.#env.clock.now();
    const fresh = { watermark: undefined, progressedAt: now, working: undefined, retryAt: now };
    this.#tenures = new Map(
      partitions.map((partition) => [partition, this.#tenures.get(partition) ?? { partition, ...fresh }]),
    );
  }

  #takeTurn(turn: number): void {
    const { clock, logger } = this.#env;
    this.#cancelTurn = clock.after(ROUND_MS / TURNS, () => this.#takeTurn((turn + 1) % TURNS));
    for (const tenure of this.#tenures.values()) {
      if (tenure.partition % TURNS !== turn || tenure.working || clock.now() < tenure.retryAt) continue;
      tenure.working = this.#catchUp(tenure)
        .catch((error: unknown) => {
          logger.warn(`Partition ${tenure.partition} is not being archived: ${messageOf(error)}`);
          if (error instanceof WeirError && error.code === "log_truncated")
            tenure.progressedAt = Number.NEGATIVE_INFINITY;
          tenure.watermark = undefined;
          tenure.retryAt = clock.now() + RETRY_MS;
        })
        .finally(() => {
          tenure.working = undefined;
        });
    }
  }

  async #catchUp(tenure: Tenure): Promise<void> {
    const { log, store, clock } = this.#env;
    const { partition } = tenure;
    tenure.watermark ??= (await archiveWatermarks(store).get(String(partition)))?.value ?? 0;
    const to = await log.end(partition);
    await log.flushed();
    for await (const entries of log.read({ partition, from: tenure.watermark, to })) {
      if (this.#tenures.get(partition) !== tenure) return;
      await archivePages(store).putMany(pagesOf(entries));
      await this.#raiseWatermark(tenure, (entries.at(-1) as Entry).offset + 1);
    }
    if (tenure.watermark < to) await this.#raiseWatermark(tenure, to);
    tenure.progressedAt = clock.now();
  }

  async #raiseWatermark(tenure: Tenure, to: number): Promise<void> {
    await this.#watermarks.raise(tenure.partition, to);
    tenure.watermark = to;
    tenure.progressedAt = this.#env.clock.now();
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
