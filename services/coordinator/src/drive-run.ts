import type { Context } from "@weir/agent";
import { type Budget, type RunEnd, toFailure } from "@weir/core";
import type { PlanReady } from "@weir/messages";
import { advanceRun, startRun } from "./machine/machine.ts";
import { hasLimits } from "./machine/projection.ts";
import type { Command, RunEvent, RunState } from "./machine/state.ts";
import { revisePlan } from "./revise-plan.ts";

/**
 * The replay order of results that have no `seq`: questions, timers and revisions. Those that let work go on come
 * first, and those that stop it last, so that a later attempt reaches every call that an earlier one made, and can undo
 * it.
 */
const [FIRST, LAST] = [0, Number.POSITIVE_INFINITY];

interface Arrival {
  readonly seq: number;
  readonly event: RunEvent;
}

/**
 * Runs a plan to its end. All that it does is recorded by name, so after a crash the same function, given the
 * recorded results in the order in which they first came, arrives at the same state and goes on from there.
 */
export async function driveRun(ready: PlanReady, budget: Budget, ctx: Context): Promise<[RunEnd, RunState]> {
  const labels = ctx.labels;
  const spent = hasLimits(budget) ? (ready.spent ?? (await ctx.step("~spent", () => ctx.run?.usage))) : undefined;
  const { state, commands: first } = startRun({ ready, budget, labels, spent });
  const arrivals = new Arrivals();
  for (let commands = first; ; commands = advanceRun(state, await arrivals.next())) {
    for (const command of commands) {
      if (command.kind === "finish") return [command.end, state];
      if (command.kind === "cancel") ctx.cancelCall(command.name);
      else if (command.kind === "progress") ctx.progress(command.value, [command.tag]);
      else arrivals.expect(perform(command, state, ctx));
    }
  }
}

async function perform(
  command: Exclude<Command, { kind: "finish" | "cancel" | "progress" }>,
  state: RunState,
  ctx: Context,
): Promise<Arrival> {
  const { name } = command;
  const { labels } = state;
  switch (command.kind) {
    case "call": {
      const result = await ctx.tryCall(command.agent, command.inputs, command);
      return { seq: result.seq, event: { kind: "ended", name, outcome: result, usage: result.usage } };
    }
    case "sleep":
      await ctx.sleep(command.ms, name);
      return { seq: FIRST, event: { kind: "ended", name, outcome: { ok: true, outputs: {}, labels } } };
    case "ask": {
      const outcome = await ctx.ask({ ...command, schema: command.schema ?? { type: "string" } }).then(
        (answer) => ({ ok: true as const, outputs: { answer }, labels }),
        (error: unknown) => ({ ok: false as const, error: toFailure(error) }),
      );
      ctx.signal.throwIfAborted();
      return { seq: outcome.ok ? FIRST : LAST, event: { kind: "ended", name, outcome } };
    }
    case "revise":
      return { seq: FIRST, event: { kind: "revised", ...(await revisePlan(command, state, ctx)) } };
  }
}

/** A queue of step results. Results that arrive together are given in log order. */
class Arrivals {
  /** The earliest last. */
  readonly #waiting: Arrival[] = [];
  #wake: (() => void) | undefined;
  #failure: { readonly error: unknown } | undefined;
  #isFresh = false;
  /** How many have been expected and not yet given out. */
  #open = 0;

  expect(arrival: Promise<Arrival>): void {
    this.#isFresh = true;
    this.#open++;
    arrival.then(
      (arrived) => {
        this.#waiting.splice(this.#waiting.findLastIndex(({ seq }) => seq > arrived.seq) + 1, 0, arrived);
        this.#wake?.();
      },
      (error: unknown) => {
        this.#failure ??= { error };
        this.#wake?.();
      },
    );
  }

  async next(): Promise<RunEvent> {
    if (this.#waiting.length === 0 && !this.#failure) {
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
    // Recorded results arrive in microtasks, so wait a tick for them all: one may be earlier than those already queued.
    if (this.#open-- > 1 && this.#isFresh) await new Promise((resolve) => process.nextTick(resolve));
    this.#isFresh = false;
    if (this.#failure) throw this.#failure.error;
    return (this.#waiting.pop() as Arrival).event;
  }
}
