import { CONFIRM_WRITE } from "../confirmation.ts";
import type { Failure } from "../errors.ts";
import type { HeldAction } from "../gate.ts";
import { canonicalJson, type JsonObject } from "../json.ts";
import { joinLabels, type Lift, liftLabels } from "../labels.ts";
import { askToConfirm, forgetConfirmation } from "./confirmations.ts";
import { CANCELLED } from "./firing.ts";
import { failFiring } from "./lifecycle.ts";
import type { RecordOf } from "./record.ts";
import type { Firing, Wait } from "./state.ts";
import { control, originOf, type Transition } from "./transition.ts";
import { closeWait, holdFiring } from "./waits.ts";

const DECISION_FORM: JsonObject = {
  type: "object",
  properties: {
    decision: { enum: ["allow", "edit", "reject"] },
    arguments: { type: "object" },
    note: { type: "string" },
  },
  required: ["decision"],
};

/** Publishes the gate's verdict. An `ask` verdict also takes the firing from its worker until someone decides. */
export function noteVerdict(t: Transition, firing: Firing, record: RecordOf<"verdict">): undefined {
  const { decision, rule, reason, model, labels, held, confirm, pauses } = record;
  control(t, originOf(firing, joinLabels(firing.labels, labels)), "verdict", { decision, rule, reason, model });
  if (firing.heldBy !== undefined) return;
  if (confirm) askToConfirm(t, firing, confirm);
  else if (held) askToApprove(t, firing, held, pauses);
}

function askToApprove(t: Transition, firing: Firing, held: HeldAction, pauses: boolean | undefined): void {
  const { ports: _ports, gated: _gated, ...shown } = held;
  const prompt = `"${firing.agent}" needs approval. ${held.reason}`;
  const form = { prompt, schema: DECISION_FORM, value: { agent: firing.agent, ...shown } };
  holdFiring(t, firing, { form, held, pauses, timeoutMs: held.terms.expiresMs });
}

export const noApproval = (id: string): Failure => ({
  code: "not_found",
  message: `No approval "${id}" is open. It may have been decided, or have expired.`,
});

/** The first decision closes the question, so any other finds none. The firing then passes the gate again. */
export function decideApproval(t: Transition, record: RecordOf<"decide">): Failure | undefined {
  const { question, decision, by, note, lift } = record;
  const wait = t.state.waits.get(question);
  if (!wait?.held || (wait.dueAt !== undefined && wait.dueAt <= t.at)) return noApproval(question);
  const { terms, arguments: shown } = wait.held;
  if (decision !== "reject" && terms.otherThanRequester && (by === undefined || by === t.state.settings?.user)) {
    return { code: "forbidden", message: "This action must be approved by a named person other than its requester." };
  }
  const firing = t.state.firings.get(wait.firing) as Firing;
  const edits = decision === "edit" ? record.arguments : undefined;
  closeWait(t, firing, question, { value: { decision, arguments: edits, note }, by });
  if (decision === "reject") {
    const message = `"${firing.agent}" was rejected${by === undefined ? "" : ` by ${by}`}.${note ? ` ${note}` : ""}`;
    failFiring(t, firing, { code: "denied", message, details: { rules: terms.rules, approval: "rejected" } });
    return undefined;
  }
  const approvedArguments = canonicalJson({ ...shown, ...edits });
  // An approver's edit of the arguments does not make the requester confirm again.
  const isUnchanged = firing.approved?.arguments === approvedArguments;
  const earlier = firing.approved?.rules.filter((rule) => isUnchanged || rule === CONFIRM_WRITE) ?? [];
  const edited = [...(firing.approved?.edited ?? []), ...Object.keys(edits ?? {})];
  firing.approved = { rules: [...earlier, ...terms.rules], arguments: approvedArguments, edited };
  if (edits) firing.inputs = { ...firing.inputs, ...edits };
  if (lift) liftFiring(t, firing, lift, { person: by ?? null });
  t.effects.push({ kind: "firing", firing: firing.id });
  return undefined;
}

export function expireApproval(t: Transition, { firing: id }: Wait, { terms }: HeldAction): void {
  const firing = t.state.firings.get(id);
  if (!firing) return;
  const message = `No one approved "${firing.agent}" within ${terms.expiresMs} ms.`;
  failFiring(t, firing, { code: "denied", message, details: { rules: terms.rules, approval: "expired" } });
}

/** Drops a firing's approvals and confirmations. Each is valid once, so a fork must not inherit them. */
export function forgetApproval(t: Transition, firing: Firing): void {
  firing.approved = undefined;
  forgetConfirmation(t.state, firing);
  const wait = firing.heldBy === undefined ? undefined : t.state.waits.get(firing.heldBy);
  if (wait?.held || wait?.form?.kind === "confirm") closeWait(t, firing, wait.id, { error: CANCELLED });
}

/** Weakens a firing's labels and records who did. Nothing else may weaken labels. */
export function liftFiring(t: Transition, firing: Firing, lift: Lift, by: JsonObject): void {
  const from = firing.labels;
  firing.labels = liftLabels(from, lift);
  control(t, originOf(firing), "label.lifted", { ...by, from, to: firing.labels });
}
