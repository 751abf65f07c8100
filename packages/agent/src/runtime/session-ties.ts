import type { Store } from "@weir/store";

/** A document outside a session that is deleted with it. Every process must have the right to write its collection. */
export interface SessionTie {
  readonly collection: `runtime.${string}`;
  readonly id: string;
}

/** The ties, keyed by `SESSION/COLLECTION/ID`. */
export const sessionTies = (store: Store) => store.collection<SessionTie>("runtime.session-ties");

export function tieToSession(store: Store, session: string, tie: SessionTie): Promise<void> {
  return sessionTies(store).put(`${session}/${tie.collection}/${tie.id}`, tie);
}
