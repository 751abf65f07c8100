import { randomUUID } from "node:crypto";
import {
  didYouMean,
  isApproval,
  type Json,
  type JsonObject,
  JsonObjectSchema,
  type OpenQuestion,
  parse,
  readAnswer,
  valueAt,
  WeirError,
} from "@weir/core";
import { dataQuery, dataSearch } from "@weir/messages";
import { z } from "zod";
import type { Admitted } from "../../http/admission.ts";
import { publicFailure } from "../../http/problems.ts";
import { RpcIdSchema, type RpcMessage, rpcError, rpcResult } from "../json-rpc.ts";
import { dataStream, type Emit } from "../streaming.ts";
import { firstForUser, formAsText, formOf, isConfirmation } from "../turn/forms.ts";
import { enabledAgents, type Model, modelOfAgent, PLANNER } from "../turn/models.ts";
import { openTurn, respond, startTurn } from "../turn/start-turn.ts";
import type { Turn } from "../turn/turn.ts";
import type { Connection } from "./connection.ts";
import { answerOfElicited, elicitationOf } from "./elicitation.ts";
import { declineConfirmations, howToConfirm } from "./relayed-text.ts";
import { OWN_TOOLS, toolNameOf } from "./tools.ts";

const CallSchema = z.object({
  name: z.string(),
  arguments: JsonObjectSchema.default({}),
  _meta: z.object({ progressToken: RpcIdSchema.optional() }).optional(),
});

interface Call {
  readonly connection: Connection;
  readonly args: JsonObject;
  /** Aborts when the client cancels or goes away. */
  readonly signal: AbortSignal;
  readonly emit: Emit;
  progress(message: string): Promise<void>;
}

type Tool = (call: Call) => Promise<JsonObject>;

const resultOf = (structuredContent: JsonObject, text = JSON.stringify(structuredContent)): JsonObject => ({
  content: [{ type: "text", text }],
  structuredContent,
});

const WHAT = { what: "The tool's input" };

const OWN: Readonly<Record<keyof typeof OWN_TOOLS, Tool>> = {
  async weir_ask(call) {
    const { api, session } = call.connection;
    const { request: text } = parse(OWN_TOOLS.weir_ask.input, call.args, WHAT);
    await declineConfirmations(call.connection, session, text);
    return followTurn(await startTurn(api, PLANNER, { text }, session), call);
  },
  async weir_query({ connection, args, signal }) {
    const { columns, rows, truncated } = await connection.api.request(
      dataQuery,
      parse(OWN_TOOLS.weir_query.input, args, WHAT),
      { signal },
    );
    return resultOf({ columns, rows, truncated });
  },
  async weir_search_data({ connection, args, signal }) {
    const hits = await connection.api.request(dataSearch, parse(OWN_TOOLS.weir_search_data.input, args, WHAT), {
      signal,
    });
    return resultOf({ hits: hits as Json });
  },
  async weir_resume(call) {
    const { bookmark, answer } = parse(OWN_TOOLS.weir_resume.input, call.args, WHAT);
    const { api } = call.connection;
    const { turn, question } = await openTurn(api, PLANNER, bookmark);
    if (answer === undefined) return followTurn(turn, call);
    const declined = await declineConfirmations(call.connection, turn.session, answer);
    const isPlainNo = declined.some(({ id, schema }) => id === question && readAnswer(answer, schema) === false);
    return followTurn(isPlainNo ? turn : await respond(api, PLANNER, turn, { text: answer }, question), call);
  },
};

function agentTool(model: Model): Tool {
  return async (call) =>
    followTurn(await startTurn(call.connection.api, model, { data: call.args }, call.connection.session), call);
}

async function toolNamed({ api }: Connection, name: string): Promise<Tool> {
  if (Object.hasOwn(OWN, name)) return OWN[name as keyof typeof OWN];
  const agents = await enabledAgents(api);
  const agent = agents.find((candidate) => toolNameOf(candidate.name) === name);
  if (agent) return agentTool(modelOfAgent(agent));
  const names = [...Object.keys(OWN), ...agents.map((known) => toolNameOf(known.name))];
  throw new WeirError("invalid_input", `There is no tool "${name}".${didYouMean(name, names)}`);
}

