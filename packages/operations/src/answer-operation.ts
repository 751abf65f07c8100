import { SET_ASIDE_COLLECTION } from "@weir/agent";
import { DEFAULT_TENANT, invariant, parse, TenantSchema, WeirError } from "@weir/core";
import {
  asideList,
  type ReplyOf,
  type RequestOptions,
  type RequestType,
  runList,
  runRetry,
  sessionErase,
  sessionExpire,
} from "@weir/messages";
import type { z } from "zod";
import { eraseSession, eraseUser, expireSessions } from "./erasure/erase.ts";
import type { OperationCaller, OperationContext } from "./operation-context.ts";
import { listRuns } from "./runs/list-runs.ts";
import { retryRuns } from "./runs/retry-runs.ts";

type Answer = (context: OperationContext, given: unknown, caller: OperationCaller) => Promise<unknown>;

function answering<Type extends RequestType>(
  type: Type,
  answer: (
    context: OperationContext,
    request: z.output<Type["request"]>,
    caller: OperationCaller,
  ) => Promise<ReplyOf<Type>>,
): [string, Answer] {
  const what = `The request ${type.tag}`;
  return [
    type.tag,
    (context, given, caller) => answer(context, parse<Type["request"]>(type.request, given, { what }), caller),
  ];
}

const ANSWERS: ReadonlyMap<string, Answer> = new Map([
  answering(runList, ({ runtime }, query, caller) => listRuns(runtime, query, caller)),
  answering(runRetry, ({ runtime }, request, caller) => retryRuns(runtime, request, caller)),
  answering(sessionErase, (context, { session, user = "" }, { tenant }) =>
    session === undefined ? eraseUser(context, tenant, user) : eraseSession(context, tenant, session),
  ),
  answering(sessionExpire, (context, expiry, { tenant }) => expireSessions(context, { ...expiry, tenant })),
  answering(asideList, async ({ runtime }, paging, { principal }) => {
    if (principal) throw new WeirError("forbidden", "Set-aside records may be any tenant's. Ask with WEIR_TOKEN.");
    const aside = runtime.env.store.collection<ReplyOf<typeof asideList>["records"][number]>(SET_ASIDE_COLLECTION);
    const page = await aside.list(paging);
    return { records: page.map(({ value }) => value), next: page[paging.limit - 1]?.id };
  }),
]);

/** Answers a request whose tag is among `OPERATION_TAGS`. */
export async function answerOperation(
  context: OperationContext,
  tag: string,
  given: unknown,
  { tenant = DEFAULT_TENANT, principal }: RequestOptions = {},
): Promise<unknown> {
  const answer = ANSWERS.get(tag);
  invariant(answer, `${tag} is an operation`);
  if (principal && !principal.roles.includes("admin"))
    throw new WeirError("forbidden", `Only an admin may send ${tag}.`);
  return answer(context, given, { tenant: parse(TenantSchema, tenant, { what: "The tenant" }), principal });
}
