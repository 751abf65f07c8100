import { setTimeout as sleep } from "node:timers/promises";
import { clientOver, connect, httpTransport, reconnecting } from "@weir/client";
import { type Transport, WeirError } from "@weir/core";
import type { Weir } from "../create-weir.ts";
import { readOwner } from "../node/owner-file.ts";
import { startNode } from "../node/start-node.ts";
import type { Settings } from "../settings/index.ts";

/** An owner that is starting has the lock before it has a port. */
const OWNER_PATIENCE_MS = 120_000;
const OWNER_POLL_MS = 100;

/** The gateway at `url`, else the process that owns the data folder, else this process as its owner. */
export async function reachWeir(settings: Settings): Promise<Weir> {
  if (settings.url !== undefined) return connect({ url: settings.url, token: process.env.WEIR_TOKEN });
  let first: Transport | undefined = await ownOrReach(settings);
  // If the owner ends in mid-command, this process takes the folder over and carries on.
  const transport = reconnecting({
    hasAnswered: true,
    connect() {
      const opened = first;
      first = undefined;
      return opened ? Promise.resolve(opened) : ownOrReach(settings);
    },
  });
  return clientOver({ ...transport, close: () => (first ?? transport).close() });
}

async function ownOrReach(settings: Settings): Promise<Transport> {
  for (let waitedMs = 0; ; waitedMs += OWNER_POLL_MS) {
    try {
      return (await startNode({ settings: { ...settings, grpcPort: undefined } })).desk;
    } catch (error) {
      if (!(error instanceof WeirError && error.code === "folder_in_use") || waitedMs > OWNER_PATIENCE_MS) throw error;
    }
    const owner = await readOwner(settings.dataDir);
    if (owner && (await answers(owner.url))) return httpTransport(owner);
    await sleep(OWNER_POLL_MS);
  }
}

async function answers(url: string): Promise<boolean> {
  try {
    return (await fetch(`${url}/healthz`, { method: "HEAD", signal: AbortSignal.timeout(OWNER_PATIENCE_MS) })).ok;
  } catch {
    return false;
  }
}