/** `tools/call`. A tool's failure is a result, so that the model can read it and mend its call. */
export async function callTool(c: Admitted, connection: Connection, message: RpcMessage): Promise<Response> {
  const { name, arguments: args, _meta } = parse(CallSchema, message.params, { what: "The call" });
  const tool = await toolNamed(connection, name);
  const work = async (emit: Emit, gone: AbortSignal): Promise<void> => {
    const cancelled = new AbortController();
    const cancel = (): void => cancelled.abort();
    connection.awaitNotice("mcp.cancelled", message.id, gone).then(cancel, cancel);
    let count = 0;
    const progress = async (text: string): Promise<void> => {
      if (_meta?.progressToken === undefined) return;
      await emit({
        jsonrpc: "2.0",
        method: "notifications/progress",
        params: { ..._meta, progress: ++count, message: text },
      });
    };
    const result = await tool({ connection, args, signal: cancelled.signal, emit, progress }).catch(
      (error: unknown) => {
        const { code, message: text } = publicFailure(error);
        return { ...resultOf({ error: { code, message: text } }, text), isError: true };
      },
    );
    if (!cancelled.signal.aborted) await emit(rpcResult(message, result));
  };
  return dataStream(c, work, (failure) => rpcError(message, failure));
}

/**
 * Follows a turn, eliciting each form that the client can show. It returns when the turn ends, or waits for something
 * that the client's model must be told about.
 */
async function followTurn(turn: Turn, call: Call): Promise<JsonObject> {
  for (let goesOn = true; goesOn; ) {
    for await (const delta of turn.follow(call.signal)) {
      if (delta.kind === "text") await call.progress(delta.text);
      else if (delta.kind === "progress")
        await call.progress(typeof delta.value === "string" ? delta.value : JSON.stringify(delta.value));
    }
    goesOn = turn.state.status === "waiting" && (await elicit(turn, turn.state.questions, call));
  }
  if (call.signal.aborted) await turn.cancel();
  turn.throwIfFailed();
  const { outputs, parts, text } = turn.answer;
  // For a chat turn, return only the last part: the earlier ones are confirmations that were already answered.
  if (turn.state.status !== "waiting") return resultOf(outputs, turn.isChat ? parts.at(-1)?.text : text);
  const { questions } = turn.state;
  const question = firstForUser(questions) as OpenQuestion;
  const bookmark = turn.bookmark(question);
  const next = isApproval(question)
    ? "Later, call weir_resume with"
    : isConfirmation(question)
      ? `${howToConfirm(call.connection, turn.session)}\nFor the outcome, call weir_resume with no answer and`
      : "Ask the user, then call weir_resume with their answer and";
  return resultOf(
    { bookmark, form: formOf(question) },
    `Not finished. ${formAsText(question)}\n\n${next} the bookmark ${bookmark}`,
  );
}

/** Whether the user was asked, and has answered or declined. Declining is a no to a confirmation, and cancels any other turn. */
async function elicit(
  turn: Turn,
  questions: readonly OpenQuestion[],
  { connection, emit, signal }: Call,
): Promise<boolean> {
  const question = connection.elicits ? questions.find(elicitationOf) : undefined;
  if (!question) return false;
  const id = randomUUID();
  await emit({ jsonrpc: "2.0", id, method: "elicitation/create", params: elicitationOf(question) });
  const response = await connection.awaitNotice("mcp.elicited", id, signal);
  const action = valueAt(response, ["action"]);
  if (action === undefined) return false;
  try {
    if (action === "accept") await turn.submit(question.id, answerOfElicited(question, valueAt(response, ["content"])));
    else await (isConfirmation(question) ? turn.submit(question.id, false) : turn.cancel());
    return true;
  } catch (error) {
    // An invalid answer leaves the form open, for the model to ask again. An answer to a closed form is ignored.
    if (error instanceof WeirError && ["invalid_input", "not_found"].includes(error.code))
      return error.code === "not_found";
    throw error;
  }
}
