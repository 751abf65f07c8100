import type { LiveSession, Runtime } from "@weir/agent";
import { FOLD_VERSION, type Joining, type SessionRecord, type SessionSettings, WeirError } from "@weir/core";

/** Appends a record, and gives its `seq` once it is accepted and durable. */
export async function submitDurably({ env }: Runtime, session: LiveSession, record: SessionRecord): Promise<number> {
  const { rejection, seq } = await session.submit(record);
  if (rejection) throw WeirError.from(rejection);
  await env.log.flushed();
  if (session.ended) throw session.ended.error;
  return seq;
}

export function creation(
  { env }: Runtime,
  settings: SessionSettings,
  members: Joining[] = [],
  notBefore?: number,
): SessionRecord {
  return { kind: "create", at: env.clock.now(), id: "create", fold: FOLD_VERSION, settings, members, notBefore };
}
