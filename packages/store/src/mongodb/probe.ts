import { setTimeout as sleep } from "node:timers/promises";
import type { Reachability } from "../store.ts";

const PROBE_EVERY_MS = 2_000;
/** A frozen server keeps its connections open, so it is detected by not answering for this long. */
const SILENT_AFTER_MS = 5_000;

/** Keeps asking a server a small question, one at a time, until `signal` aborts. */
export function startProbe(ask: () => Promise<unknown>, signal: AbortSignal): () => Reachability {
  let reachable = true;
  let unreachableAt: number | undefined;
  const note = (answered: boolean): void => {
    if (!answered || !reachable) unreachableAt = Date.now();
    reachable = answered;
  };
  const probe = async (): Promise<void> => {
    for (;;) {
      await sleep(PROBE_EVERY_MS, undefined, { signal, ref: false });
      // After a stall of this process, an answer that is already waiting is read first.
      let isOpen = true;
      const silence = setTimeout(() => setImmediate(() => isOpen && note(false)), SILENT_AFTER_MS).unref();
      note(
        await ask().then(
          () => true,
          () => false,
        ),
      );
      isOpen = false;
      clearTimeout(silence);
    }
  };
  probe().catch(() => undefined);
  return () => ({ reachable, unreachableAt: reachable ? unreachableAt : Date.now() });
}
