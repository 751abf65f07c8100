import type { Failure } from "../errors.ts";
import { formStream } from "../form-view.ts";
import { TRUSTED } from "../labels.ts";
import { isServiceAddress, SERVICE_TAGS } from "../service-tags.ts";
import { TURN } from "../turn.ts";
import { answerConfirmation, answerWait } from "./answers.ts";
import { decideApproval } from "./approvals.ts";
import { CANCELLED, executionId, NO_LINEAGE } from "./firing.ts";
import { noteAuditEntries } from "./footprint.ts";
import { collectClosed, deliver, failFiring, finishRun, openFiring } from "./lifecycle.ts";
import { MAX_MEMBERS, MAX_OPEN_FIRINGS, MAX_OPEN_STREAMS } from "./limits.ts";
import { addMember, fullPlace, memberKey } from "./places.ts";
import type { ClientRecord, RecordOf } from "./record.ts";
import { endWith, openRun } from "./runs.ts";
import { valueKey, writeValue } from "./scopes.ts";
import { emptySession } from "./state.ts";
import { control, say, type Transition, userOrigin, wakeAt } from "./transition.ts";
import { awaitsUser, isUsersWork, takeTurn } from "./turns.ts";

const refuse = (code: string, message: string): Failure => ({ code, message });

/** Applies a record from outside, or says why not. A refusal leaves the state as it was. */
export function foldClientRecord(
  t: Transition,
  record: Exclude<ClientRecord, { kind: "create" }>,
): Failure | undefined {
  switch (record.kind) {
    case "post":
      return busy(t) ?? post(t, record);
    case "start":
      return busy(t) ?? start(t, record);
    case "execute":
      return busy(t) ?? execute(t, record);
    case "open":
      return open(t, record);
    case "close":
      return close(t, record);
    case "join":
      return join(t, record);
    case "leave":
      return leave(t, record);
    case "share":
      return share(t, record);
    case "answer":
      return answer(t, record);
    case "decide":
      return decideApproval(t, record);
    case "cancel":
      return cancel(t, record);
    case "rename":
      t.state.title = record.title;
      return undefined;
    case "audit":
      return void noteAuditEntries(t.state.footprint, record.entries);
    case "erase":
      return erase(t);
  }
}

function busy({ state }: Transition): Failure | undefined {
  if (state.firings.size + state.queued.size < MAX_OPEN_FIRINGS) return undefined;
  return {
    code: "overloaded",
    message: `The session has ${MAX_OPEN_FIRINGS} open firings. Try again later.`,
    retryable: true,
  };
}

function post(t: Transition, record: RecordOf<"post">): Failure | undefined {
  const { sender, labels, value } = record;
  if (sender && sender.tenant !== t.state.settings?.tenant)
    return refuse("forbidden", "The sender is of another tenant.");
  const stream = record.stream === undefined ? undefined : t.state.streams.get(record.stream);
  if (record.stream !== undefined && !stream) return notOpen(record.stream);
  const tags = stream ? [...new Set([...record.tags, ...stream.tags])] : record.tags;
  const origin = { ...userOrigin(labels, stream?.scope ?? record.scope, record.stream), from: sender?.agent ?? "user" };
  const reserved = tags.find((tag) => SERVICE_TAGS.has(tag));
  if (reserved)
    return refuse(
      "invalid_input",
      `The tag "${reserved}" belongs to Weir's services. Use session.ask or session.run, or another tag.`,
    );
  const full = fullPlace(t.state, { ...origin, tags });
  if (full) return full;
  if (!sender && tags.includes("user")) {
    const message = say(t, origin, "data", tags, value);
    interruptIfSaid(t);
    takeTurn(t, message);
    return undefined;
  }
  if (record.doubt) t.state.doubt ??= { cause: record.doubt, newRuns: [] };
  const lineage = sender ? { depth: sender.depth, trail: [sender.agent] } : NO_LINEAGE;
  deliver(t, say(t, origin, "data", tags, value), lineage, { kind: "value" });
  return undefined;
}

function start(
  t: Transition,
  { id, tag, value, labels, budget, traceparent, doubt }: RecordOf<"start">,
): Failure | undefined {
  if (t.state.runs.has(id)) return refuse("conflict", `The run "${id}" is already open.`);
  const message = say(t, { ...userOrigin(labels), run: id }, "data", [tag], value);
  // A message that may be the answer to a turn's question must not interrupt that turn.
  if (tag !== TURN || !awaitsUser(t.state)) interruptIfSaid(t);
  openRun(t, id, budget, traceparent).doubt = doubt;
  t.state.doubt?.newRuns.push(id);
  takeTurn(t, message);
  return undefined;
}

function interruptIfSaid(t: Transition): void {
  if (t.state.settings?.midRun === "interrupt") cancel(t, {});
}

