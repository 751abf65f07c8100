import { createHash } from "node:crypto";
import {
  cloneJson,
  didYouMean,
  hears,
  type Json,
  type JsonObject,
  type Labels,
  type Message,
  matchesTags,
  parse,
  partitionOf,
  type RecordOf,
  runUsageOf,
  SERVICE_INPUT,
  type StepResult,
  sharedKeys,
  type TagFilter,
  TagsSchema,
  toUsd,
  valueKey,
  WeirError,
} from "@weir/core";
import {
  dataQuery,
  type QueryRequest,
  type QueryResult,
  type ReplyOf,
  type RequestOf,
  type RequestType,
} from "@weir/messages";
import type { z } from "zod";
import type {
  CallOptions,
  CallResult,
  Context,
  ContextModel,
  ModelCall,
  Question,
  RunInfo,
  Values,
} from "../context.ts";
import { callerOf } from "../gate/describe-action.ts";
import { grantOf, sessionAsGranted } from "../gate/grants.ts";
import { admit } from "../gate/pass-gate.ts";
import { type KeptOptions, type KeptValues, keptValues } from "../kept-values.ts";
import { isZodSchema, toJsonSchema } from "../ports.ts";
import { readMessages } from "../runtime/read-messages.ts";
import type { Attempt } from "./attempt.ts";
import { Emitter } from "./emitter.ts";
import { Meter } from "./meter.ts";
import { callModel } from "./model-call.ts";
import { throughOutage } from "./outages.ts";
import { RecordedSteps } from "./recorded-steps.ts";

const DEFAULT_HISTORY_LIMIT = 1_000;
const TRACEPARENT = /^[\da-f]{2}-[\da-f]{32}-[\da-f]{16}-[\da-f]{2}$/;
const MAX_LETTERS = 10_000;

/** The `ctx` of one attempt. Its parts are made on first use, so that a plain handler pays for none of them. */
export class AttemptContext implements Context {
  readonly attempt: Attempt;
  usedEmitter: Emitter | undefined;
  usedMeter: Meter | undefined;
  usedSteps: RecordedSteps | undefined;
  /** The handler's writes to `scope` and `state`, which are committed with its outputs. */
  writes: Map<string, Json | undefined> | undefined;
  letters: RecordOf<"commit">["letters"];
  stateful: true | undefined;

  constructor(attempt: Attempt) {
    this.attempt = attempt;
  }

  get meter(): Meter {
    this.usedMeter ??= new Meter(this.attempt);
    return this.usedMeter;
  }

  get steps(): RecordedSteps {
    this.usedSteps ??= new RecordedSteps(this.attempt);
    return this.usedSteps;
  }

