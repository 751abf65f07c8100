import type {
  ArgumentOrigins,
  Budget,
  Failure,
  Json,
  JsonObject,
  Labels,
  Message,
  Planned,
  SessionSettings,
  TagFilter,
  Usage,
} from "@weir/core";
import type { QueryRequest, QueryResult, ReplyOf, RequestOf, RequestType } from "@weir/messages";
import type { ChatAnswer, ChatRequest, LoadEmbedder } from "@weir/models";
import type { z } from "zod";
import type { KeptOptions, KeptValues } from "./kept-values.ts";

export interface CallOptions {
  /** Names the recorded step. Without one, the name derives from the agent and the inputs. */
  readonly name?: string;
  /** Calls from one firing that pass the same key get the same `idempotencyKey`. Use it for retries of one write. */
  readonly key?: string;
  readonly version?: number;
  /** Override the agent's properties for this call. */
  readonly properties?: JsonObject;
  /** The call fails with `timeout` after this long, and a later result is dropped. */
  readonly timeoutMs?: number;
  /** Streaming inputs: port -> an output of a call that this firing has already started, by that call's name. */
  readonly streams?: Readonly<Record<string, { readonly call: string; readonly output: string }>>;
  /**
   * The labels of these inputs. Only a `relay` agent may set this; other calls carry the labels of everything that the
   * firing has seen.
   */
  readonly labels?: Labels;
  /** Where each input came from, to show to an approver. Only a `relay` agent may set this. */
  readonly origins?: ArgumentOrigins;
  /**
   * Marks a call that a planner chose, so that any write it leads to needs the user's confirmation. A call inherits its
   * caller's mark. Only a service may replace the mark, or set `confirmed`.
   */
  readonly planned?: Planned;
}

/** How a call ended. `seq` orders the ends of calls the same way on every attempt. */
export type CallResult = {
  readonly seq: number;
  readonly labels: Labels;
  readonly usage: Usage;
  /**
   * True if the callee was a `once` action or called an agent that writes, so that repeating the call could repeat a
   * write.
   */
  readonly acted?: boolean;
  /** The inputs that an approver changed, with the values that the callee got in place of the caller's. */
  readonly edits?: Readonly<Record<string, Json>>;
} & ({ readonly ok: true; readonly outputs: Record<string, Json> } | { readonly ok: false; readonly error: Failure });

export interface ModelCall<Schema> extends Omit<ChatRequest, "schema" | "signal" | "onText" | "limit"> {
  readonly schema?: Schema;
  /** The model's name. By default, the agent's `model` property, or else the default model. */
  readonly model?: string;
  /** Streams the answer's text as chunks of this output. */
  readonly emit?: string;
  /**
   * Shows the handler the answer's text as it streams, without emitting it. The chunks add up to `text`. Where the step
   * was already recorded, or the agent runs on a thread, the whole text comes as one chunk. It must not throw.
   */
  onText?(chunk: string): void;
  readonly name?: string;
}

export type ModelAnswer<Value> = Omit<ChatAnswer, "value"> & { readonly value: Value };

export interface ContextModel {
  /** The models that this process can reach, the default first. Empty where there is none. */
  readonly names: readonly string[];
  /** Loads the embedding model. Its calls are not recorded, and count against no budget. Absent on a thread. */
  readonly embedder?: LoadEmbedder;
  /**
   * Calls a chat model. It first reserves the worst-case cost from the budget, and records the prompt and the answer as
   * a step.
   */
  chat<Schema extends z.ZodType>(call: ModelCall<Schema> & { schema: Schema }): Promise<ModelAnswer<z.output<Schema>>>;
  chat(call: ModelCall<JsonObject>): Promise<ModelAnswer<Json | undefined>>;
}

export interface Question<Schema> {
  readonly prompt: string;
  /** The form to fill in, as zod or JSON Schema. Without it the answer is text. */
  readonly schema?: Schema;
  /** The form's initial value, or the value that the question is about. */
  readonly value?: Json;
  /** With no answer by then, the question fails with `timeout`. */
  readonly timeoutMs?: number;
  readonly name?: string;
}

