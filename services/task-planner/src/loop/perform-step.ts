import type { Context } from "@weir/agent";
import {
  type AgentSpec,
  type ConfirmedAction,
  didYouMean,
  endWith,
  type Failure,
  type JsonObject,
  type Plan,
  type Run,
  SERVICE_INPUT,
  type Table,
  toFailure,
  type Usage,
  WeirError,
} from "@weir/core";
import { dataQuery, planPrice, planRun } from "@weir/messages";
import type { TurnContext } from "../context/turn-context.ts";
import { targetOf } from "../draft.ts";
import { findInRegistries, searchDocuments } from "./look-up.ts";
import { type Answered, outputsAsTable } from "./outputs-as-table.ts";
import { idsReadBy, inputsOfCalls, wholeResult } from "./references.ts";
import {
  type Action,
  emptyResult,
  type Results,
  type StepOf,
  type StepResult,
  type TurnStep,
  type Write,
} from "./step.ts";

/** The most rows in a query step's result. A longer one is marked as truncated. */
const MAX_ROWS = 1_000;
const CALL = "call";
const NO_USAGE: Usage = { costUsd: 0, tokens: 0, latencyMs: 0 };

/** What happens to a write that the user has not confirmed: ask them, or fail if no one can be asked. */
export type Unconfirmed = "ask" | "fail";

/** Does the work of single steps. Each call has a name of its own on the log, so none is repeated after a crash. */
export class StepPerformer {
  /** One for each query, plan and write so far. */
  readonly runs: Run[] = [];
  readonly #ctx: Context;
  readonly #context: TurnContext;
  readonly #unconfirmed: Unconfirmed;

  constructor(ctx: Context, context: TurnContext, unconfirmed: Unconfirmed) {
    this.#unconfirmed = unconfirmed;
    this.#ctx = ctx;
    this.#context = context;
  }

  isWriter(agent: string): boolean {
    return (this.#context.agents.get(agent)?.effect ?? "read") !== "read";
  }

  #agentOf({ agent }: Pick<Action, "agent">): AgentSpec {
    const { agents } = this.#context;
    const found = agents.get(agent);
    if (!found)
      throw new WeirError("not_found", `There is no agent "${agent}".${didYouMean(agent, [...agents.keys()])}`);
    return found;
  }

