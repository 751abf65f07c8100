import { setTimeout as sleep } from "node:timers/promises";
import { clientOver, connect, httpTransport, isLost, reconnecting } from "@weir/client";
import { type Message, WeirError } from "@weir/core";
import type { ReadOptions, Transport } from "@weir/messages";
import type { Weir } from "@weir/weir/create-weir.ts";
import { isCluster } from "@weir/weir/node/back-ends.ts";
import { isFolderWanted, readOwner, wantFolder } from "@weir/weir/node/owner-file.ts";
import { startNode } from "@weir/weir/node/start-node.ts";
import type { Settings } from "@weir/weir/settings/index.ts";

/** An owner that is starting has the lock before it has a port. */
const OWNER_TIMEOUT_MS = 120_000;
const OWNER_POLL_MS = 100;

interface OpenedWeir {
  readonly transport: Transport;
  /** Whether this process holds the data folder's lock. */
  readonly ownsFolder: boolean;
}

/** The gateway at `url`, else the cluster, else the process that owns the data folder, else this process as its owner. */
export async function reachWeir(settings: Settings, runsWork: boolean): Promise<Weir> {
  if (settings.url !== undefined) return connect({ url: settings.url, token: process.env.WEIR_TOKEN });
  let first: Transport | undefined = (await openOrConnect(settings, runsWork)).transport;
  // If the owner ends in mid-command, this process takes the folder over and carries on.
  const transport = reconnecting({
    hasAnswered: true,
    async connect() {
      const opened = first;
      first = undefined;
      return opened ?? (await openOrConnect(settings, runsWork)).transport;
    },
  });
  return clientOver({ ...transport, close: () => (first ?? transport).close() });
}

/** A session's messages until `signal` aborts. The follower runs no agent, so it gives the folder up to a command that would. */
export async function* followSession(
  settings: Settings,
  id: string,
  options: ReadOptions & { readonly signal: AbortSignal },
): AsyncGenerator<Message> {
  if (settings.url !== undefined)
    return yield* (await (await reachWeir(settings, false)).sessions.open(id)).read(options);
  let { after } = options;
  while (!options.signal.aborted) {
    const { transport, ownsFolder } = await openOrConnect(settings, false);
    const wanted = new AbortController();
    const poll = setInterval(() => ownsFolder && isFolderWanted(settings.dataDir) && wanted.abort(), OWNER_POLL_MS);
    try {
      const signal = AbortSignal.any([options.signal, wanted.signal]);
      for await (const message of transport.read(id, { ...options, after, signal })) {
        after = message.seq;
        yield message;
      }
    } catch (error) {
      if (!isLost(error)) throw error;
    } finally {
      clearInterval(poll);
      await transport.close();
    }
    do await sleep(OWNER_POLL_MS);
    while (isFolderWanted(settings.dataDir));
  }
}

async function openOrConnect(settings: Settings, runsWork: boolean): Promise<OpenedWeir> {
  const ownsFolder = !isCluster(settings);
  // On a cluster the deployed services do all the work, whatever code lies in this folder.
  const own = { ...settings, grpcPort: undefined, agents: ownsFolder ? settings.agents : [] };
  for (let waitedMs = 0; ; waitedMs += OWNER_POLL_MS) {
    try {
      return { transport: (await startNode({ settings: own, passive: !runsWork })).api, ownsFolder };
    } catch (error) {
      if (!(error instanceof WeirError && error.code === "folder_in_use") || waitedMs > OWNER_TIMEOUT_MS) throw error;
    }
    const owner = await readOwner(settings.dataDir);
    if (owner?.passive && runsWork) {
      await wantFolder(settings.dataDir);
      waitedMs = 0;
    } else if (owner && (await answers(owner.url))) return { transport: httpTransport(owner), ownsFolder: false };
    await sleep(OWNER_POLL_MS);
  }
}

async function answers(url: string): Promise<boolean> {
  try {
    return (await fetch(`${url}/healthz`, { method: "HEAD", signal: AbortSignal.timeout(OWNER_TIMEOUT_MS) })).ok;
  } catch {
    return false;
  }
}
