import { canonicalJson } from "@weir/core";
import type { ChatMessage, ReasoningEffort } from "../chat/chat-model.ts";
import { estimatePromptTokens } from "../chat/count-tokens.ts";
import type { CompletionRequest } from "../chat/provider.ts";
import { withSchemaInPrompt } from "./prepare-messages.ts";
import type { ProtocolChange, ServerRequest } from "./server.ts";
import type { ServerRefusal } from "./server-errors.ts";

const MIN_OUTPUT_TOKENS = 16;
/** A smaller number in a server's error about `max_tokens` is not taken to be the model's output limit. */
const MIN_OUTPUT_LIMIT = 256;
/**
 * An output limit that every hosted model accepts. It is used when a server rejects the limit without stating its own.
 */
const SAFE_OUTPUT_TOKENS = 4096;

type Change =
  | ProtocolChange
  | "no temperature"
  | "no schema"
  | "no cache"
  | "no state"
  | `no effort ${ReasoningEffort}`
  | `no schema ${string}`;

/** The changes to make to requests so that one server accepts them. */
export interface Adaptations {
  readonly changes: ReadonlySet<Change>;
  readonly maxOutput?: number;
  readonly contextSize?: number;
  /** The output limit that leaves room for this one prompt in the context. */
  readonly capForPrompt?: number;
}

export const NO_ADAPTATIONS: Adaptations = { changes: new Set() };

/** The adaptations that also apply to later requests, without those that were specific to one request. */
export function persistent({ changes, maxOutput, contextSize }: Adaptations): Adaptations {
  return { changes: new Set([...changes].filter((change) => change !== "no state")), maxOutput, contextSize };
}

export function adapted(request: CompletionRequest, adaptations: Adaptations, takesSchema: boolean): ServerRequest {
  const { changes } = adaptations;
  const { schema, reasoning } = request;
  const isInPrompt = schema && (!takesSchema || changes.has("no schema") || changes.has(schemaChange(request)));
  const messages = changes.has("no state") ? request.messages.map(withoutState) : request.messages;
  const maxTokens = capOf(request, adaptations);
  const efforts: readonly (ReasoningEffort | undefined)[] = reasoning === "none" ? ["none", "low"] : [reasoning];
  return {
    ...request,
    messages: isInPrompt ? withSchemaInPrompt(messages, schema) : messages,
    schema: isInPrompt ? undefined : schema,
    temperature: changes.has("no temperature") ? undefined : request.temperature,
    reasoning: efforts.find((effort) => effort && !changes.has(`no effort ${effort}`)),
    maxTokens,
    thinkingTokens: Math.max(0, request.thinkingTokens - (request.maxTokens - maxTokens)),
    cachePrompt: request.cachePrompt && !changes.has("no cache"),
    changes: changes as ReadonlySet<ProtocolChange>,
  };
}

/**
 * The adaptations that should fix a rejected request, or undefined if none would. Few servers name the bad parameter in
 * a field, so the message is parsed too. Each result adds a change or lowers the output limit, so retrying terminates.
 */
export function adaptTo(refusal: ServerRefusal, sent: ServerRequest, known: Adaptations): Adaptations | undefined {
  if (refusal.isAboutContext) return adaptToContext(refusal.message, sent, known);
  const errorText = `${refusal.param ?? ""} ${refusal.message}`;
  const candidates = refusal.isAboutRequest ? changesFor(errorText, sent) : [];
  if (refusal.status === 403 && /prompt caching/i.test(errorText)) candidates.push("no cache");
  if (/only supported in v1\/responses|not supported in the v1\/chat/.test(errorText)) candidates.push("responses api");
  if (refusal.codes.includes("model_not_found")) candidates.push("bare model name");
  const change = candidates.find((one) => !known.changes.has(one));
  if (change) return { ...known, changes: new Set([...known.changes, change]) };
  if (!refusal.isAboutRequest || !/max(imum)?[_ ]?(completion|output|new)?[_ ]?tokens/i.test(errorText))
    return undefined;
  const limits = [...errorText.matchAll(/\b\d+\b/g)]
    .map(Number)
    .filter((n) => n >= MIN_OUTPUT_LIMIT && n < sent.maxTokens);
  const maxOutput = limits.length > 0 ? Math.max(...limits) : SAFE_OUTPUT_TOKENS;
  return maxOutput < sent.maxTokens ? { ...known, maxOutput } : undefined;
}

