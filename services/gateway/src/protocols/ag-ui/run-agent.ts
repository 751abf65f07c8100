import { randomUUID } from "node:crypto";
import {
  isApproval,
  isJsonObject,
  type JsonObject,
  JsonObjectSchema,
  JsonSchema,
  type OpenQuestion,
  parse,
  WeirError,
} from "@weir/core";
import type { Transport } from "@weir/messages";
import { z } from "zod";
import type { Admitted } from "../../http/admission.ts";
import { bodyOf } from "../../http/read-body.ts";
import { cancelOnHangUp, dataStream, type Emit } from "../streaming.ts";
import { ClientMessageSchema, utteranceOf } from "../turn/chat-messages.ts";
import { isConfirmation, valueOfForm } from "../turn/forms.ts";
import type { Model, Models } from "../turn/models.ts";
import { openTurn, startTurn } from "../turn/start-turn.ts";
import type { Turn } from "../turn/turn.ts";

const MAX_RESUMED = 1_000;
/**
 * The client chooses the thread id, so the session is found from the ids of Weir's own messages in the thread, which
 * match this.
 */
const OUR_MESSAGE_ID = /^weir~([^~]+)~/;

const ResumeSchema = z.object({
  interruptId: z.string(),
  status: z.enum(["resolved", "cancelled"]),
  payload: JsonSchema.optional(),
});

/** `RunAgentInput` of https://docs.ag-ui.com. */
const InputSchema = z.object({
  threadId: z.string(),
  runId: z.string(),
  messages: z.array(z.looseObject({ id: z.string(), role: z.string() })),
  forwardedProps: JsonSchema.optional(),
  resume: z.array(ResumeSchema).max(MAX_RESUMED).default([]),
});
type Input = z.output<typeof InputSchema>;

export async function runAgent(c: Admitted, models: Models): Promise<Response> {
  const input = parse(InputSchema, await bodyOf(c), { what: "The run's input" });
  const { api } = c.var.admission;
  const model = await models.find(c.req.param("model") as string);
  const turn = (await resume(api, model, input)) ?? (await start(api, model, input));
  cancelOnHangUp(c, turn);
  return dataStream(
    c,
    (emit, signal) => relay(turn, input, emit, signal),
    ({ code, message }) => ({ type: "RUN_ERROR", code, message }),
  );
}

function start(api: Transport, model: Model, { messages, forwardedProps }: Input): Promise<Turn> {
  const spoken = messages.filter(({ role }) => ["system", "developer", "user", "assistant"].includes(role));
  const upToUser = spoken.slice(0, spoken.findLastIndex(({ role }) => role === "user") + 1);
  const said =
    upToUser.length > 0 ? utteranceOf(parse(z.array(ClientMessageSchema), upToUser, { what: "A message" })) : {};
  const given = isJsonObject(forwardedProps) ? forwardedProps.inputs : undefined;
  const data = parse(JsonObjectSchema.optional(), given, { what: "forwardedProps.inputs" });
  const session = messages.flatMap(({ id }) => OUR_MESSAGE_ID.exec(id)?.[1] ?? []).at(-1);
  return startTurn(api, model, { ...said, data, isContinued: session !== undefined }, session);
}

/**
 * Applies the client's answers to interrupts. If an answer has no payload, or its question is already closed, the turn
 * is just read again.
 */
async function resume(api: Transport, model: Model, { resume: entries }: Input): Promise<Turn | undefined> {
  let resumed: Turn | undefined;
  for (const { interruptId, status, payload } of entries) {
    const { turn, question } = await openTurn(api, model, interruptId);
    if (resumed && resumed.id !== turn.id)
      throw new WeirError("invalid_input", "These interrupts are of different runs. Resume one run at a time.");
    resumed = turn;
    const open = (await turn.openQuestions()).find(({ id }) => id === question);
    if (status === "cancelled") await turn.cancel();
    else if (open && payload !== undefined && payload !== null) await turn.submit(open.id, payload);
  }
  return resumed;
}

async function relay(turn: Turn, { threadId, runId, messages }: Input, emit: Emit, signal: AbortSignal): Promise<void> {
  const finished: object[] = [];
  let open: { readonly part: number; readonly id: string; content: string } | undefined;
  const close = async (isKept: boolean): Promise<void> => {
    if (!open) return;
    await emit({ type: "TEXT_MESSAGE_END", messageId: open.id });
    if (isKept) finished.push({ id: open.id, role: "assistant", content: open.content });
    else await emit({ type: "MESSAGES_SNAPSHOT", messages: [...messages, ...finished] });
    open = undefined;
  };
  await emit({ type: "RUN_STARTED", threadId, runId });
  await emit({ type: "CUSTOM", name: "weir.session", value: turn.session });
  for await (const delta of turn.follow(signal)) {
    if (delta.kind === "progress") await emit({ type: "CUSTOM", name: "weir.progress", value: delta.value });
    else if (delta.kind === "reset") await close(delta.part !== open?.part);
    else {
      if (open?.part !== delta.part) {
        await close(true);
        open = { part: delta.part, id: `weir~${turn.session}~${randomUUID()}`, content: "" };
        await emit({ type: "TEXT_MESSAGE_START", messageId: open.id, role: "assistant" });
      }
      open.content += delta.text;
      await emit({ type: "TEXT_MESSAGE_CONTENT", messageId: open.id, delta: delta.text });
    }
  }
  await close(true);
  await emit({ type: "RUN_FINISHED", threadId, runId, ...endOf(turn) });
}

function endOf(turn: Turn): JsonObject {
  const { state, answer } = turn;
  if (state.status === "cancelled") return { outcome: { type: "cancelled" } };
  if (state.status === "waiting") {
    return {
      outcome: { type: "interrupt", interrupts: state.questions.map((question) => interruptOf(turn, question)) },
    };
  }
  turn.throwIfFailed();
  return { outcome: { type: "success" }, result: answer.outputs };
}

function interruptOf(turn: Turn, question: OpenQuestion): JsonObject {
  const { prompt, schema, dueAt } = question;
  const value = valueOfForm(question);
  return {
    id: turn.bookmark(question),
    reason: isApproval(question) || isConfirmation(question) ? "confirmation" : "input_required",
    message: prompt,
    responseSchema: schema,
    expiresAt: dueAt === undefined ? undefined : new Date(dueAt).toISOString(),
    metadata: value === undefined ? undefined : { value },
  };
}
