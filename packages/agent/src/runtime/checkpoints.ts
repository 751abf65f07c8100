import type { Store } from "@weir/store";
import { OffsetStore } from "./offset-store.ts";

/**
 * Where a partition's owner starts. It depends on the log alone, so the supervisor writes it and every group reads it.
 * A session that waits only for a person is not listed: the answer's record will wake it.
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

/** A former owner that wakes from a pause must not move a checkpoint back, to records that retention may have taken since. */
export const risingCheckpoints = (store: Store): OffsetStore<Checkpoint> =>
  new OffsetStore(checkpoints(store), ({ offset }) => offset);
