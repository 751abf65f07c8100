import { approvalId, approvalIndex, type LiveSession, type Runtime } from "@weir/agent";
import {
  DEFAULT_TENANT,
  didYouMean,
  type Firing,
  type GatedAction,
  type Json,
  type JsonObject,
  mayRead,
  needsApprover,
  noApproval,
  ownValue,
  type Principal,
  parse,
  type SessionRecord,
  type SessionState,
  sessionNotFound,
  type Wait,
  WeirError,
} from "@weir/core";
import {
  type Approval,
  type ApprovalDecision,
  ApprovalDecisionSchema,
  type ApprovalPage,
  type ApprovalQuery,
  ApprovalQuerySchema,
  type RequestOptions,
} from "@weir/messages";
import type { z } from "zod";
import { contextOf } from "./approval-context.ts";
import { checkAnswer } from "./check-answer.ts";
import { submitDurably } from "./submit.ts";

/** With no principal, it is the program that opened Weir. */
export type Asker = Pick<RequestOptions, "tenant" | "principal">;
type Decision = z.output<typeof ApprovalDecisionSchema>;

const OUTCOME_ACTIONS = { allow: "retry", reject: "fail", done: "done" } as const;

const forbidden = (message: string): WeirError => new WeirError("forbidden", message);
const invalid = (message: string): WeirError => new WeirError("invalid_input", message);

export function requireApprover(caller: Principal | undefined): void {
  if (caller && !caller.roles.some((role) => role === "approver" || role === "admin"))
    throw forbidden("Only an approver or an admin may see or decide approvals.");
}

/**
 * Whether the caller may decide an approval. They must be in the rules' groups, and be allowed to read the arguments.
 */
function isFor(caller: Principal | undefined, { groups, labels }: Approval): boolean {
  return !caller || (groups.every((group) => caller.groups.includes(group)) && mayRead(caller.groups, labels));
}

/** Whether an ordinary answer to this question would be an approver's decision. */
export const isApproval = (wait: Wait | undefined): wait is Wait => wait !== undefined && needsApprover(wait);

function approvalOf(state: SessionState, question: string): Approval | undefined {
  const wait = state.waits.get(question);
  if (!isApproval(wait)) return undefined;
  const { agent, run, labels, inputs } = state.firings.get(wait.firing) as Firing;
  const session = state.id;
  const { openedAt, dueAt: expiresAt, form, held } = wait;
  const shared = {
    id: approvalId({ session, question }),
    session,
    run,
    firing: wait.firing,
    requester: state.settings?.user,
    agent,
  };
  if (!held) {
    const open = { rules: [], groups: [], otherThanRequester: false, origins: {}, ports: {} };
    const given = inputs as Approval["arguments"];
    return { ...shared, kind: "outcome", labels, reason: form?.prompt ?? "", arguments: given, ...open, openedAt };
  }
  const { terms, gated: _gated, ...shown } = held;
  const { rules, groups, otherThanRequester } = terms;
  return { ...shared, kind: "action", labels, ...shown, rules, groups, otherThanRequester, openedAt, expiresAt };
}

/** Runs `work` on an up-to-date session. A session of another tenant is reported as not found. */
export async function withTenantSession<T>(
  { host }: Runtime,
  tenant: string,
  id: string,
  work: (session: LiveSession) => T | Promise<T>,
): Promise<T> {
  const checked = (session: LiveSession): T | Promise<T> => {
    if (session.state.settings?.tenant !== tenant) throw sessionNotFound(id);
    return work(session);
  };
  return host.use(id, checked, true);
}

/** A list may still name a session that has just been erased. */
export function unlessErased(error: unknown): undefined {
  if (!(error instanceof WeirError && error.code === "not_found")) throw error;
}

export async function listApprovals(runtime: Runtime, query: ApprovalQuery, asker: Asker): Promise<ApprovalPage> {
  const { tenant = DEFAULT_TENANT, principal: caller } = asker;
  requireApprover(caller);
  const { session, ...page } = parse(ApprovalQuerySchema, query, { what: "The query" });
  const describe: Describe = async (live, question) => {
    const approval = approvalOf(live.state, question);
    return approval && { ...approval, ...(await contextOf(runtime.env, live, approval.firing, caller)) };
  };
  const { approvals, next } =
    session === undefined
      ? await acrossSessions(runtime, tenant, page, describe)
      : await withTenantSession(runtime, tenant, session, (live) => withinSession(live, page, describe));
  await runtime.env.log.flushed();
  return { approvals: structuredClone(approvals.filter((approval) => isFor(caller, approval))), next };
}

type Describe = (session: LiveSession, question: string) => Promise<Approval | undefined>;
type Paging = { readonly limit: number; readonly after?: string };

async function withinSession(
  session: LiveSession,
  { limit, after = "q0" }: Paging,
  describe: Describe,
): Promise<ApprovalPage> {
  const number = (question: string): number => Number(question.slice(1));
  const questions = [...session.state.waits.values()].filter(isApproval).map(({ id }) => id);
  const page = questions.filter((question) => number(question) > number(after)).slice(0, limit);
  const found = await Promise.all(page.map((question) => describe(session, question)));
  return {
    approvals: found.filter((approval) => approval !== undefined),
    next: page.length === limit ? page.at(-1) : undefined,
  };
}

