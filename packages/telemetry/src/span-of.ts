import { type Failure, isServiceAddress, type Labels, toUsd } from "@weir/core";
import type { ChatMessage, ToolCall } from "@weir/models";
import type { Activity, FiringActivity, ModelActivity, RequestActivity, RunActivity } from "./activity.ts";
import type { SpanIds } from "./trace-context.ts";

const MAX_CONTENT_CHARACTERS = 16_384;

export type Attributes = Readonly<Record<string, string | number | undefined>>;

export interface Span {
  readonly name: string;
  readonly kind: "internal" | "server" | "client";
  readonly ids: SpanIds;
  readonly from: number;
  readonly to: number;
  readonly attributes: Attributes;
  /** The error, if the span failed. */
  readonly error?: string;
}

/** Redacts text before it goes into a span. If undefined, spans include no content. */
export type Redactor = ((text: string) => string) | undefined;

type Body = Omit<Span, "ids" | "from" | "to">;

/** Named by OpenTelemetry's conventions for HTTP servers and for generative AI. */
export function spanOf(activity: Activity, redact: Redactor): Span {
  const { ids, from } = activity;
  const timed = { ids, from, to: Math.max(from, activity.to) };
  if (activity.kind === "request") return { ...timed, ...requestSpan(activity) };
  const showFor = (labels: Labels | undefined): Redactor =>
    redact && labels && !labels.audience ? (text) => redact(text).slice(0, MAX_CONTENT_CHARACTERS) : undefined;
  const body =
    activity.kind === "run"
      ? runSpan(activity, showFor(activity.labels))
      : activity.kind === "firing"
        ? firingSpan(activity, showFor(activity.firing.labels))
        : modelSpan(activity, showFor(activity.exchange?.labels));
  const where = {
    "gen_ai.conversation.id": activity.session,
    "weir.tenant": activity.tenant,
    "weir.run": activity.run,
  };
  return { ...timed, ...body, attributes: { ...body.attributes, ...where } };
}

/** An error's message may quote what the agent was given, so it counts as content. */
const statusOf = (error: Failure | undefined, show: Redactor): string | undefined =>
  error && (show?.(error.message) ?? error.code);

function requestSpan({ method, route, status }: RequestActivity): Body {
  const error = status >= 500 ? String(status) : undefined;
  const attributes = {
    "http.request.method": method,
    "http.route": route,
    "http.response.status_code": status,
    "error.type": error,
  };
  return { name: `${method} ${route}`, kind: "server", attributes, error };
}

function runSpan({ end: { status, usage, error } }: RunActivity, show: Redactor): Body {
  const attributes = {
    "gen_ai.operation.name": "invoke_workflow",
    "weir.run.status": status,
    "weir.cost_usd": usage.costUsd,
    "weir.tokens": usage.tokens,
    "error.type": error?.code,
  };
  return { name: "invoke_workflow", kind: "internal", attributes, error: statusOf(error, show) };
}

function firingSpan({ firing, outputs, error }: FiringActivity, show: Redactor): Body {
  const { agent, id, failures, inputs, spend } = firing;
  const isService = isServiceAddress(agent);
  const attributes = {
    ...(!isService && { "gen_ai.operation.name": "invoke_agent", "gen_ai.agent.name": agent }),
    "weir.firing": id,
    "weir.retries": failures,
    "weir.cost_usd": toUsd(spend.costNanos),
    "weir.inputs": show?.(JSON.stringify(inputs)),
    "weir.outputs": outputs === undefined ? undefined : show?.(JSON.stringify(outputs)),
    "error.type": error?.code,
  };
  const name = isService ? agent : `invoke_agent ${agent}`;
  return { name, kind: "internal", attributes, error: statusOf(error, show) };
}

function modelSpan({ model, agent, spend, exchange }: ModelActivity, show: Redactor): Body {
  const { request, answer } = exchange ?? {};
  const error = answer ? undefined : "no_answer";
  const reply = answer && {
    ...messageOf({ role: "assistant", content: answer.text, toolCalls: answer.toolCalls }, show),
    finish_reason: answer.toolCalls.length > 0 ? "tool_call" : "stop",
  };
  const attributes = {
    "gen_ai.operation.name": "chat",
    "gen_ai.provider.name": answer?.served?.provider,
    "gen_ai.agent.name": agent,
    "gen_ai.request.model": model,
    "gen_ai.request.max_tokens": request?.maxTokens,
    "gen_ai.request.temperature": request?.temperature,
    "gen_ai.output.type": request && (request.schema ? "json" : "text"),
    "gen_ai.response.model": answer?.model,
    "gen_ai.usage.input_tokens": answer?.served?.inputTokens,
    "gen_ai.usage.output_tokens": answer?.served?.outputTokens,
    "gen_ai.input.messages": show && JSON.stringify(request?.messages.map((message) => messageOf(message, show))),
    "gen_ai.output.messages": show && JSON.stringify([reply]),
    "weir.tokens": spend?.tokens,
    "weir.cost_usd": spend && toUsd(spend.costNanos),
    "error.type": error,
  };
  return { name: `chat ${model}`, kind: "client", attributes, error };
}

function messageOf(message: ChatMessage, show: Redactor): { role: string; parts: object[] } {
  const { role, content } = message;
  if (role === "tool")
    return { role, parts: [{ type: "tool_call_response", id: message.toolCallId, response: show?.(content) }] };
  const calls: readonly ToolCall[] = (role === "assistant" && message.toolCalls) || [];
  const parts = calls.map(({ id, name, arguments: given }) => ({
    type: "tool_call",
    id,
    name,
    arguments: show?.(given),
  }));
  return { role, parts: content === "" ? parts : [{ type: "text", content: show?.(content) }, ...parts] };
}
