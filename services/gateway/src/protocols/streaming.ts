import type { Failure } from "@weir/core";
import type { Admitted } from "../http/admission.ts";
import { eventStream } from "../http/event-stream.ts";
import { publicFailure } from "../http/problems.ts";
import type { Turn } from "./turn/turn.ts";

export type Emit = (data: object) => Promise<void>;

/** Server-sent events that have data and no name. A failure becomes the protocol's own last event. */
export function dataStream(
  c: Admitted,
  work: (emit: Emit, signal: AbortSignal) => Promise<void>,
  failed: (failure: Failure) => object,
): Response {
  return eventStream(c, async (send, signal) => {
    const emit: Emit = (data) => send("", data);
    await work(emit, signal).catch((error: unknown) => emit(failed(publicFailure(error))));
    return "cut";
  });
}

/** Cancels a turn whose client goes away before it has ended or asked something. */
export function cancelOnHangUp({ env: { outgoing } }: Admitted, turn: Turn): void {
  const cancel = (): void => {
    // No one is left to tell if this fails.
    if (turn.state.status === "working") turn.cancel().catch(() => undefined);
  };
  if (outgoing.destroyed) cancel();
  else outgoing.once("close", cancel);
}
