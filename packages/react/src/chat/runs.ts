import {
  executionId,
  type Failure,
  FailureSchema,
  isJsonObject,
  isServiceAddress,
  type Json,
  type JsonObject,
  joinLabels,
  type Labels,
  type Message,
  type Plan,
  PlanSchema,
  type Projection,
  RUN_FINISHED,
  type Run,
  RunSchema,
  TURN,
  toUsd,
  USAGE_RECORD,
  valueAt,
} from "@weir/core";
import { PlanReadySchema, UsageRecordSchema } from "@weir/messages";
import { z } from "zod";

const InstructionSchema = z.object({ agent: z.string(), inputs: z.unknown(), step: z.string().optional() });
const QuestionSchema = z.object({ id: z.string(), prompt: z.string(), value: z.unknown().optional() });

/** One call that the coordinator made for a step: an attempt, an item of a list, a loop round, or a compensation. */
export interface Call {
  /** The coordinator's name for it: the step's, with `#ITEM`, `~TRY`, `@REVISION` or `/STEP` after it. */
  readonly name: string;
  readonly agent: string;
  /** The `seq` of the call's message, if a fork can start from it. */
  readonly seq?: number;
  readonly startedAt: number;
  readonly inputs: JsonObject;
  readonly outputs: Record<string, Json>;
  /** The failures after which the call was retried. */
  readonly retries: Failure[];
  labels: Labels;
  costUsd: number;
  endedAt?: number;
  error?: Failure;
  /** The id of the question that the call is waiting on. */
  question?: string;
}

export interface RunTrace {
  readonly id: string;
  readonly seq: number;
  /** Whether the session's user started it, and not an agent. */
  readonly isUsers: boolean;
  /** Whether it is a turn of the conversation, whose steps are listed in its reply. */
  readonly isTurn: boolean;
  readonly calls: Map<string, Call[]>;
  readonly skipped: Set<string>;
  request?: string;
  input: JsonObject;
  /** The plan as it was proposed, before the optimizer chose its agents. */
  proposed?: Plan;
  plan?: Plan;
  projection?: Projection;
  /** Whether the plan was seen on its way to the coordinator. */
  isReady?: boolean;
  /** The id of the question that asks whether to run the plan. */
  review?: string;
  costUsd: number;
  end?: Run;
}

/** Folds a session's messages into what each run, and each of its steps, has done. */
export class Runs {
  readonly byId = new Map<string, RunTrace>();
  /** The step's call that each firing serves, directly or through nested calls, by the firing's id. */
  readonly #callOf = new Map<string, Call>();
  readonly #ownFiring = new Map<string, Call>();
  readonly #questions = new Map<string, Call>();

  add(message: Message): void {
    if (message.run === undefined && !isProposal(message)) return;
    const id = message.run ?? `run@${message.seq}`;
    const run = this.byId.get(id) ?? newTrace(id, message);
    this.byId.set(id, run);
    const firing = message.firing ?? "";
    if (message.kind === "control") this.#control(run, message, firing);
    if (message.kind !== "data") return;
    const call = this.#ownFiring.get(firing);
    if (call && !isEnd(message)) {
      call.outputs[message.tags[0] as string] = message.value;
      call.labels = message.labels;
      call.endedAt = message.at;
    } else if (!this.#callOf.has(firing) || isEnd(message)) stage(run, message);
  }

  #control(run: RunTrace, message: Message, firing: string): void {
    const { tags, value, at } = message;
    const own = this.#ownFiring.get(firing);
    const served = this.#callOf.get(firing);
    const [tag, topic] = tags;
    if (tag === "execute") this.#execute(run, message, served);
    else if (tag === "form") this.#ask(run, message, served);
    else if (tag === "form.closed") this.#answered(run, message);
    else if (tag === "retry") own?.retries.push(failureOf(value));
    else if (own && (tag === "error" || tag === "cancel")) Object.assign(own, { error: failureOf(value), endedAt: at });
    else if (tag === USAGE_RECORD) {
      const costUsd = toUsd(UsageRecordSchema.safeParse(value).data?.costNanos ?? 0);
      run.costUsd += costUsd;
      if (served) served.costUsd += costUsd;
    } else if (tag === "progress" && message.from === "plan.ready") {
      if (topic === "step.skipped") run.skipped.add(String(valueAt(value, ["step"])));
      if (topic === "plan.revised") run.plan = PlanSchema.safeParse(valueAt(value, ["plan"])).data ?? run.plan;
    }
  }

