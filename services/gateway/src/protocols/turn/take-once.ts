import { createHash } from "node:crypto";
import { tieToSession } from "@weir/agent";
import { WeirError } from "@weir/core";
import type { Transport } from "@weir/messages";
import type { Store } from "@weir/store";
import type { Model } from "./models.ts";
import { openTurn } from "./start-turn.ts";
import type { Turn } from "./turn.ts";

const TAKEN = "runtime.gateway-taken-messages";

export interface IdentifiedMessage {
  readonly api: Transport;
  readonly store: Store;
  readonly model: Model;
  /** The sender, the id that they gave the message, and its content. */
  readonly identity: unknown;
}

export const digestOf = (value: unknown): string => createHash("sha256").update(JSON.stringify(value)).digest("hex");

/** Starts a message's turn once. A repeat gets that same turn, unless the message was refused the first time. */
export async function takeOnce(
  { api, store, model, identity }: IdentifiedMessage,
  take: () => Promise<Turn>,
): Promise<Turn> {
  const taken = store.collection<{ readonly turn?: string }>(TAKEN);
  const id = digestOf([model.name, identity]);
  if (!(await taken.putIf(id, {}, 0))) {
    const earlier = (await taken.get(id))?.value.turn;
    if (earlier !== undefined) return (await openTurn(api, model, earlier)).turn;
    throw new WeirError(
      "conflict",
      "A message with this id is being taken. Send it again in a moment to get its result.",
    );
  }
  const turn = await take().catch(async (error: unknown) => {
    if (wasRefused(error)) await taken.delete([id]);
    throw error;
  });
  await Promise.all([tieToSession(store, turn.session, { collection: TAKEN, id }), taken.put(id, { turn: turn.id })]);
  return turn;
}

/** Whether an error proves that nothing was started. After a failure of the log or the store, something may have been. */
export const wasRefused = (error: unknown): boolean =>
  error instanceof WeirError && (!error.retryable || error.code === "overloaded");
