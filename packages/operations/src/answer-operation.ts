import { SET_ASIDE_COLLECTION } from "@weir/agent";
import {
  asideList,
  DEFAULT_TENANT,
  invariant,
  parse,
  type ReplyOf,
  type RequestOptions,
  type RequestType,
  runList,
  runRetry,
  sessionErase,
  sessionExpire,
  TenantSchema,
  WeirError,
} from "@weir/core";
import type { z } from "zod";
import { eraseSession, eraseUser, expireSessions } from "./erasure/erase.ts";
import { listRuns } from "./runs/list-runs.ts";
import { retryRuns } from "./runs/retry-runs.ts";
import type { Asker, Workbench } from "./workbench.ts";

type Answer = (bench: Workbench, given: unknown, asker: Asker) => Promise<unknown>;

function answering<Type extends RequestType>(
  type: Type,
  answer: (bench: Workbench, request: z.output<Type["request"]>, asker: Asker) => Promise<ReplyOf<Type>>,
): [string, Answer] {
  const what = `The request ${type.tag}`;
  return [
    type.tag,
    (bench, given, asker) => answer(bench, parse<Type["request"]>(type.request, given, { what }), asker),
  ];
}

const ANSWERS: ReadonlyMap<string, Answer> = new Map([
  answering(runList, ({ runtime }, query, asker) => listRuns(runtime, query, asker)),
  answering(runRetry, ({ runtime }, request, asker) => retryRuns(runtime, request, asker)),
  answering(sessionErase, (bench, { session, user = "" }, { tenant }) =>
    session === undefined ? eraseUser(bench, tenant, user) : eraseSession(bench, tenant, session),
  ),
  answering(sessionExpire, (bench, expiry, { tenant }) => expireSessions(bench, { ...expiry, tenant })),
  answering(asideList, async ({ runtime }, paging, { principal }) => {
    if (principal) throw new WeirError("forbidden", "Set-aside records may be any tenant's. Ask with WEIR_TOKEN.");
    const aside = runtime.env.store.collection<ReplyOf<typeof asideList>["records"][number]>(SET_ASIDE_COLLECTION);
    const page = await aside.list(paging);
    return { records: page.map(({ value }) => value), next: page[paging.limit - 1]?.id };
  }),
]);

/** Answers a request whose tag is among `OPERATION_TAGS`. */
export async function answerOperation(
  bench: Workbench,
  tag: string,
  given: unknown,
  { tenant = DEFAULT_TENANT, principal }: RequestOptions = {},
): Promise<unknown> {
  const answer = ANSWERS.get(tag);
  invariant(answer, `${tag} is an operation`);
  if (principal && !principal.roles.includes("admin"))
    throw new WeirError("forbidden", `Only an admin may send ${tag}.`);
  return answer(bench, given, { tenant: parse(TenantSchema, tenant, { what: "The tenant" }), principal });
}
