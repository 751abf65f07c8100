import type { Context } from "@weir/agent";
import {
  ACTION_PREVIEWED,
  type ActionToConfirm,
  invariant,
  type Preview,
  PreviewSchema,
  toFailure,
  WeirError,
} from "@weir/core";
import type { StepPerformer } from "./perform-step.ts";
import { holds, idsReadBy } from "./references.ts";
import { type Action, emptyResult, type StepOf, type StepResult, type TurnStep } from "./step.ts";

/** A step that writes, with the calls that it stands for and what the gate says of each. */
interface PreparedWrite {
  readonly step: TurnStep;
  readonly actions: readonly Action[];
  readonly previews: readonly ActionToConfirm[];
  readonly needsConfirmation: boolean;
}

/** The rest of a plan that has stopped for a confirmation. It is plain data, so the next turn can resume it. */
export interface HeldPlan {
  readonly writes: readonly PreparedWrite[];
  readonly rest: readonly TurnStep[];
}

export const actionsOf = ({ writes }: HeldPlan): ActionToConfirm[] => writes.flatMap(({ previews }) => previews);

export interface Round {
  /** The results of the steps that have ended, in the plan's order. */
  readonly results: readonly StepResult[];
  readonly held?: HeldPlan;
}

const AFTER_FAILED_WRITE = { code: "not_run", message: "It was not run, since a change before it failed." };

/**
 * Runs the plans of one turn. Reads run in parallel, each once the steps that it refers to have ended. A write is a
 * barrier: it waits for all earlier steps, and all later steps wait for it.
 */
export class PlanRunner {
  readonly #ctx: Context;
  readonly #performer: StepPerformer;
  readonly #results: Map<string, StepResult>;
  #count = 0;

  /** Each result is added to `results` as it comes. */
  constructor(ctx: Context, performer: StepPerformer, results: Map<string, StepResult>) {
    this.#ctx = ctx;
    this.#performer = performer;
    this.#results = results;
  }

  async run(steps: readonly TurnStep[]): Promise<Round> {
    const results: StepResult[] = [];
    for (let left = steps; left.length > 0; ) {
      const batch = nextBatch(left, (step) => this.#isWrite(step));
      left = left.slice(batch.length);
      if (!this.#isWrite(batch[0] as TurnStep)) {
        results.push(...this.#keep(await Promise.all(batch.map((step) => this.#read(step, this.#name(step))))));
        continue;
      }
      const prepared = await Promise.all(batch.map((step) => this.#prepare(step as StepOf<"call">, this.#name(step))));
      const writes = prepared.filter((write) => "actions" in write);
      const ended = prepared.filter((write) => "status" in write);
      results.push(...this.#keep(ended));
      const held = { writes, rest: left };
      // If one write failed its check, abandon the rest, so that the user is not asked to confirm only a part of the
      // plan.
      if (ended.some(({ status }) => status === "failed")) return { results: [...results, ...this.#abandon(held)] };
      if (writes.some(({ needsConfirmation }) => needsConfirmation)) return { results, held };
      const after = await this.resume(held);
      return { ...after, results: [...results, ...after.results] };
    }
    return { results };
  }

  /** Makes the held writes, which the person has confirmed, and goes on with the plan. */
  async resume({ writes, rest }: HeldPlan): Promise<Round> {
    const confirmed = writes.flatMap(({ previews, needsConfirmation }) => (needsConfirmation ? previews : []));
    const results: StepResult[] = [];
    for (const [index, { step, actions }] of writes.entries()) {
      const result = await this.#performer.write(step, actions, confirmed, this.#name(step));
      results.push(...this.#keep([result]));
      if (result.status === "failed")
        return { results: [...results, ...this.#abandon({ writes: writes.slice(index + 1), rest })] };
    }
    const after = await this.run(rest);
    return { ...after, results: [...results, ...after.results] };
  }

  /** The person has not agreed, so nothing that was held runs. */
  decline({ writes }: HeldPlan): Round {
    return { results: this.#keep(writes.map(({ step }) => emptyResult(step, "unconfirmed"))) };
  }

  #abandon({ writes, rest }: HeldPlan): StepResult[] {
    const steps = [...writes.map(({ step }) => step), ...rest];
    return this.#keep(steps.map((step) => emptyResult(step, "skipped", AFTER_FAILED_WRITE)));
  }

  #isWrite(step: TurnStep): boolean {
    return step.kind === "call" && this.#performer.isWriter(step.agent);
  }

  #name({ id }: TurnStep): string {
    return `${++this.#count}-${id}`;
  }

  #keep(results: StepResult[]): StepResult[] {
    for (const result of results) {
      this.#results.delete(result.step.id);
      this.#results.set(result.step.id, result);
    }
    return results;
  }

  #read(step: TurnStep, name: string): Promise<StepResult> {
    return this.#attempt(step, () => this.#performer.read(step, this.#results, name));
  }

  #prepare(step: StepOf<"call">, name: string): Promise<PreparedWrite | StepResult> {
    return this.#attempt(step, async () => {
      const actions = this.#performer.actionsOf(step, this.#results);
      if (actions.length === 0) return emptyResult(step, "done");
      const previews = await Promise.all(actions.map((action, index) => this.#preview(action, `${name}/${index}`)));
      const needsConfirmation = previews.some((preview) => preview.needsConfirmation);
      return { step, actions, previews: previews.map(({ action }) => action), needsConfirmation };
    });
  }

  /**
   * Has the gate check a write's arguments and the policy without running it, so that no one is asked to confirm a
   * write that would be refused.
   */
  async #preview({ agent, inputs }: Action, name: string): Promise<Preview> {
    const result = await this.#ctx.tryCall(agent, inputs, { name, planned: { unconfirmed: "preview" } });
    invariant(!result.ok, "the gate runs nothing that is only previewed");
    if (result.error.code !== ACTION_PREVIEWED) throw WeirError.from(result.error);
    return PreviewSchema.parse(result.error.details);
  }

  /** Tests the step's condition, and turns a failure into a result that the decider can act on. */
  async #attempt<T>(step: TurnStep, work: () => Promise<T>): Promise<T | StepResult> {
    try {
      return step.when === undefined || holds(step.when, this.#results) ? await work() : emptyResult(step, "skipped");
    } catch (error) {
      if (!(error instanceof WeirError) || this.#ctx.signal.aborted) throw error;
      return emptyResult(step, "failed", toFailure(error));
    }
  }
}

/** The first steps that can start together: all reads or all writes, of which none needs another. */
function nextBatch(steps: readonly TurnStep[], isWrite: (step: TurnStep) => boolean): TurnStep[] {
  const batch: TurnStep[] = [];
  for (const step of steps) {
    const [first = step] = batch;
    if (
      isWrite(step) !== isWrite(first) ||
      idsReadBy(
        step,
        batch.map(({ id }) => id),
      ).length > 0
    )
      break;
    batch.push(step);
  }
  return batch;
}
