import { setTimeout as sleep } from "node:timers/promises";
import type { Session } from "@weir/client";

const POLL_MS = 50;
const TIMEOUT_MS = 60_000;

/** Waits for the work that a command set off, since this process may be the only one that can do it. */
export async function untilQuiet(session: Session): Promise<void> {
  for (let waitedMs = 0; waitedMs < TIMEOUT_MS; waitedMs += POLL_MS) {
    if ((await session.status()).firings.every(({ waiting }) => waiting)) return;
    await sleep(POLL_MS);
  }
  process.stderr.write("Some work is still open. It goes on whenever Weir is running, as under: weir up\n");
}