function changesFor(errorText: string, sent: ServerRequest): Change[] {
  const { schema, reasoning, temperature, tools } = sent;
  const isAboutFormat = /response_?format|json_?schema|response_?(schema|mime)|output_config\.format|tool_?choice/i;
  const isAboutThisSchema = /invalid schema|too (complex|many|large)|compil|grammar|recursi|properties/i.test(
    errorText,
  );
  const rules: readonly [applies: unknown, pattern: RegExp, change: Change][] = [
    [temperature !== undefined, /temperature/i, "no temperature"],
    [true, /stream_options/, "no stream options"],
    [true, /max_tokens.*max_completion_tokens' instead|^max_tokens \D*$/s, "other cap parameter"],
    [true, /(unrecognized|unknown|extra).*max_completion_tokens/is, "other cap parameter"],
    [true, /missing.*thought_signature/s, "placeholder signatures"],
    [sent.messages.some(hasState), /signature|thinking.{0,30} block/i, "no state"],
    [tools?.length, /tools with reasoning_effort/, "no effort with tools"],
    [sent.changes.has("no effort with tools"), /reasoning_effort/, "responses api"],
    [schema, /json_schema\.strict/, "strict schema"],
    [schema && isAboutThisSchema, /schema|grammar/i, schemaChange(sent)],
    [schema, isAboutFormat, "no schema"],
    [reasoning, /reasoning|thinking|effort/i, `no effort ${reasoning as ReasoningEffort}`],
    [sent.cachePrompt, /cache_control|cachePoint|prompt caching/i, "no cache"],
  ];
  return rules.filter(([applies, pattern]) => applies && pattern.test(errorText)).map(([, , change]) => change);
}

/** Lowers the output limit for servers that reject a request when the prompt plus that limit exceeds the context. */
function adaptToContext(errorText: string, sent: ServerRequest, known: Adaptations): Adaptations | undefined {
  const numberIn = (pattern: RegExp): number => Number(pattern.exec(errorText)?.slice(1).find(Boolean));
  const contextSize = numberIn(/context length is (\d+)|max_model_len=(?:\w+=)?(\d+)|\d+ \+ \d+ > (\d+)/);
  const prompt = numberIn(/(\d+) (?:in the messages|input tokens|of text input)|(\d+) \+ \d+ >/);
  const blamesCap = /max_tokens|completion|output/.test(errorText);
  if (!blamesCap || Number.isNaN(contextSize) || prompt >= contextSize) return undefined;
  const isExact = !Number.isNaN(prompt) && !errorText.includes("at least");
  const guess = Math.min(Math.floor(sent.maxTokens / 2), capOf(sent, { ...known, contextSize }));
  const capForPrompt = isExact ? contextSize - prompt : guess;
  const helps = capForPrompt >= MIN_OUTPUT_TOKENS && capForPrompt < sent.maxTokens;
  return helps ? { ...known, contextSize, capForPrompt } : undefined;
}

function capOf(request: CompletionRequest, { maxOutput, contextSize, capForPrompt }: Adaptations): number {
  const cap = Math.min(request.maxTokens, maxOutput ?? request.maxTokens);
  if (capForPrompt !== undefined || contextSize === undefined) return Math.min(cap, capForPrompt ?? cap);
  // The prompt's size is only an estimate, so add 50% to it, as long as that leaves the answer half of the remaining
  // room.
  const prompt = estimatePromptTokens(request);
  const room = Math.max(contextSize - 1.5 * prompt - 64, (contextSize - prompt) / 2, MIN_OUTPUT_TOKENS);
  return Math.min(cap, Math.floor(room));
}

const schemaChange = ({ schema }: CompletionRequest): Change => `no schema ${canonicalJson(schema ?? null)}`;

const hasState = (message: ChatMessage): boolean => message.role === "assistant" && message.providerState !== undefined;

const withoutState = (message: ChatMessage): ChatMessage =>
  message.role === "assistant" ? { ...message, providerState: undefined } : message;
