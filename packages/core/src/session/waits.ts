import { NO_SPEND } from "../budget.ts";
import type { Failure } from "../errors.ts";
import type { Json } from "../json.ts";
import { type Labels, TRUSTED } from "../labels.ts";
import { endStep } from "./firing.ts";
import { pauseClocks, resumeClocks } from "./pauses.ts";
import { markCallers } from "./repeats.ts";
import type { Firing, Form, Wait } from "./state.ts";
import { control, originOf, type Transition, wakeAt } from "./transition.ts";

type Question = Pick<Wait, "step" | "form" | "held"> & { readonly timeoutMs?: number; readonly pauses?: boolean };

/** Whether only an approver may answer: it asks for approval, or what became of a `once` action. */
export const needsApprover = ({ step, form }: Wait): boolean => step === undefined && form?.kind !== "confirm";

export function openWait(t: Transition, firing: Firing, opening: Question, labels: Labels): string {
  const { step, form, held, timeoutMs, pauses } = opening;
  const id = form ? `q${t.state.seq + 1}` : `${firing.id}/${step}`;
  const dueAt = wakeAt(t, timeoutMs);
  const paused = form && pauses ? pauseClocks(t, firing) : undefined;
  const wait = { id, firing: firing.id, step, form, labels, held, paused, openedAt: t.at, dueAt };
  t.state.waits.set(id, wait);
  if (needsApprover(wait)) t.effects.push({ kind: "approval", wait });
  if (form) control(t, originOf(firing, labels), "form", { id, ...form, dueAt });
  return id;
}

/** Takes a firing from its worker until a question is answered. */
export function holdFiring(t: Transition, firing: Firing, opening: Omit<Question, "step">): void {
  firing.heldBy = openWait(t, firing, opening, firing.labels);
  // Raising the epoch makes any claim that is already in flight lose.
  firing.epoch++;
  firing.holder = undefined;
  t.effects.push({ kind: "firing", firing: firing.id });
}

type Ending = { readonly value?: Json; readonly by?: string; readonly error?: Failure };

export function closeWait(t: Transition, firing: Firing, id: string, { value, by, error }: Ending): void {
  const wait = t.state.waits.get(id);
  if (!wait) return;
  t.state.waits.delete(id);
  if (wait.paused) resumeClocks(t, wait.paused, firing.run);
  if (wait.form) control(t, originOf(firing), "form.closed", { id, value, by, error });
  if (wait.step === undefined) {
    firing.heldBy = undefined;
    if (needsApprover(wait)) t.effects.push({ kind: "approval", wait });
    return;
  }
  const latencyMs = t.at - wait.openedAt;
  endStep(t, firing, wait.step, { seq: t.state.seq, labels: TRUSTED, value, error, spend: NO_SPEND, latencyMs });
}

/** Holds a `once` action that may already have happened, and asks a person what to do. */
export function askAboutOutcome(t: Transition, firing: Firing, why: string, pauses: boolean | undefined): void {
  const form = outcomeForm(firing, `must never repeat, and ${why}`);
  firing.heldBy = openWait(t, firing, { form, pauses }, firing.labels);
  markCallers(t.state, firing);
}

export function suspendFiring(t: Transition, firing: Firing, reason: string): void {
  if (firing.heldBy !== undefined) return;
  firing.suspended = true;
  holdFiring(t, firing, { form: outcomeForm(firing, reason), pauses: true });
}

function outcomeForm({ agent, inputs }: Firing, what: string): Form {
  return {
    prompt: `"${agent}" ${what}. Check, then answer "done" (with its outputs), "retry" or "fail".`,
    schema: {
      type: "object",
      properties: { action: { enum: ["done", "retry", "fail"] }, outputs: { type: "object" } },
      required: ["action"],
    },
    value: { agent, inputs },
  };
}
