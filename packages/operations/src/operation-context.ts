import type { LiveSession, Runtime } from "@weir/agent";
import { type Json, type Principal, type SessionRecord, WeirError } from "@weir/core";
import type { Requester } from "@weir/messages";

/** What operations on a running Weir are given. */
export interface OperationContext {
  readonly runtime: Runtime;
  /** Whether an archiver copies the log. It alone may then delete a session, once it has copied the last of it. */
  readonly archived: boolean;
  /** Has a service answer a request inside a session. */
  instruct(session: LiveSession, tag: string, request: Json): Promise<unknown>;
  /** Has a service answer a request in a session of its own. */
  readonly request: Requester;
  /** Revokes a user's API keys, and takes the user's name off them. */
  eraseKeys(tenant: string, user: string): Promise<void>;
  /** Overwrites what the back ends still hold of deleted data, where they can. */
  scrub(): void;
}

/** Whom an operation is for. With no principal it is the operator. */
export interface Asker {
  readonly tenant: string;
  readonly principal: Principal | undefined;
}

/** Works on a session that holds all that has been acknowledged. It need not exist. */
export async function withSession<T>(
  { host }: Runtime,
  id: string,
  work: (session: LiveSession) => Promise<T>,
): Promise<T> {
  const session = await host.pin(id, true);
  try {
    return await work(session);
  } finally {
    host.unpin(session);
  }
}

/** Resolves once the record is accepted and durable. */
export async function submit({ env }: Runtime, session: LiveSession, record: SessionRecord): Promise<void> {
  const { rejection } = await session.submit(record);
  if (rejection) throw WeirError.from(rejection);
  await env.log.flushed();
  if (session.ended) throw session.ended.error;
}
