import { type Environment, readHistory } from "@weir/agent";
import { emptySession, fold, type Message, type SessionState } from "@weir/core";
import type { Entry } from "@weir/streams";
import { decodeRecord } from "../../packages/agent/src/runtime/codec.ts";
import { loadSnapshot } from "../../packages/agent/src/runtime/snapshots.ts";
import type { Cluster } from "./cluster.ts";

export interface Replay {
  readonly state: SessionState;
  readonly messages: Message[];
}

/** All that a session ever had on the log, whatever retention has done since. */
export function entriesOf({ broker }: Cluster, session: string): Entry[] {
  return broker.entries.flat().filter((entry) => entry.session === session);
}

function foldEntries(state: SessionState, entries: readonly Entry[]): Replay {
  const effects = entries.flatMap(({ body }) => fold(state, decodeRecord(body)).effects);
  return { state, messages: effects.flatMap((effect) => (effect.kind === "message" ? [effect.message] : [])) };
}

export function replay(cluster: Cluster, session: string): Replay {
  return foldEntries(emptySession(session), entriesOf(cluster, session));
}

export async function fromSnapshot(cluster: Cluster, session: string): Promise<SessionState | undefined> {
  const snapshot = await loadSnapshot({ store: cluster.store.direct } as Environment, session);
  const rest = entriesOf(cluster, session).filter(({ offset }) => offset >= (snapshot?.position ?? 0));
  return snapshot && foldEntries(snapshot.state, rest).state;
}

/** The session's entries as the runtime reads them: from the archive, then from the log. */
export async function fromArchive(cluster: Cluster, session: string, partition: number): Promise<Entry[]> {
  async function* read({ from }: { from: number }) {
    yield entriesOf(cluster, session).filter(({ offset }) => offset >= from);
  }
  const env = { store: cluster.store.direct, log: { read } } as unknown as Environment;
  const range = { session, partition, from: 0, to: cluster.broker.entries[partition].length };
  const entries: Entry[] = [];
  for await (const page of readHistory(env, range)) entries.push(...page);
  return entries;
}
