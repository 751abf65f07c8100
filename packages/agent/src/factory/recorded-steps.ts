import { createHash } from "node:crypto";
import { canonicalJson, cloneJson, type Json, type RecordOf, type StepResult, WeirError } from "@weir/core";
import type { Attempt } from "./attempt.ts";

export type StepKind = "step" | "call" | "model" | "ask" | "sleep";

const MAX_NAME_LENGTH = 1_000;

/**
 * The named steps of one attempt. A step that an earlier attempt recorded under the same name returns that result, and
 * does not run again.
 */
export class RecordedSteps {
  readonly #attempt: Attempt;
  readonly #uses = new Map<string, number>();
  /**
   * The names of earlier attempts' calls that have written or still may, and that this attempt has not replayed yet.
   */
  readonly #unrepeated = new Set<string>();
  /** Whether any result came from an earlier attempt. */
  replayed = false;

  constructor(attempt: Attempt) {
    this.#attempt = attempt;
    for (const [name, step] of Object.entries(attempt.firing.steps))
      if (step.kind === "call" || (step.kind === "done" && (step.result.once || step.result.calledWriter)))
        this.#unrepeated.add(name);
  }

  /** Whether this call is new although an earlier attempt's write has not been replayed yet. */
  isAheadOfReplay(name: string): boolean {
    return this.#unrepeated.size > 0 && this.#attempt.firing.steps[name] === undefined;
  }

  /**
   * Whether an earlier write is still not replayed after parallel branches have had a chance to run. If so, the new
   * call may be that same write under another name.
   */
  async hasDiverged(): Promise<boolean> {
    await this.#attempt.claim();
    await new Promise<void>((resolve) => this.#attempt.factory.env.clock.after(0, resolve));
    return this.#unrepeated.size > 0;
  }

  /**
   * A step's name on the log. One that the handler did not give derives from the arguments, so it does not depend on
   * the order in which parallel work happens to start. A name used again, as in a loop, is a new step each time.
   */
  name(kind: StepKind, given: string | undefined, args?: unknown): string {
    if (given !== undefined && (typeof given !== "string" || given.length > MAX_NAME_LENGTH)) {
      throw new WeirError("invalid_input", `A step's name must be text of up to ${MAX_NAME_LENGTH} characters.`);
    }
    const base = `${kind}:${given ?? createHash("sha1").update(canonicalJson(args)).digest("base64url").slice(0, 16)}`;
    const uses = this.#uses.get(base) ?? 0;
    this.#uses.set(base, uses + 1);
    const name = uses === 0 ? base : `${base}\n${uses}`;
    this.#unrepeated.delete(name);
    return name;
  }

  has(kind: StepKind, given: string): boolean {
    return this.#uses.has(`${kind}:${given}`);
  }

  /** The name on the log of the latest step that the handler gave this name. */
  latest(kind: StepKind, given: string): string {
    const uses = this.#uses.get(`${kind}:${given}`) ?? 0;
    return uses <= 1 ? `${kind}:${given}` : `${kind}:${given}\n${uses - 1}`;
  }

  /** Does work in this process, and resolves once its result is durable. */
  async record(name: string, work: () => Promise<{ value: unknown; modelCall?: Json }>): Promise<Json | undefined> {
    const attempt = this.#attempt;
    const { log } = attempt.factory.env;
    await attempt.claim();
    let result = this.#recorded(name);
    if (!result) {
      await attempt.busy(async () => {
        const { value, modelCall } = await work();
        attempt.throwIfInterrupted();
        await attempt.submit({
          kind: "step",
          ...attempt.stamp(),
          name,
          value: value as Json,
          modelCall,
          labels: attempt.labels,
        });
        await log.flushed();
      });
      attempt.throwIfInterrupted();
      result = (attempt.firing.steps[name] as { result: StepResult }).result;
    }
    attempt.see(result.labels);
    return cloneJson(result.value);
  }

  /** Opens a call or a wait, unless an earlier attempt did, and gives its result when the log has one. */
  async open(name: string, opening: () => RecordOf<"call" | "wait">): Promise<StepResult> {
    const attempt = this.#attempt;
    await attempt.claim();
    attempt.throwIfInterrupted();
    const recorded = this.#recorded(name);
    if (recorded) return recorded;
    if (attempt.firing.steps[name] === undefined) attempt.write(opening());
    return attempt.stepResult(name);
  }

  #recorded(name: string): StepResult | undefined {
    const step = this.#attempt.firing.steps[name];
    if (step?.kind !== "done") return undefined;
    this.replayed = true;
    return step.result;
  }
}
