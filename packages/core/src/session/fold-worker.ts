import { NO_SPEND } from "../budget.ts";
import type { Failure } from "../errors.ts";
import { type JsonObject, ownValue } from "../json.ts";
import { joinLabels, type Labels } from "../labels.ts";
import { isServiceAddress } from "../service-tags.ts";
import { liftFiring, noteVerdict } from "./approvals.ts";
import { addChunks, withdrawChunks } from "./chunks.ts";
import { commitFiring } from "./commit.ts";
import { markOf, statedMark, useConfirmation } from "./confirmations.ts";
import { finalChunks, isProvisional, restsOnProvisional, upstreamFailed } from "./feeds.ts";
import { endStep, executionId, SERVICE_INPUT, tighten } from "./firing.ts";
import { cancelStep, failFiring, forfeitHolds, openFiring } from "./lifecycle.ts";
import { MAX_STEPS } from "./limits.ts";
import type { RecordOf, WorkerRecord } from "./record.ts";
import { DOUBTS, doubtAbout, markCallers } from "./repeats.ts";
import { writeValue } from "./scopes.ts";
import type { Feed, Firing, StepResult } from "./state.ts";
import { control, originOf, say, type Transition, wakeAt } from "./transition.ts";
import { askAboutOutcome, openWait, suspendFiring } from "./waits.ts";

export const STALE: Failure = { code: "stale", message: "The firing has ended, or another worker holds it." };

/** Applies a worker's record, or refuses it as stale. A copy of an accepted record changes nothing. */
export function foldWorkerRecord(t: Transition, record: WorkerRecord): Failure | undefined {
  const firing = t.state.firings.get(record.firing);
  if (!firing) return STALE;
  if (record.kind === "claim") return claim(t, firing, record);
  if (record.epoch !== firing.epoch) return STALE;
  switch (record.kind) {
    case "emit":
      return emit(t, firing, record);
    case "step":
    case "call":
    case "wait":
      return beginStep(t, firing, record);
    case "verdict":
      return noteVerdict(t, firing, record);
    case "confirmed":
      return useConfirmation(t, firing, record.arguments);
    case "abandon":
      return void cancelStep(t, firing, record.name);
    case "park":
      return park(t, firing, record);
    case "retry":
      return retry(t, firing, record);
    case "suspend":
      return void suspendFiring(t, firing, record.reason);
    case "commit":
      return commit(t, firing, record);
  }
}

function claim(t: Transition, firing: Firing, { id, epoch, effect, pauses }: RecordOf<"claim">): Failure | undefined {
  if (epoch === firing.epoch && id === firing.holder) return undefined;
  if (epoch !== firing.epoch + 1 || firing.heldBy !== undefined) return STALE;
  if (effect !== "read" && restsOnProvisional(t.state, firing)) return STALE;
  if (effect !== "read" && t.state.fork?.dry) {
    failFiring(t, firing, { code: "not_repeated", message: `"${firing.agent}" writes, so a replay does not run it.` });
    return STALE;
  }
  if (effect !== "read" && t.state.settings?.readOnly && !isServiceAddress(firing.agent)) {
    failFiring(t, firing, { code: "denied", message: `"${firing.agent}" writes, and this session is read-only.` });
    return STALE;
  }
  if (firing.issued) {
    askAboutOutcome(t, firing, "was interrupted, so it may or may not have acted", pauses);
    return STALE;
  }
  const doubt = effect === "once" && !firing.mayRepeat && doubtAbout(t.state, firing);
  if (doubt) {
    askAboutOutcome(t, firing, DOUBTS[doubt], pauses);
    return STALE;
  }
  if (effect !== "read" && !isServiceAddress(firing.agent)) markCallers(t.state, firing);
  firing.epoch = epoch;
  firing.holder = id;
  firing.issued = effect === "once";
  firing.parked = false;
  forfeitHolds(t, firing);
  withdrawChunks(t, firing);
  t.effects.push({ kind: "firing", firing: firing.id });
  return undefined;
}

function emit(
  t: Transition,
  firing: Firing,
  { index, parts, labels, tags = [] }: RecordOf<"emit">,
): Failure | undefined {
  if (index !== firing.batches) return index < firing.batches ? undefined : STALE;
  firing.batches++;
  for (const part of parts) {
    if ("output" in part) {
      tighten(firing, labels);
      addChunks(t, firing, part.output, part.chunks, tags);
    } else
      say(t, originOf(firing, joinLabels(firing.labels, labels)), "control", ["progress", ...part.tags], part.note);
  }
  return undefined;
}

