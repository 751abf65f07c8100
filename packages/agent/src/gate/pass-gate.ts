import {
  ACTION_PREVIEWED,
  type ActionToConfirm,
  CONFIRM_WRITE,
  CONFIRMATION_REQUIRED,
  canonicalJson,
  describeAction,
  type GatedAction,
  hasConfirmation,
  isServiceAddress,
  joinLabels,
  type Labels,
  type Lift,
  mayReach,
  type RecordOf,
  type Ruling,
  restsOnProvisional,
  WeirError,
} from "@weir/core";
import { planRun } from "@weir/messages";
import type { ChatModel } from "@weir/models";
import type { Attempt } from "../factory/attempt.ts";
import { actionOf, actionToConfirmOf, argumentsOf, callerOf, heldActionOf, recipientOf } from "./describe-action.ts";

/**
 * Whether a firing must pass the gate. It is false for nearly all `read` work, which then has no further cost and
 * leaves no record.
 */
export function needsGate(attempt: Attempt): boolean {
  const { factory, hosted, firing } = attempt;
  const { policy, switches } = factory;
  if (switches?.isAnyOff || firing.planned?.unconfirmed === "preview") return true;
  if (!policy) return false;
  if (hosted.servicePort !== undefined) return isAgentsRequest(attempt);
  const { effect, audience } = hosted.agent.spec;
  return policy.hasRules || effect !== "read" || (audience ?? firing.labels.audience ?? firing.grant) !== undefined;
}

/**
 * Whether a service was called by a user's agent, or by a plan's step that writes. Only those calls are gated, and
 * `stats.*` calls never are.
 */
function isAgentsRequest(attempt: Attempt): boolean {
  const caller = callerOf(attempt);
  if (!caller || attempt.firing.agent.startsWith("stats.")) return false;
  return (
    !isServiceAddress(caller.agent) ||
    ((caller.agent === "plan.ready" || caller.agent === planRun.tag) && attempt.hosted.agent.spec.effect !== "read")
  );
}

/**
 * Applies the policy. Each firing that `needsGate` passes here before its claim, whatever opened it. Returns false,
 * and ends the attempt, if the firing must wait for a person. Throws if it is refused.
 */
export async function passGate(attempt: Attempt, inputs: Record<string, unknown>): Promise<boolean> {
  const { factory, hosted, firing, session } = attempt;
  const { effect, audience } = hosted.agent.spec;
  if (firing.planned?.unconfirmed === "preview") throw await preview(attempt, inputs);
  // Skip the gate where the claim will be rejected anyway: for a `once` action that may have run, and for any write in
  // a dry-run fork.
  if (firing.issued || (effect !== "read" && session.state.fork?.dry)) return true;
  // Until a stream ends, neither its text nor its labels are known.
  while ((effect !== "read" || audience) && restsOnProvisional(session.state, firing)) await attempt.changed();
  const off = switchedOff(attempt);
  if (off) throw off;
  const { policy } = factory;
  if (!policy || (isServiceAddress(firing.agent) && !isAgentsRequest(attempt))) return true;

  const args = argumentsOf(attempt, inputs) as ActionToConfirm["arguments"];
  const decide = (): Ruling => {
    const approved = firing.approved?.arguments === canonicalJson(args) ? firing.approved.rules : [];
    return policy.decide({ ...actionOf(attempt, args), approved });
  };
  let ruling = decide();
  if (needsConfirming(ruling) && hasConfirmation(session.state, firing, args)) {
    await attempt.submit({ kind: "confirmed", ...attempt.stamp(), id: factory.env.unique(), arguments: args });
    ruling = decide();
  }
  if (ruling.decision !== "ask") {
    enforce(attempt, ruling);
    return true;
  }
  const confirm = needsConfirming(ruling) ? await actionToConfirmOf(attempt, inputs, args) : undefined;
  const held = confirm ? undefined : await heldActionOf(attempt, inputs, args, ruling);
  attempt.throwIfInterrupted();
  if (confirm && firing.planned?.unconfirmed === "fail") {
    attempt.write(verdictOf(attempt, { ...ruling, decision: "deny" }, {}));
    const message = `It needs the confirmation of the person who asked, and nothing was changed by it.\n${describeAction(confirm)}`;
    throw new WeirError(CONFIRMATION_REQUIRED, message, { details: confirm });
  }
  await attempt.submit(verdictOf(attempt, ruling, { held, confirm, pauses: true }));
  attempt.end("released");
  return false;
}