function execute(
  t: Transition,
  { agent, version, inputs, properties, timeoutMs, labels }: RecordOf<"execute">,
): undefined {
  const { seq } = control(t, userOrigin(labels), "execute", { agent, inputs });
  openFiring(t, {
    id: executionId(agent, seq),
    agent,
    version,
    inputs,
    properties,
    labels,
    causes: [seq],
    scope: "",
    dueAt: wakeAt(t, timeoutMs),
    lineage: NO_LINEAGE,
    quiet: isServiceAddress(agent),
  });
}

function notOpen(stream: string): Failure {
  const mend = stream.startsWith(formStream("")) ? "Its form has closed, or was never shown." : "Open it first.";
  return refuse("not_found", `No stream named "${stream}" is open. ${mend}`);
}

function open(t: Transition, { stream, tags, scope }: RecordOf<"open">): Failure | undefined {
  const { streams } = t.state;
  if (streams.has(stream))
    return refuse("conflict", `The stream "${stream}" is already open. Close it, or choose another name.`);
  if (streams.size >= MAX_OPEN_STREAMS) return refuse("too_large", `${MAX_OPEN_STREAMS} streams are open. Close some.`);
  streams.set(stream, { tags, scope });
  control(t, userOrigin(TRUSTED, scope, stream), "stream.open", { tags });
  return undefined;
}

function close(t: Transition, { stream }: RecordOf<"close">): Failure | undefined {
  const opened = t.state.streams.get(stream);
  if (!opened) return notOpen(stream);
  t.state.streams.delete(stream);
  collectClosed(t, control(t, userOrigin(TRUSTED, opened.scope, stream), "stream.close", null).seq);
  return undefined;
}

function join(t: Transition, { member }: RecordOf<"join">): Failure | undefined {
  const { members } = t.state;
  if (members.size >= MAX_MEMBERS && !members.has(memberKey(member.agent, member.scope))) {
    return refuse("too_large", `The session has ${MAX_MEMBERS} agents. Have some leave.`);
  }
  addMember(t.state, member);
  control(t, userOrigin(TRUSTED, member.scope), "join", { agent: member.agent, version: member.version });
  return undefined;
}

function leave(t: Transition, { agent, scope }: RecordOf<"leave">): Failure | undefined {
  const leaving = [...t.state.members.values()].filter(
    (member) => member.agent === agent && (scope ?? member.scope) === member.scope,
  );
  if (leaving.length === 0) return refuse("not_found", `"${agent}" has not joined this session.`);
  for (const member of leaving) {
    t.state.members.delete(memberKey(agent, member.scope));
    control(t, userOrigin(TRUSTED, member.scope), "leave", { agent });
  }
  return undefined;
}

function share(t: Transition, { scope, key, value, labels }: RecordOf<"share">): undefined {
  writeValue(t.state, valueKey("scope", scope, key), value, labels);
  control(t, userOrigin(labels, scope), "scope.set", { key, value });
}

function answer(t: Transition, { question, value, by, approver }: RecordOf<"answer">): Failure | undefined {
  const wait = t.state.waits.get(question);
  if (!wait?.form)
    return refuse("not_found", `No question "${question}" is open. It may have been answered, or have expired.`);
  const asker = t.state.settings?.user;
  const isConfirmation = wait.form.kind === "confirm" || t.state.firings.get(wait.firing)?.agent === TURN;
  if (isConfirmation && asker !== undefined && by !== asker)
    return refuse("forbidden", `Only the person who asked may answer "${question}".`);
  if (wait.form.kind === "confirm") return answerConfirmation(t, wait, value, by);
  if (wait.held || (wait.step === undefined && approver === false))
    return refuse("forbidden", `Only an approver may decide "${question}". See: weir approvals`);
  answerWait(t, wait, value, by);
  return undefined;
}

function cancel(
  t: Transition,
  { run, firing, error = CANCELLED }: Pick<RecordOf<"cancel">, "run" | "firing" | "error">,
): undefined {
  const { runs, firings } = t.state;
  const all = run === undefined && firing === undefined;
  if (all) t.state.queued.clear();
  for (const open of [...runs.values()])
    if (all || open.id === run) finishRun(t, open, endWith(error), userOrigin(TRUSTED));
  for (const open of [...firings.values()]) {
    // A user's cancel spares usage and feedback reports. Only the runtime, which passes its own error, may end those.
    if ((all || open.id === firing) && (isUsersWork(open) || error !== CANCELLED)) failFiring(t, open, error);
  }
}

/** Empties the session. Accepted record ids are kept, so that a late copy of the `create` record is ignored. */
function erase(t: Transition): undefined {
  cancel(t, {});
  const { id, seq, accepted } = t.state;
  for (const firing of t.state.firings.keys()) t.effects.push({ kind: "firing", firing });
  Object.assign(t.state, emptySession(id), { seq, accepted });
}
