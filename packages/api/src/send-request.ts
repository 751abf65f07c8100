import { type LiveSession, type Runtime, takeRows } from "@weir/agent";
import {
  BudgetSchema,
  cloneJson,
  DEFAULT_TENANT,
  executionId,
  type Failure,
  type Json,
  type Message,
  mayRead,
  parse,
  SERVICE_INPUT,
  systemSessionId,
  TenantSchema,
  TRUSTED,
  WeirError,
} from "@weir/core";
import {
  dataQuery,
  type KeepSecret,
  type QueryResult,
  type Requester,
  type RequestOptions,
  type RequestType,
} from "@weir/messages";
import { awaitMessage } from "./await-message.ts";
import { creation } from "./submit.ts";

/** Requests from outside any session. Each becomes an instruction on the kind of session that its type names. */
export function requesterOn(runtime: Runtime, keep: KeepSecret): Requester {
  return async (type, given, options = {}) => {
    const parsed = parse(type.request, given, { what: `The request ${type.tag}` });
    const request = (type.seal ? await type.seal(parsed, keep) : parsed) as Json;
    const session = await sessionFor(runtime, type, options);
    try {
      const reply = await execute(runtime, session, type.tag, request, options);
      // A provisional lookup's session is never read again, so its records can be dropped if they are not yet written.
      if (options.provisional && type.mode === "lookup") runtime.env.log.forget(session.id).catch(() => undefined);
      const value = parse(type.reply, cloneJson(reply), { what: `The reply to ${type.tag}`, code: "invalid_output" });
      return (
        type.tag === dataQuery.tag ? await takeRows(runtime.env.store, session.id, value as QueryResult) : value
      ) as never;
    } finally {
      runtime.host.unpin(session);
    }
  };
}

async function sessionFor(runtime: Runtime, type: RequestType, options: RequestOptions): Promise<LiveSession> {
  const tenant =
    options.tenant === undefined ? DEFAULT_TENANT : parse(TenantSchema, options.tenant, { what: "The tenant" });
  const budget = options.budget && parse(BudgetSchema, options.budget, { what: "The budget" });
  const { host } = runtime;
  const { principal } = options;
  const { tag } = type;
  const mode = type.asPrincipal && principal && !principal.roles.includes("admin") ? "work" : type.mode;
  const { session, notBefore } =
    mode === "write"
      ? { session: await host.pin(systemSessionId(tenant)), notBefore: undefined }
      : await host.pinNew(mode === "lookup" ? "short-lived" : "kept");
  if (session.state.settings) return session;
  const settings =
    mode === "write"
      ? { tenant, purpose: "system" }
      : { tenant, purpose: tag, budget, principal, user: principal?.user };
  // There is no need to wait: if this record is lost, the instruction that follows it is refused.
  session.write(creation(runtime, settings, [], notBefore)).catch(() => undefined);
  return session;
}

export async function execute(
  runtime: Runtime,
  session: LiveSession,
  tag: string,
  request: Json,
  options: RequestOptions,
): Promise<Json> {
  const { clock, unique } = runtime.env;
  const { signal, onProgress, budget, traceparent, provisional } = options;
  const instruction = {
    agent: tag,
    inputs: { [SERVICE_INPUT]: request },
    labels: TRUSTED,
    timeoutMs: budget?.latencyMs,
    traceparent,
    by: session.id === systemSessionId(options.tenant ?? DEFAULT_TENANT) ? options.principal?.user : undefined,
  };
  const { rejection, seq } = await session.submit({ kind: "execute", at: clock.now(), id: unique(), ...instruction });
  if (rejection) throw WeirError.from(rejection);
  const firing = executionId(tag, seq);
  const cancel = (): void =>
    void session.write({ kind: "cancel", at: clock.now(), id: unique(), firing }).catch(() => undefined);
  if (signal?.aborted) cancel();
  signal?.addEventListener("abort", cancel);
  try {
    const isLast = (message: Message): boolean =>
      message.firing === firing && (message.kind === "data" ? message.tags[0] === `${tag}.reply` : isFailure(message));
    const wanted = (message: Message): boolean => message.firing === firing && message.tags[0] === "progress";
    const aside = onProgress && { wanted, take: onProgress };
    const awaited = { after: seq, needs: tag, provisional, isLast, aside };
    const { kind, value, labels } = await awaitMessage(runtime, session, awaited);
    if (options.principal && !mayRead(options.principal.groups, labels)) {
      throw new WeirError("forbidden", "The answer is restricted to an audience that you are not in.");
    }
    if (kind === "control") throw WeirError.from(value as Failure);
    return value;
  } finally {
    signal?.removeEventListener("abort", cancel);
  }
}

const isFailure = ({ kind, tags }: Message): boolean =>
  kind === "control" && (tags[0] === "error" || tags[0] === "cancel");