/**
 * Checks a firing against the gate without running it, and returns the result as an `ACTION_PREVIEWED` error. Throws if
 * the firing would be refused.
 */
async function preview(attempt: Attempt, inputs: Record<string, unknown>): Promise<WeirError> {
  const off = switchedOff(attempt);
  if (off) throw off;
  const args = argumentsOf(attempt, inputs) as ActionToConfirm["arguments"];
  const ruling = attempt.factory.policy?.decide(actionOf(attempt, args));
  if (ruling?.decision === "deny") enforce(attempt, ruling);
  const action = await actionToConfirmOf(attempt, inputs, args);
  const details = { action, needsConfirmation: ruling !== undefined && needsConfirming(ruling) };
  return new WeirError(ACTION_PREVIEWED, "It was only checked, and did not run.", { details });
}

const needsConfirming = ({ decision, rule }: Ruling): boolean => decision === "ask" && rule === CONFIRM_WRITE;

/** Applies the gate to a model call, before anything is sent to the model. */
export function passModelGate(attempt: Attempt, { name, audience }: ChatModel): void {
  const { factory, labels } = attempt;
  const { policy } = factory;
  if (!policy || (!policy.hasRules && labels.audience === undefined)) return;
  const action: GatedAction = { ...actionOf(attempt, {}), labels, model: { name, audience } };
  enforce(attempt, policy.decide(action), name);
}

/** Adds a fetched value's labels to the attempt, or throws if the value's audience excludes this agent. */
export function admit(attempt: Attempt, labels: Labels | undefined): void {
  if (labels?.audience !== undefined && attempt.factory.policy && !isServiceAddress(attempt.firing.agent)) {
    const isNews = joinLabels(attempt.labels, labels).audience?.length !== attempt.labels.audience?.length;
    if (isNews && !mayReach(recipientOf(attempt), labels)) {
      const reason = `It asked for data that only [${labels.audience.join(", ")}] may read. Give it that audience if it belongs there.`;
      enforce(attempt, { decision: "deny", rule: "audience", reason });
    }
  }
  attempt.see(labels);
}

export function switchedOff({ factory, session, firing }: Attempt): WeirError | undefined {
  const refusal = factory.switches?.refusal(session.state.settings?.tenant as string, firing);
  return refusal && WeirError.from(refusal);
}

/**
 * The labels that the policy lets this agent, as a validator, remove from its outputs. Undefined if there is nothing to
 * remove.
 */
export function liftOf({ factory, firing, labels }: Attempt): Lift | undefined {
  return labels.trusted && labels.audience === undefined ? undefined : factory.policy?.validators.get(firing.agent);
}

function enforce(attempt: Attempt, ruling: Ruling, model?: string): void {
  if (ruling.rule === undefined) return;
  attempt.write(verdictOf(attempt, ruling, { model }));
  if (ruling.decision === "allow") return;
  const { rule, reason } = ruling;
  const what = model === undefined ? `"${attempt.firing.agent}"` : `a call to the model "${model}"`;
  throw new WeirError("denied", `The rule "${rule}" denies ${what}. ${reason}`, { details: { rules: [rule] } });
}

function verdictOf(
  attempt: Attempt,
  { decision, rule = "", reason }: Ruling,
  more: Pick<RecordOf<"verdict">, "model" | "held" | "confirm" | "pauses">,
): RecordOf<"verdict"> {
  const id = attempt.factory.env.unique();
  return { kind: "verdict", ...attempt.stamp(), id, decision, rule, reason, labels: attempt.labels, ...more };
}