  get #emitter(): Emitter {
    this.usedEmitter ??= new Emitter(this.attempt);
    return this.usedEmitter;
  }

  get signal(): AbortSignal {
    return this.attempt.signal;
  }

  get idempotencyKey(): string {
    const { session, firing } = this.attempt;
    const work = firing.key === undefined ? [firing.id] : [firing.parent?.firing, firing.key];
    return createHash("sha256")
      .update(JSON.stringify([session.id, ...work]))
      .digest("hex")
      .slice(0, 32);
  }

  get traceparent(): string | undefined {
    const { session, firing, factory } = this.attempt;
    const given = firing.run === undefined ? undefined : session.state.runs.get(firing.run)?.traceparent;
    return factory.traceparentOf?.(session.state, firing) ?? (given && TRACEPARENT.test(given) ? given : undefined);
  }

  get session(): Context["session"] {
    return sessionAsGranted(this.attempt);
  }

  get run(): RunInfo | undefined {
    const { session, firing, factory } = this.attempt;
    const run = firing.run === undefined ? undefined : session.state.runs.get(firing.run);
    return run && { id: run.id, budget: run.budget, usage: runUsageOf(run, factory.env.clock.now()) };
  }

  get caller(): string | undefined {
    return callerOf(this.attempt)?.agent;
  }

  get properties(): JsonObject {
    return { ...this.attempt.hosted.agent.spec.properties, ...this.attempt.firing.properties };
  }

  get labels(): Labels {
    return this.attempt.labels;
  }

  get scope(): Values {
    return this.#values((key) => sharedKeys(this.attempt.firing.scope, key));
  }

  get state(): Values {
    return this.#values((key) => [valueKey("agent", this.attempt.hosted.agent.name, key)]);
  }

  get model(): ContextModel {
    const chat = ((call: ModelCall<JsonObject>) => callModel(this, call)) as ContextModel["chat"];
    const { models, embedder } = this.attempt.factory;
    return { names: models.names, chat, embedder };
  }

  emit(output: string, chunk: Json): void {
    const { name, outputs, hosting } = this.attempt.hosted.agent;
    if (!Object.hasOwn(outputs, output) && !hosting.openPorts) {
      throw new WeirError(
        "invalid_output",
        `"${name}" has no output "${output}".${didYouMean(String(output), Object.keys(outputs))}`,
      );
    }
    this.#emitter.chunk(output, chunk);
  }

  progress(value: Json, tags: readonly string[] = []): void {
    this.#emitter.note(value, tags);
  }

  async step<T>(name: string, work: () => T | Promise<T>): Promise<T> {
    return (await this.steps.record(this.steps.name("step", name), async () => ({ value: await work() }))) as T;
  }

  charge(spend: { readonly costUsd?: number; readonly tokens?: number }): void {
    this.meter.charge(spend);
  }

  label(labels: Partial<Labels>): void {
    this.attempt.see(labels);
  }

  async call(agent: string, inputs: JsonObject, options?: CallOptions): Promise<Record<string, Json>> {
    const result = await this.tryCall(agent, inputs, options);
    if (!result.ok) throw WeirError.from(result.error);
    return result.outputs;
  }

  async tryCall(agent: string, inputs: JsonObject, options: CallOptions = {}): Promise<CallResult> {
    const { attempt, steps } = this;
    const { relay } = attempt.hosted.agent.hosting;
    const { version, properties, timeoutMs } = options;
    const name = steps.name("call", options.name, [agent, inputs, version, properties]);
    // A retry repeats a failed call, so it needs the same key for an idempotent agent to recognize the write.
    const key = options.key ?? (attempt.hosted.agent.spec.retries ? name : undefined);
    const streams =
      options.streams &&
      Object.fromEntries(
        Object.entries(options.streams).map(([port, from]) => [
          port,
          { ...from, call: steps.latest("call", from.call) },
        ]),
      );
    const labels = (relay && options.labels) || attempt.labels;
    // A name derived from the inputs changes between attempts if they hold the time or a random id. Detect that, so
    // that an earlier attempt's write is not repeated under a new name.
    const hasDiverged = options.name === undefined && steps.isAheadOfReplay(name) && (await steps.hasDiverged());
    const result = await steps.open(name, () => ({
      kind: "call",
      at: attempt.factory.env.clock.now(),
      firing: attempt.firing.id,
      epoch: attempt.epoch,
      name,
      agent,
      version,
      inputs: inputs as Record<string, Json>,
      properties: properties as Record<string, Json>,
      timeoutMs,
      key,
      streams,
      labels,
      grant: grantOf(attempt),
      doubt: hasDiverged ? "diverged" : undefined,
      planned: options.planned,
      origins: relay ? options.origins : undefined,
    }));
    admit(attempt, result.labels);
    const { seq, spend, latencyMs, error, value } = result;
    const usage = { costUsd: toUsd(spend.costNanos), tokens: spend.tokens, latencyMs };
    const acted = result.once || result.calledWriter;
    const edits = result.edits && (cloneJson(result.edits) as Record<string, Json>);
    if (error) return { ok: false, error, seq, labels: result.labels, usage, acted, edits };
    const outputs = (relay ? value : cloneJson(value)) as Record<string, Json>;
    return { ok: true, outputs, seq, labels: result.labels, usage, acted, edits };
  }

  cancelCall(given: string): void {
    const { attempt, steps } = this;
    const names = (["call", "ask", "sleep"] as const)
      .filter((kind) => steps.has(kind, given))
      .map((kind) => steps.latest(kind, given));
    // Wait for the claim, as the call does, so that the cancel cannot reach the log before the call.
    const abandon = async (): Promise<void> => {
      await attempt.claim();
      for (const name of names) attempt.write({ kind: "abandon", ...attempt.stamp(), name });
    };
    abandon().catch(() => undefined);
  }

  async request<Type extends RequestType>(
    type: Type,
    request: RequestOf<Type>,
    options?: CallOptions,
  ): Promise<ReplyOf<Type>> {
    const { reply } = await this.call(type.tag, { [SERVICE_INPUT]: request as Json }, options);
    return parse(type.reply, reply, { what: `The reply to ${type.tag}`, code: "invalid_output" }) as ReplyOf<Type>;
  }

  query(request: QueryRequest): Promise<QueryResult> {
    return this.request(dataQuery, request);
  }

  get ask(): Context["ask"] {
    return ((question: Question<z.ZodType | JsonObject | undefined>) => this.#ask(question)) as Context["ask"];
  }

  async #ask({
    prompt,
    schema = { type: "string" },
    value,
    timeoutMs,
    name,
  }: Question<z.ZodType | JsonObject | undefined>): Promise<unknown> {
    const form = {
      prompt,
      value,
      schema: isZodSchema(schema) ? toJsonSchema(schema, "input") : (schema as Record<string, Json>),
    };
    const result = await this.#wait(this.steps.name("ask", name, form), timeoutMs, form);
    if (result.error) throw WeirError.from(result.error);
    return isZodSchema(schema) ? parse(schema, result.value, { what: "The answer" }) : cloneJson(result.value);
  }

  async sleep(ms: number, name?: string): Promise<void> {
    const { error } = await this.#wait(this.steps.name("sleep", name ?? ""), ms);
    if (error) throw WeirError.from(error);
  }

  async history({
    limit = DEFAULT_HISTORY_LIMIT,
    ...filter
  }: TagFilter & { readonly limit?: number } = {}): Promise<Message[]> {
    const { factory, session, firing } = this.attempt;
    this.stateful = true;
    const before = firing.causes.reduce((a, b) => Math.max(a, b), 0);
    const wanted = ({ seq, kind, scope, tags }: Message): boolean =>
      seq < before && kind === "data" && hears(firing.scope, scope) && matchesTags(filter, tags);
    let messages: Message[] = [];
    for await (const batch of readMessages(factory.env, session, { after: 0, follow: false, wanted })) {
      messages = [...messages, ...batch];
      messages.splice(0, Math.max(0, messages.length - limit));
    }
    for (const { labels } of messages) admit(this.attempt, labels);
    return structuredClone(messages);
  }

  store(name: string, options: KeptOptions = {}): KeptValues {
    const { attempt } = this;
    const { spec } = attempt.hosted.agent;
    this.stateful = true;
    const beforeWrite = (): void => {
      attempt.throwIfInterrupted();
      if (spec.effect === "read")
        throw new WeirError("invalid_agent", `"${spec.name}" writes to ctx.store, so give it effect: "idempotent".`);
    };
    const persist = <T>(call: () => Promise<T>): Promise<T> => throughOutage(attempt, call);
    const { store } = attempt.factory.env;
    const labels = (): Labels => attempt.labels;
    const beforeRead = (found: Labels): void => admit(attempt, found);
    return keptValues({ store, tenant: this.session.tenant, beforeWrite, labels, beforeRead, persist }, name, options);
  }

  send(session: string, { value, tags }: { readonly value: Json; readonly tags: readonly string[] }): void {
    partitionOf(session, this.attempt.factory.env.log.partitions);
    this.letters ??= [];
    if (this.letters.length >= MAX_LETTERS)
      throw new WeirError("too_large", `One firing may send ${MAX_LETTERS} messages.`);
    this.letters.push({
      session,
      value: cloneJson(value ?? null),
      tags: parse(TagsSchema, tags, { what: "The list of tags" }),
    });
  }

  #wait(name: string, timeoutMs: number | undefined, form?: RecordOf<"wait">["form"]): Promise<StepResult> {
    const { labels } = this;
    return this.steps.open(name, () => ({
      kind: "wait",
      ...this.attempt.stamp(),
      name,
      form,
      pauses: form && true,
      timeoutMs,
      labels,
    }));
  }

  /** Builds `ctx.scope` or `ctx.state`. `keysOf` returns the stored keys to read, in order; writes go to the first. */
  #values(keysOf: (key: string) => readonly string[]): Values {
    return {
      get: (key) => {
        this.stateful = true;
        for (const stored of keysOf(key)) {
          if (this.writes?.has(stored)) return cloneJson(this.writes.get(stored));
          const found = this.attempt.session.state.values.get(stored);
          admit(this.attempt, found?.labels);
          if (found) return cloneJson(found.value);
        }
        return undefined;
      },
      set: (key, value) => {
        this.writes ??= new Map();
        this.writes.set(keysOf(key)[0] as string, cloneJson(value));
      },
    };
  }
}
