import type { Store } from "@weir/store";
import { OffsetStore } from "./offset-store.ts";

/**
 * The offset from which a partition's new owner recovers. It depends only on the log, so the supervisor writes it and
 * every group reads it. Sessions that wait only for a person are not listed, since the answer's record wakes them.
 */
export interface Checkpoint {
  readonly offset: number;
  /** The sessions that had open work at that offset. */
  readonly open: readonly string[];
  /** When each session with a timer next falls due. */
  readonly due: readonly (readonly [session: string, at: number])[];
}

export const NO_CHECKPOINT: Checkpoint = { offset: 0, open: [], due: [] };

export const checkpoints = (store: Store) => store.collection<Checkpoint>("runtime.checkpoints");

/**
 * The checkpoints, whose offsets never decrease. Otherwise a former owner that resumes from a pause could move one back
 * to records that retention has deleted.
 */
export const risingCheckpoints = (store: Store): OffsetStore<Checkpoint> =>
  new OffsetStore(checkpoints(store), ({ offset }) => offset);