async function acrossSessions(
  runtime: Runtime,
  tenant: string,
  { limit, after }: Paging,
  describe: Describe,
): Promise<ApprovalPage> {
  await runtime.listSessions();
  const index = approvalIndex(runtime.env.store);
  const prefix = `${tenant}/`;
  const page = await index.list({ prefix, after: after && prefix + after, limit });
  const found = await Promise.all(
    page.map(({ value: { session, question } }) =>
      withTenantSession(runtime, tenant, session, (live) => describe(live, question)).catch(unlessErased),
    ),
  );
  // An approval that closed just before a crash may still be in the index.
  const closed = page.filter((_, at) => !found[at]).map(({ id }) => id);
  if (closed.length > 0) await runtime.env.log.flushed().then(() => index.delete(closed));
  return {
    approvals: found.filter((approval) => approval !== undefined),
    next: page.length === limit ? page.at(-1)?.id.slice(prefix.length) : undefined,
  };
}

export async function decideApproval(
  runtime: Runtime,
  given: ApprovalDecision,
  asker: Asker,
): Promise<{ seq: number }> {
  const { tenant = DEFAULT_TENANT, principal: caller } = asker;
  requireApprover(caller);
  const decision = parse(ApprovalDecisionSchema, given, { what: "The decision" });
  const [id = "", question = ""] = decision.approval.split(":");
  return withTenantSession(runtime, tenant, id, async (session) => {
    const { state } = session;
    const approval = approvalOf(state, question);
    if (!approval) {
      const seq = state.accepted.get(`decide:${decision.id}`) ?? state.accepted.get(`answer:${decision.id}`);
      if (seq === undefined || decision.id === undefined) throw WeirError.from(noApproval(decision.approval));
      return runtime.env.log.flushed().then(() => ({ seq }));
    }
    if (!isFor(caller, approval)) {
      const groups = [...approval.groups, ...(approval.labels.audience ?? [])].join(", ");
      throw forbidden(`This approval is for approvers of other groups: ${groups}.`);
    }
    const { clock, unique } = runtime.env;
    const stamp = { at: clock.now(), id: decision.id ?? unique(), question, by: caller?.user ?? decision.by };
    const record = { ...stamp, ...(await bodyOf(approval, decision)) } as SessionRecord;
    if (decision.decision === "allow" || decision.decision === "edit")
      requireRunnable(runtime, state, question, decision.arguments);
    return { seq: await submitDurably(runtime, session, record) };
  });
}

/** Refuses a yes that the gate would overrule, so that the approval stays open for a better decision. */
function requireRunnable(
  { switches, policy }: Runtime,
  state: SessionState,
  question: string,
  edits?: JsonObject,
): void {
  const wait = state.waits.get(question);
  const firing = wait && state.firings.get(wait.firing);
  const off = firing && switches?.refusal(state.settings?.tenant as string, firing);
  if (off)
    throw WeirError.from({ ...off, message: `Nothing was done, and the approval is still open. ${off.message}` });
  if (!wait?.held?.gated || !edits) return;
  const action = { ...wait.held.gated, arguments: { ...wait.held.arguments, ...edits } } as unknown as GatedAction;
  const ruling = policy?.decide(action);
  if (ruling?.decision !== "deny") return;
  const message = `The rule "${ruling.rule}" denies these arguments, and the approval is still open. ${ruling.reason}`;
  throw new WeirError("denied", message, { details: { rules: [ruling.rule] } });
}

const isBlank = (value: Json | undefined): boolean => (typeof value === "string" ? value.trim() : (value ?? "")) === "";

async function bodyOf(
  { kind, agent, ports, arguments: held }: Approval,
  given: Decision,
): Promise<Partial<SessionRecord>> {
  const { decision, arguments: edits, outputs, lift, note } = given;
  if (kind === "outcome") {
    if (decision === "edit" || lift) throw invalid(`"${agent}" may have acted already. Decide done, allow or reject.`);
    return { kind: "answer", value: { action: OUTCOME_ACTIONS[decision], outputs, note } };
  }
  if (decision === "done") throw invalid(`"${agent}" has not acted yet. Decide allow, edit or reject.`);
  if (edits && Object.values(edits).every((value) => value === undefined))
    throw invalid(
      "The edit gives no argument a value, and the approval is still open. Give one, or decide allow or reject.",
    );
  for (const [port, value] of Object.entries(edits ?? {})) {
    const schema = ownValue(ports, port);
    if (!schema) throw invalid(`"${agent}" has no input "${port}" to edit.${didYouMean(port, Object.keys(ports))}`);
    // To an agent, no amount may mean the full amount.
    if (isBlank(value) && !isBlank(ownValue(held, port)))
      throw invalid(`The argument "${port}" is empty. Give it a value, or reject the request.`);
    await checkAnswer(schema, value).catch((error: WeirError) => {
      throw invalid(`The new value of "${port}" is refused. ${error.message}`);
    });
  }
  return { kind: "decide", decision, arguments: edits, lift, note };
}

/** An approval's form, filled in, as the decision that it stands for. */
export async function decisionOfAnswer(state: SessionState, wait: Wait, value: Json): Promise<ApprovalDecision> {
  await checkAnswer(wait.form?.schema ?? {}, value);
  const { action, ...rest } = value as Pick<Decision, "decision" | "arguments" | "outputs" | "note"> & {
    action?: string;
  };
  const { arguments: shown, outputs, note } = rest;
  const said = Object.entries(OUTCOME_ACTIONS).find(([, meant]) => meant === action)?.[0] as Decision["decision"];
  const decision = wait.held ? rest.decision : said;
  const approval = approvalId({ session: state.id, question: wait.id });
  // The form is prefilled with the arguments, so they are used only if the decision is "edit".
  const edits = decision === "edit" ? shown : undefined;
  return { approval, decision, arguments: edits, outputs, note };
}
