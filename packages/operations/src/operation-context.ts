import type { LiveSession, Runtime } from "@weir/agent";
import { type Json, type Principal, type SessionRecord, WeirError } from "@weir/core";
import type { Requester } from "@weir/messages";

/** What operations on a running Weir are given. */
export interface OperationContext {
  readonly runtime: Runtime;
  /** Whether an archiver copies the log. If so, only the archiver may delete a session, after copying all of it. */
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

/** Who requested an operation. With no principal, it is the operator. */
export interface OperationCaller {
  readonly tenant: string;
  readonly principal: Principal | undefined;
}

/** Calls `work` with a session that includes every acknowledged record. The session need not exist. */
export async function withSession<T>(
  { host }: Runtime,
  id: string,
  work: (session: LiveSession) => Promise<T>,
): Promise<T> {
  return host.use(id, work, true);
}

/** Resolves once the record is accepted and durable. */
export async function submit({ env }: Runtime, session: LiveSession, record: SessionRecord): Promise<void> {
  const { rejection } = await session.submit(record);
  if (rejection) throw WeirError.from(rejection);
  await env.log.flushed();
  if (session.ended) throw session.ended.error;
}
