import { createHash } from "node:crypto";
import { tieToSession } from "@weir/agent";
import { WeirError } from "@weir/core";
import type { Store } from "@weir/store";

const MESSAGES = "runtime.gateway-a2a-messages";

/**
 * Takes a message once, however often its sender repeats it, and gives the id of its task. `identity` names the sender,
 * the model and the message. A message that was refused may be sent again.
 */
export async function takeOnce(
  store: Store,
  identity: readonly string[],
  take: () => Promise<{ readonly id: string; readonly session: string }>,
): Promise<string> {
  const taken = store.collection<{ readonly task?: string }>(MESSAGES);
  const id = createHash("sha256").update(JSON.stringify(identity)).digest("hex");
  if (!(await taken.putIf(id, {}, 0))) {
    const task = (await taken.get(id))?.value.task;
    if (task !== undefined) return task;
    throw new WeirError(
      "conflict",
      "A message with this messageId is being taken. Send it again in a moment to get its task.",
    );
  }
  const task = await take().catch(async (error: unknown) => {
    if (error instanceof WeirError && !error.retryable) await taken.delete([id]);
    throw error;
  });
  await Promise.all([
    tieToSession(store, task.session, { collection: MESSAGES, id }),
    taken.put(id, { task: task.id }),
  ]);
  return task.id;
}