function beginStep(t: Transition, firing: Firing, record: RecordOf<"step" | "call" | "wait">): undefined {
  const { name } = record;
  if (Object.hasOwn(firing.steps, name)) return;
  if (firing.stepCount >= MAX_STEPS) {
    failFiring(t, firing, {
      code: "too_large",
      message: `"${firing.agent}" made ${MAX_STEPS} steps in one firing. Split its work.`,
    });
    return;
  }
  firing.stepCount++;
  firing.openSteps++;
  const labels = joinLabels(firing.labels, record.labels);
  if (record.kind === "call") call(t, firing, record, labels);
  else if (record.kind === "wait") {
    const { form, timeoutMs, pauses } = record;
    firing.steps[name] = { kind: "wait", wait: openWait(t, firing, { step: name, form, timeoutMs, pauses }, labels) };
  } else {
    const { modelCall, value } = record;
    if (modelCall !== undefined)
      control(t, originOf(firing, labels), "model.call", { request: modelCall, answer: value });
    endStep(t, firing, name, instantResult(t, labels, { value }));
  }
}

function instantResult(t: Transition, labels: Labels, ending: Pick<StepResult, "value" | "error">): StepResult {
  return { seq: t.state.seq, labels, spend: NO_SPEND, latencyMs: 0, ...ending };
}

function call(t: Transition, caller: Firing, record: RecordOf<"call">, given: Labels): void {
  const { name, agent, version, inputs, properties, timeoutMs, streams } = record;
  const upstream = streams && feedsFor(caller, streams);
  if (upstream && "code" in upstream) {
    endStep(t, caller, name, instantResult(t, given, { error: upstream }));
    return;
  }
  const labels = upstream?.labels.reduce(joinLabels, given) ?? given;
  const { seq } = control(t, originOf(caller, labels), "execute", {
    agent,
    inputs,
    step: name.slice(name.indexOf(":") + 1),
  });
  const id = executionId(agent, seq);
  caller.steps[name] = { kind: "call", child: id };
  openFiring(t, {
    id,
    agent,
    version,
    inputs,
    properties,
    feeds: upstream?.feeds,
    labels,
    causes: [seq],
    scope: caller.scope,
    run: caller.run,
    parent: { firing: caller.id, step: name },
    key: record.key,
    grant: record.grant,
    planned: markOf(caller, record.planned ?? statedMark(agent, inputs[SERVICE_INPUT])),
    origins: record.origins,
    doubt: record.doubt ?? caller.doubt,
    dueAt: wakeAt(t, timeoutMs),
    lineage: caller,
    quiet: true,
  });
}

type Upstream = { readonly feeds: Record<string, Feed>; readonly labels: Labels[] };

function feedsFor(caller: Firing, streams: NonNullable<RecordOf<"call">["streams"]>): Upstream | Failure {
  const feeds: [string, Feed][] = [];
  const labels: Labels[] = [];
  for (const [port, { call: name, output }] of Object.entries(streams)) {
    const step = ownValue(caller.steps, name);
    if (step?.kind === "call") feeds.push([port, { firing: step.child, output }]);
    else if (step?.kind !== "done")
      return { code: "invalid_input", message: `The input "${port}" streams from "${name}", which was not started.` };
    else if (step.result.error) return upstreamFailed(name, step.result.error);
    else {
      const chunks = finalChunks(ownValue(step.chunks, output), ownValue(step.result.value as JsonObject, output));
      feeds.push([port, { firing: "", output, chunks }]);
      labels.push(step.result.labels);
    }
  }
  return { feeds: Object.fromEntries(feeds), labels };
}

function park(t: Transition, firing: Firing, { settled }: RecordOf<"park">): undefined {
  // If a step ended while this record was on its way, the firing has work to do, and is taken up again at once.
  firing.parked = firing.openSteps > 0 && settled === firing.stepCount - firing.openSteps;
  firing.holder = undefined;
  firing.epoch++;
  t.effects.push({ kind: "firing", firing: firing.id });
}

function retry(t: Transition, firing: Firing, { failures, error, kept }: RecordOf<"retry">): undefined {
  if (failures <= firing.failures) return;
  firing.failures = failures;
  for (const [name, step] of Object.entries(firing.steps)) {
    if (step.kind !== "done" || !step.result.error?.retryable || step.result.once || kept?.includes(name)) continue;
    delete firing.steps[name];
    firing.stepCount--;
  }
  control(t, originOf(firing), "retry", { ...error, failures });
}

function commit(t: Transition, firing: Firing, record: RecordOf<"commit">): Failure | undefined {
  if (record.error === undefined && isProvisional(firing)) return STALE;
  tighten(firing, record.labels);
  if (record.error) return void failFiring(t, firing, record.error);
  if (record.lift) liftFiring(t, firing, record.lift, { validator: firing.agent });
  const { state } = t;
  const { labels } = firing;
  for (const { key, value } of record.writes ?? []) writeValue(state, key, value, labels);
  for (const [index, { session, value, tags }] of (record.letters ?? []).entries()) {
    const id = `${state.id}/${firing.id}/${index}`;
    const doubt = doubtAbout(state, firing);
    const sender = { agent: firing.agent, tenant: state.settings?.tenant as string, depth: firing.depth };
    state.outbox.set(id, { session, record: { kind: "post", at: t.at, id, value, tags, labels, sender, doubt } });
    markCallers(state, firing);
    t.effects.push({ kind: "send", letter: id });
  }
  commitFiring(t, firing, record.outputs ?? {}, record.tags);
  return undefined;
}
