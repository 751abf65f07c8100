import { setTimeout as sleep } from "node:timers/promises";
import { AgentCard, SendMessageRequest, TaskState } from "@a2a-js/sdk";
import { type Client, ClientFactory, JsonRpcTransportFactory, RestTransportFactory } from "@a2a-js/sdk/client";
import type { Context, Secrets } from "@weir/agent";
import { type JsonObject, WeirError } from "@weir/core";
import type { AdapterOfKind } from "@weir/messages";
import type { Handler } from "../adapter.ts";
import { CallSecrets } from "../call-secrets.ts";
import type { Fetch } from "../http/fetch.ts";
import type { HttpClients } from "../http/http-clients.ts";
import { TaskView, textOf } from "./task-view.ts";

const MAX_QUESTIONS = 10;
const POLL_MS = { first: 100, most: 5000 };
const CANCEL_TIMEOUT_MS = 5000;

type A2a = AdapterOfKind<"a2a">;

/** How one exchange ended, as JSON, so that it can be recorded. */
interface ExchangeResult {
  readonly task: { readonly taskId: string; readonly contextId: string };
  readonly state: TaskState;
  readonly said: string;
  readonly outputs: JsonObject;
}

/** Sends a message and follows its task. Where the task needs input, a person is asked for it. */
export function a2aHandler(adapter: A2a, http: HttpClients, store: Secrets): Handler {
  const subject = `The A2A agent at ${adapter.url}`;
  return async ({ message, data }, ctx) => {
    const secrets = new CallSecrets(store);
    const headers = { ...(ctx.traceparent && { traceparent: ctx.traceparent }), ...adapter.headers };
    const send = (turn: number, fields: JsonObject): Promise<ExchangeResult> =>
      ctx.step(`message ${turn}`, async () => {
        try {
          const client = await connect(adapter, http.fetchFor({ ...adapter, headers }, secrets));
          return await exchange(
            client,
            { messageId: `${ctx.idempotencyKey}-${turn}`, role: "ROLE_USER", ...fields },
            ctx,
            secrets,
          );
        } catch (error) {
          throw secrets.cleanError(error, "a2a_error", subject);
        }
      });

    let turn = await send(0, { parts: [{ text: message }, ...(data === undefined ? [] : [{ data }])] });
    for (let asked = 1; turn.state === TaskState.TASK_STATE_INPUT_REQUIRED && asked <= MAX_QUESTIONS; asked++) {
      const text = await ctx.ask({ name: `question ${asked}`, prompt: turn.said || `${subject} needs more to go on.` });
      turn = await send(asked, { ...turn.task, parts: [{ text }] });
    }
    if (turn.state === TaskState.TASK_STATE_COMPLETED) return turn.outputs;
    const state = TaskState[turn.state].replace("TASK_STATE_", "").toLowerCase();
    throw new WeirError("a2a_error", `${subject} left its task as ${state}. ${turn.said}`.trim(), {
      details: { state },
    });
  };
}

function connect({ url, binding, protocolVersion, tenant, streaming }: A2a, fetchImpl: Fetch): Promise<Client> {
  const options = { fetchImpl, legacyCompat: { enabled: true } };
  const factory = new ClientFactory({
    transports: [new JsonRpcTransportFactory(options), new RestTransportFactory(options)],
  });
  const supportedInterfaces = [{ url, protocolBinding: binding, protocolVersion, tenant }];
  return factory.createFromAgentCard(AgentCard.fromJSON({ supportedInterfaces, capabilities: { streaming } }));
}

async function exchange(
  client: Client,
  message: JsonObject,
  ctx: Context,
  secrets: CallSecrets,
): Promise<ExchangeResult> {
  const { signal } = ctx;
  const view = new TaskView();
  const request = SendMessageRequest.fromJSON({ message, configuration: { returnImmediately: true } });
  // Only a task whose id we know can be cancelled, so an early cancel waits a moment for the first event.
  const sending = new AbortController();
  const stop = (): unknown => setTimeout(() => sending.abort(), view.taskId ? 0 : CANCEL_TIMEOUT_MS).unref();
  signal.throwIfAborted();
  signal.addEventListener("abort", stop);
  try {
    for await (const event of client.sendMessageStream(request, { signal: sending.signal })) {
      const text = view.apply(event);
      signal.throwIfAborted();
      if (text) ctx.emit("text", secrets.clean(text));
      if (event.payload?.$case === "statusUpdate" && !view.working) break;
    }
    for (let waitMs = POLL_MS.first; view.working; waitMs = Math.min(waitMs * 2, POLL_MS.most)) {
      await sleep(waitMs, undefined, { signal });
      view.apply({
        payload: { $case: "task", value: await client.getTask({ id: view.taskId, tenant: "" }, { signal }) },
      });
    }
  } finally {
    signal.removeEventListener("abort", stop);
    sending.abort();
    if (signal.aborted && view.taskId && view.working) {
      const task = { id: view.taskId, tenant: "", metadata: undefined };
      // The firing has ended either way, and a task that cannot be cancelled leaves nothing more to do.
      await client.cancelTask(task, { signal: AbortSignal.timeout(CANCEL_TIMEOUT_MS) }).catch(() => undefined);
    }
  }
  const { taskId, contextId, state, said, outputs } = view;
  return secrets.clean({ task: { taskId, contextId }, state, said: textOf(said), outputs });
}
