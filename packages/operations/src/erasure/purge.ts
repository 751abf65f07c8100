import {
  archivePages,
  type Environment,
  keptCollection,
  keptPrefix,
  recordBlobPrefix,
  SET_ASIDE_COLLECTION,
  sessionIndex,
  sessionTies,
  snapshotBlobId,
} from "@weir/agent";
import type { Store } from "@weir/store";
import { documentsOf } from "@weir/store";
import { type OperationContext, submit, withSession } from "../operation-context.ts";

/**
 * A pending erasure of a session. It is stored first and deleted last, so that an erasure cut short by a crash can be
 * finished.
 */
export interface Erasure {
  readonly tenant: string;
  /** Its ids in the list of sessions. */
  readonly listedAs: readonly string[];
}

/** The pending erasures, by session id. */
export const erasures = (store: Store) => store.collection<Erasure>("runtime.erasures");

/** Makes every process drop what it holds of a session, and takes it off the lists. Safe to do twice. */
export async function seal({ runtime }: OperationContext, id: string, { listedAs }: Erasure): Promise<void> {
  const { clock, unique, store } = runtime.env;
  await withSession(runtime, id, async (session) => {
    if (session.state.settings) await submit(runtime, session, { kind: "erase", at: clock.now(), id: unique() });
  });
  await runtime.listSessions();
  await sessionIndex(store).delete(listedAs);
}

/** Deletes all that is stored of sealed sessions. Where the log is archived, the archive must hold all of them first. */
export async function purge(
  { runtime: { env }, scrub }: OperationContext,
  due: ReadonlyMap<string, Erasure>,
): Promise<void> {
  if (due.size === 0) return;
  await Promise.all([...due].map(([id, erasure]) => deleteSession(env, id, erasure)));
  const aside = env.store.collection<{ readonly session: string }>(SET_ASIDE_COLLECTION);
  for await (const { id, value } of documentsOf(aside)) if (due.has(value.session)) await aside.delete([id]);
  await erasures(env.store).delete([...due.keys()]);
  scrub();
}

/**
 * Deletes a session's stored data. Order matters after a crash: the snapshot goes before the record that invalidates
 * it, and the blobs after the records that refer to them.
 */
async function deleteSession({ log, store }: Environment, id: string, { tenant, listedAs }: Erasure): Promise<void> {
  await keptCollection(store).deletePrefix(keptPrefix(tenant, { session: id }));
  for await (const { value: tie } of documentsOf(sessionTies(store), { prefix: `${id}/` }))
    await store.collection(tie.collection).delete([tie.id]);
  await sessionTies(store).deletePrefix(`${id}/`);
  await store.blobs.deletePrefix(snapshotBlobId(id));
  await Promise.all([log.forget(id), archivePages(store).deletePrefix(`${id}/`), sessionIndex(store).delete(listedAs)]);
  await store.blobs.deletePrefix(recordBlobPrefix(id));
}