/** Values that outlast a firing. Writes take effect with its commit. */
export interface Values {
  get(key: string): Json | undefined;
  /** Undefined deletes the key. */
  set(key: string, value: Json | undefined): void;
}

/** The current state of the run that a firing belongs to. */
export interface RunInfo {
  readonly id: string;
  readonly budget: Budget;
  /** The usage so far, including planning and attempts that were superseded. */
  readonly usage: Usage;
}

/**
 * What a handler can do. A handler may run more than once; whatever it did through `step`, `model`, `call`, `request`,
 * `query`, `ask` and `sleep` is recorded by name, and a later attempt gets the recorded result.
 */
export interface Context<Output extends string = string> {
  /** Aborts on cancel, on a timeout, and when another worker takes over. */
  readonly signal: AbortSignal;
  /** The same on every attempt at this firing, and on no other firing. Send it to services that can drop repeats. */
  readonly idempotencyKey: string;
  /** This firing's place in its trace, as the W3C header. Send it to the services that the handler calls. */
  readonly traceparent?: string;
  /** The session's settings. Its `sources` are narrowed to those that this firing's callers declared. */
  readonly session: SessionSettings & { readonly id: string; readonly disabledSources?: readonly string[] };
  readonly run: RunInfo | undefined;
  /** The agent, or the service's tag, whose call this firing answers. */
  readonly caller?: string;
  /** The agent's properties, with the overrides of this session or call. */
  readonly properties: JsonObject;
  /** The labels of all that this firing has seen so far. */
  readonly labels: Labels;
  /** Shared with the agents in this scope. A read also looks in the scopes around it. */
  readonly scope: Values;
  /** Private to this agent in this session. Declare `serial` where firings must not overlap. */
  readonly state: Values;
  readonly model: ContextModel;

  /** Streams a chunk of an output. If the handler does not return that output, its chunks become its value. */
  emit(output: Output, chunk: Json): void;
  /** Posts a control message tagged `progress`, plus these tags. It never becomes an agent's input. */
  progress(value: Json, tags?: readonly string[]): void;
  /** Runs `work` unless an earlier attempt did, and records its result, which must be JSON. */
  step<T>(name: string, work: () => T | Promise<T>): Promise<T>;
  /** Reports spend. Declare `maxCostUsd`, so that it is reserved before the handler starts. */
  charge(spend: { readonly costUsd?: number; readonly tokens?: number }): void;
  /** Marks this firing's outputs as untrusted, or as meant for fewer readers. Labels only tighten. */
  label(labels: Partial<Labels>): void;
  /** Calls an agent and returns its outputs, or throws its failure. A firing that waits holds no worker. */
  call(agent: string, inputs: JsonObject, options?: CallOptions): Promise<Record<string, Json>>;
  /** As `call`, but a failure is a result, and usage and labels come with it. */
  tryCall(agent: string, inputs: JsonObject, options?: CallOptions): Promise<CallResult>;
  /** Cancels an open call or question of this firing by name. It ends with the code `cancelled`. */
  cancelCall(name: string): void;
  /** Sends a request to whichever service listens to its tag. */
  request<Type extends RequestType>(
    type: Type,
    request: RequestOf<Type>,
    options?: CallOptions,
  ): Promise<ReplyOf<Type>>;
  /** Asks the data planner. */
  query(request: QueryRequest): Promise<QueryResult>;
  /** Asks a person. The wait survives restarts. */
  ask<Schema extends z.ZodType>(question: Question<Schema> & { schema: Schema }): Promise<z.output<Schema>>;
  ask(question: Question<JsonObject> & { schema: JsonObject }): Promise<Json>;
  ask(question: Question<undefined>): Promise<string>;
  /** A timer that survives restarts. */
  sleep(ms: number, name?: string): Promise<void>;
  /** The last `limit` messages from before this firing that are visible in its scope, oldest first. */
  history(filter?: TagFilter & { readonly limit?: number }): Promise<Message[]>;
  /** Values that the tenant's agents share by this name, across sessions. An agent whose effect is `read` cannot write them. */
  store(name: string, options?: KeptOptions): KeptValues;
  /** Posts to another session of the same tenant, once, if this firing commits. */
  send(session: string, message: { readonly value: Json; readonly tags: readonly string[] }): void;
}
