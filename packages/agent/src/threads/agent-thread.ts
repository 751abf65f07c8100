/** The entry of a worker thread. It loads one agent, and runs its handler against a context that the factory serves. */
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { parse, toFailure, WeirError } from "@weir/core";
import type { Context, ModelAnswer, ModelCall, Values } from "../context.ts";
import { loadAgents } from "../load-agents.ts";
import { isZodSchema, toJsonSchema } from "../ports.ts";
import type { ContextFacts, Forwarded, FromThread, Outcome, ThreadData, ToThread } from "./thread-protocol.ts";

const port = parentPort as MessagePort;
const { module, agent: name } = workerData as ThreadData;
const agent = (await loadAgents(module)).find((candidate) => candidate.name === name);
if (!agent) throw new WeirError("invalid_agent", `The module that "${name}" gives as its thread does not export it.`);

const pending = new Map<number, { settle(outcome: Outcome): void; work?(): unknown }>();
let nextId = 0;
/** Calls that the handler does not await, since they return nothing. The firing fails if any of them fails. */
let unawaited: Promise<unknown>[] = [];

const tell = (message: FromThread): void => port.postMessage(message);

async function outcomeOf(work: () => unknown): Promise<Outcome> {
  try {
    return { value: await work() };
  } catch (error) {
    return { error: toFailure(error) };
  }
}

function ask(message: (id: number) => FromThread, work?: () => unknown): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const id = nextId++;
    pending.set(id, {
      work,
      settle: (outcome) => ("error" in outcome ? reject(WeirError.from(outcome.error)) : resolve(outcome.value)),
    });
    tell(message(id));
  });
}

const invoke = (method: Forwarded, args: readonly unknown[]): Promise<unknown> =>
  ask((id) => ({ kind: "invoke", id, method, args }));

/** A zod schema cannot cross threads, so its JSON Schema is sent instead, and the result is parsed here. */
async function invokeWithSchema(method: "ask" | "chat", { schema, ...rest }: { schema?: unknown }): Promise<unknown> {
  if (!isZodSchema(schema)) return invoke(method, [{ ...rest, schema }]);
  const result = await invoke(method, [{ ...rest, schema: toJsonSchema(schema, "input") }]);
  if (method === "ask") return parse(schema, result, { what: "The answer" });
  const answer = result as { value: unknown };
  return { ...answer, value: parse(schema, answer.value, { what: "The model's answer", code: "invalid_output" }) };
}

/** A callback cannot cross threads, so `onText` gets the whole text at the end. */
async function chat({ onText, ...call }: ModelCall<unknown>): Promise<unknown> {
  const answer = (await invokeWithSchema("chat", call)) as ModelAnswer<unknown>;
  onText?.(answer.text);
  return answer;
}

function unavailable(): never {
  throw new WeirError(
    "invalid_agent",
    `"${name}" runs on a thread, where ctx.scope, ctx.state and ctx.store cannot be used. Pass the values as inputs.`,
  );
}

function contextOf({ modelNames, ...facts }: ContextFacts): Context {
  const awaited = (["call", "tryCall", "query", "sleep", "history"] as const).map((method) => [
    method,
    (...args: unknown[]) => invoke(method, args),
  ]);
  const told = (["emit", "progress", "charge", "label", "send", "cancelCall"] as const).map((method) => [
    method,
    (...args: unknown[]): void => void unawaited.push(outcomeOf(() => invoke(method, args))),
  ]);
  const values: Values = { get: unavailable, set: unavailable };
  const request: Context["request"] = async (type, payload, options) =>
    type.reply.parse(
      ((await invoke("call", [type.tag, { request: payload }, options])) as { reply: unknown }).reply,
    ) as never;
  return {
    ...facts,
    ...Object.fromEntries([...awaited, ...told]),
    // Never aborted: a timeout or a cancel terminates the thread instead.
    signal: new AbortController().signal,
    scope: values,
    state: values,
    store: unavailable,
    request,
    model: { names: modelNames, chat },
    ask: (question: object) => invokeWithSchema("ask", question),
    step: (step: string, work: () => unknown) => ask((id) => ({ kind: "step", id, name: step }), work),
  };
}

async function run(inputs: Record<string, unknown>, facts: ContextFacts): Promise<Outcome> {
  unawaited = [];
  const outcome = await outcomeOf(() => agent?.process(inputs, contextOf(facts)));
  const others = (await Promise.all(unawaited)) as Outcome[];
  return [outcome, ...others].find((one) => "error" in one) ?? outcome;
}

port.on("message", async (message: ToThread) => {
  if (message.kind === "run") return tell({ kind: "returned", ...(await run(message.inputs, message.facts)) });
  const waiting = pending.get(message.id);
  if (message.kind === "work")
    return tell({ kind: "worked", id: message.id, ...(await outcomeOf(() => waiting?.work?.())) });
  pending.delete(message.id);
  waiting?.settle(message);
});