  #execute(run: RunTrace, message: Message, served: Call | undefined): void {
    const { agent, inputs, step: name = "" } = InstructionSchema.parse(message.value);
    const firing = executionId(agent, message.seq);
    if (served) this.#callOf.set(firing, served);
    if (served || message.from !== "plan.ready") return;
    const call = addCall(run, name, { ...newCall(message, agent, inputs as Json), name, seq: message.seq });
    this.#callOf.set(firing, call);
    this.#ownFiring.set(firing, call);
  }

  #ask(run: RunTrace, message: Message, served: Call | undefined): void {
    const { id, prompt, value } = QuestionSchema.parse(message.value);
    const plan = message.from === "ask" ? PlanSchema.safeParse(valueAt(value as Json, ["plan"])).data : undefined;
    if (plan) Object.assign(run, { plan, proposed: plan, review: id });
    const steps = message.from === "plan.ready" ? Object.entries(run.plan?.steps ?? {}) : [];
    const [name] = steps.find(([name, { ask }]) => ask?.prompt === prompt && !run.calls.has(name)) ?? [];
    const call = name ? addCall(run, name, { ...newCall(message, "a person", value as Json), name }) : served;
    if (!call) return;
    call.question = id;
    this.#questions.set(id, call);
  }

  #answered(run: RunTrace, { value, at, labels }: Message): void {
    const id = String(valueAt(value, ["id"]));
    if (run.review === id) run.review = undefined;
    const call = this.#questions.get(id);
    if (!call) return;
    call.question = undefined;
    if (call.seq !== undefined) return;
    const [answer, error] = [valueAt(value, ["value"]), valueAt(value, ["error"])];
    if (answer !== undefined) call.outputs.answer = answer;
    Object.assign(call, { endedAt: at, labels: joinLabels(call.labels, labels), error: error && failureOf(error) });
  }
}

/** Whether a message is a plan that an agent proposes. Outside any run, it starts a new run. */
const isProposal = ({ kind, tags }: Message): boolean =>
  kind === "data" && (tags[0] === "plan.proposed" || tags[0] === "ask" || tags[0] === "plan.ready");

export const isEnd = ({ kind, tags, run, value }: Message): boolean =>
  kind === "data" && tags[0] === RUN_FINISHED && run !== undefined && valueAt(value, ["id"]) === run;

export const failureOf = (value: Json): Failure =>
  FailureSchema.safeParse(value).data ?? { code: "unknown", message: JSON.stringify(value) };

function newTrace(id: string, { seq, from, tags }: Message): RunTrace {
  return {
    id,
    seq,
    isUsers: from === "user",
    isTurn: tags[0] === TURN,
    calls: new Map(),
    skipped: new Set(),
    input: {},
    costUsd: 0,
  };
}

function newCall({ at, labels }: Message, agent: string, inputs: Json | undefined): Omit<Call, "name"> {
  const given = isJsonObject(inputs) ? inputs : {};
  return { agent, startedAt: at, inputs: given, outputs: Object.create(null), retries: [], labels, costUsd: 0 };
}

function addCall({ calls }: RunTrace, name: string, call: Call): Call {
  const [step = ""] = name.split(/[#~@/]/);
  if (!calls.has(step)) calls.set(step, []);
  calls.get(step)?.push(call);
  return call;
}

function stage(run: RunTrace, message: Message): void {
  const { tags, value, from } = message;
  if (isEnd(message)) {
    run.end = RunSchema.safeParse(value).data;
    run.plan = run.end?.plan ?? run.plan;
    run.projection ??= run.end?.projection;
    run.review = undefined;
  }
  if (!isProposal(message) || (message.run !== undefined && from !== "user" && !isServiceAddress(from))) return;
  const request = valueAt(value, ["request"]);
  if (typeof request === "string") run.request = request;
  const ready = PlanReadySchema.safeParse(value).data;
  if (!ready) return;
  Object.assign(run, { plan: ready.plan, input: ready.input, projection: ready.projection });
  if (tags[0] === "plan.proposed") run.proposed = ready.plan;
  else run.isReady = true;
}