  actionsOf(step: StepOf<"call">, results: Results): Action[] {
    return inputsOfCalls(step, this.#agentOf(step).inputs, results).map((inputs) => ({ agent: step.agent, inputs }));
  }

  /**
   * Runs a step that only reads. If its agent calls a writing agent, that write waits at the gate for the user's
   * confirmation.
   */
  async read(step: TurnStep, results: Results, name: string): Promise<StepResult> {
    const done = (table: Table): StepResult => ({ step, status: "done", ...table });
    switch (step.kind) {
      case "query":
        return this.#query(step, results, name);
      case "search":
        return done(await searchDocuments(step.text, this.#context, this.#ctx, name));
      case "find":
        return done(await findInRegistries(step.text, this.#context, this.#ctx, name));
      case "plan":
        return resultOfCalls(step, [{ inputs: {}, ...(await this.#run(step.plan, step.input, name)) }]);
      case "call": {
        const calls = this.actionsOf(step, results).map(async (action, index) => ({
          inputs: action.inputs,
          ...(await this.#run(this.#planOf(action), {}, `${name}/${index}`)),
        }));
        return resultOfCalls(step, await Promise.all(calls));
      }
    }
  }

  /** Makes a step's writes one by one, and stops at the first that fails. */
  async write(
    step: TurnStep,
    actions: readonly Action[],
    confirmed: ConfirmedAction[],
    name: string,
  ): Promise<StepResult> {
    const calls: Call[] = [];
    const tried: Write[] = [];
    for (const [index, { agent, inputs: asked }] of actions.entries()) {
      const options = { name: `${name}/${index}`, planned: { unconfirmed: this.#unconfirmed, confirmed } } as const;
      const result = await this.#ctx.tryCall(agent, asked, options);
      const inputs = { ...asked, ...result.edits };
      tried.push({ agent, inputs, ...(result.edits && { edited: Object.keys(result.edits) }) });
      const ending = result.ok ? { outputs: result.outputs } : { outputs: {}, error: result.error };
      this.#note(options.name, singleCall({ agent }, inputs), ending, result.usage);
      calls.push({ inputs, ...ending });
      if (!result.ok) break;
    }
    const made = calls.filter(({ error }) => !error).length;
    return { ...resultOfCalls(step, calls), writes: tried.slice(0, made), failedWrite: tried[made] };
  }

  async #query(step: StepOf<"query">, results: Results, name: string): Promise<StepResult> {
    const { instant: now, timeZone } = this.#context.time;
    const tables = idsReadBy({ ...step, when: undefined }, results.keys()).map((id) => {
      const { columns, rows } = wholeResult(id, results);
      return [id, { columns, rows }];
    });
    const request = {
      maxRows: MAX_ROWS,
      useSelections: true,
      now,
      timeZone,
      suggest: !step.isHidden,
      ...step.request,
      ...(tables.length > 0 && { tables: Object.fromEntries(tables) }),
    };
    const result = await this.#ctx.tryCall(dataQuery.tag, { [SERVICE_INPUT]: request as JsonObject }, { name });
    const plan = singleCall({ agent: dataQuery.tag }, step.request as JsonObject);
    if (!result.ok) {
      this.#note(name, plan, { outputs: {}, error: result.error }, result.usage);
      return emptyResult(step, "failed", result.error);
    }
    const { columns, rows, truncated, plan: _plan, ...query } = dataQuery.reply.parse(result.outputs.reply);
    this.#note(
      name,
      plan,
      { outputs: { tables: query.provenance.tables, ...(query.sql && { sql: query.sql }) } },
      result.usage,
    );
    return { step, status: "done", columns, rows, ...(truncated && { truncated }), query };
  }

  #planOf({ agent, inputs }: Action): Plan {
    const spec = this.#agentOf({ agent });
    const outputs = Object.keys(spec.outputs).map((port) => [port, { from: `${CALL}.${port}`, default: null }]);
    // The optimizer may choose among a capability's agents only where the session may use them all.
    const target = this.#context.isRestricted ? { agent } : targetOf(spec);
    return singleCall(target, inputs, Object.fromEntries(outputs));
  }

  /** Has the optimizer price a plan against what is left of the turn's budget, and the coordinator run it. */
  async #run(plan: Plan, input: JsonObject, name: string): Promise<Ending> {
    const ctx = this.#ctx;
    try {
      const job = { plan, input, budget: ctx.run?.budget, spent: ctx.run?.usage };
      const { refusal, ...priced } = await ctx.request(planPrice, job, { name: `${name}/price` });
      if (refusal !== undefined) throw new WeirError("budget_exceeded", refusal);
      const ready = {
        plan: priced.plan,
        agents: priced.agents,
        projection: priced.projection,
        input,
        spent: ctx.run?.usage,
      };
      const options = { name, planned: { unconfirmed: this.#unconfirmed } } as const;
      const result = await ctx.tryCall(planRun.tag, { [SERVICE_INPUT]: ready as JsonObject }, options);
      const end = result.ok ? planRun.reply.parse(result.outputs.reply) : { outputs: {}, error: result.error };
      this.#note(name, priced.plan, end, result.usage);
      return end;
    } catch (error) {
      if (!(error instanceof WeirError) || ctx.signal.aborted) throw error;
      const ending = { outputs: {}, error: toFailure(error) };
      this.#note(name, plan, ending, NO_USAGE);
      return ending;
    }
  }

  #note(name: string, plan: Plan, ending: Ending, usage: Usage): void {
    const status = ending.error ? endWith(ending.error).status : "done";
    this.runs.push({ id: `${this.#ctx.run?.id}/${name}`, ...ending, status, plan, usage });
  }
}

type Ending = Pick<Run, "outputs" | "error" | "projection">;
type Call = Answered & { readonly error?: Failure };

function singleCall(target: ReturnType<typeof targetOf>, values: JsonObject, outputs: Plan["outputs"] = {}): Plan {
  const inputs = Object.fromEntries(Object.entries(values).map(([port, value]) => [port, { value: value ?? null }]));
  return { steps: { [CALL]: { ...target, inputs } }, outputs };
}

function resultOfCalls(step: TurnStep, calls: readonly Call[]): StepResult {
  const failed = calls.filter(({ error }) => error);
  const table = outputsAsTable(calls.filter(({ error }) => !error));
  const [first] = failed;
  if (!first?.error) return { step, status: "done", ...table };
  const messages = failed.map(({ inputs, error }) => `For ${JSON.stringify(inputs)}: ${error?.message}`);
  const error = calls.length === 1 ? first.error : { ...first.error, message: messages.join("\n") };
  return { step, status: "failed", error, ...table };
}
