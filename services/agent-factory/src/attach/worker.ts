import { randomUUID } from "node:crypto";
import type { Context } from "@weir/agent";
import { type AgentSpec, isJsonObject, type Json, type JsonObject, stringifyInputs, WeirError } from "@weir/core";
import { parseOrNothing } from "@weir/models";
import type { AttachRequest, AttachResponse, Result } from "./generated/weir/v1/agent_factory.ts";

type Outgoing = NonNullable<AttachResponse["message"]>;

interface OpenFiring {
  readonly ctx: Context;
  /** The steps that the process has been told to run, and has not yet ended. */
  readonly steps: Map<string, { resolve(value: Json): void; reject(error: unknown): void }>;
  send(message: Outgoing): void;
  resolve(outputs: JsonObject): void;
  reject(error: unknown): void;
}

/** One attached process. It turns the process's messages into calls on each firing's context. */
export class Worker {
  readonly #firings = new Map<string, OpenFiring>();
  readonly #write: (response: AttachResponse) => void;

  constructor(write: (response: AttachResponse) => void) {
    this.#write = write;
  }

  get load(): number {
    return this.#firings.size;
  }

  async fire(
    { name: agent, inputs: ports }: Pick<AgentSpec, "name" | "inputs">,
    inputs: JsonObject,
    ctx: Context,
  ): Promise<JsonObject> {
    ctx.signal.throwIfAborted();
    const firingId = randomUUID();
    const steps: OpenFiring["steps"] = new Map();
    const send = (message: Outgoing): void => this.#write({ firingId, message });
    const abort = (): void => this.#firings.get(firingId)?.reject(ctx.signal.reason);
    ctx.signal.addEventListener("abort", abort);
    try {
      return await new Promise<JsonObject>((resolve, reject) => {
        this.#firings.set(firingId, { ctx, steps, send, resolve, reject });
        const [inputsJson, propertiesJson] = [stringifyInputs(inputs, ports), JSON.stringify(ctx.properties)];
        send({ $case: "fire", value: { agent, inputsJson, propertiesJson, idempotencyKey: ctx.idempotencyKey } });
      });
    } catch (error) {
      send({ $case: "cancel", value: {} });
      for (const step of steps.values()) step.reject(error);
      throw error;
    } finally {
      ctx.signal.removeEventListener("abort", abort);
      this.#firings.delete(firingId);
    }
  }

  /** A message that breaks the protocol fails its own firing, and no other. */
  receive({ firingId, message }: AttachRequest): void {
    const firing = this.#firings.get(firingId);
    try {
      if (firing) apply(message, firing);
    } catch (error) {
      firing?.reject(error);
    }
  }

  /** Fails the open firings, which another process may then take. */
  detach(): void {
    const error = new WeirError("worker_lost", "The attached process went away in the middle of this firing.", {
      retryable: true,
    });
    for (const firing of this.#firings.values()) firing.reject(error);
  }
}

function apply(message: AttachRequest["message"], firing: OpenFiring): void {
  const { ctx, steps } = firing;
  switch (message?.$case) {
    case "chunk":
      ctx.emit(message.value.output, readJson(message.value.valueJson, "a chunk"));
      break;
    case "usage":
      ctx.charge(message.value);
      break;
    case "beginStep":
      runStep(message.value.name, firing).catch(firing.reject);
      break;
    case "endStep":
      steps.get(message.value.name)?.resolve(readJson(message.value.valueJson, "a step's value"));
      steps.delete(message.value.name);
      break;
    case "result":
      firing.resolve(outputsOf(message.value));
      break;
    default:
    // Messages of a later version of the protocol are passed over.
  }
}

async function runStep(name: string, { ctx, steps, send }: OpenFiring): Promise<void> {
  const work = (): Promise<Json> =>
    new Promise((resolve, reject) => {
      steps.set(name, { resolve, reject });
      send({ $case: "runStep", value: { name } });
    });
  send({ $case: "stepRecorded", value: { name, valueJson: JSON.stringify(await ctx.step(name, work)) } });
}

function outputsOf({ outcome }: Result): JsonObject {
  if (outcome?.$case === "failure")
    throw WeirError.from({ ...outcome.value, code: outcome.value.code || "agent_error" });
  const outputs = readJson(outcome?.value || "{}", "a result");
  if (isJsonObject(outputs)) return outputs;
  throw new WeirError("invalid_output", "The attached process sent a result that is not an object of outputs by name.");
}

function readJson(text: string, what: string): Json {
  const value = parseOrNothing(text);
  if (value !== undefined) return value;
  throw new WeirError(
    "invalid_output",
    `The attached process sent ${what} that is not JSON. JSON has no NaN or Infinity.`,
  );
}
