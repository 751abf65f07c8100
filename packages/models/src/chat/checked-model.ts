import { WeirError } from "@weir/core";
import type { ChatAnswer, ChatMessage, ChatModel, ChatRequest, ChatUsage } from "./chat-model.ts";
import { addUsage, NO_USAGE, priced, withUsage } from "./chat-usage.ts";
import { estimatePromptTokens, mostPromptTokens } from "./count-tokens.ts";
import type { Price } from "./model-settings.ts";
import type { Completion, Provider } from "./provider.ts";
import { MAX_PROBLEM_LENGTH, readJsonAnswer } from "./read-json-answer.ts";
import { loadSchemaCompiler } from "./schema-checker.ts";
import { ThinkFilter } from "./think-filter.ts";

export interface ModelFacts {
  readonly name: string;
  readonly provider: string;
  readonly price: Price | undefined;
  readonly contextSize: number | undefined;
  readonly maxTokens: number;
}

const repairPrompt = (problem: string): string =>
  `That answer is not valid: ${problem}. Reply with the corrected JSON alone.`;

/** Makes a provider keep the contract of `ChatModel`: sizes are checked, answers validated, and all use is priced. */
export function checkedModel(provider: Provider, facts: ModelFacts): ChatModel {
  return {
    name: facts.name,
    worstCase: (request) => worstCase(facts, request),
    close: provider.close,
    async chat(request: ChatRequest): Promise<ChatAnswer> {
      let usage = NO_USAGE;
      const served = { provider: facts.provider, inputTokens: 0, outputTokens: 0 };
      const ask = async (messages: readonly ChatMessage[]): Promise<Omit<ChatAnswer, "value">> => {
        const completion = await complete(provider, facts, { ...request, messages });
        usage = addUsage(usage, priced(completion.tokens, facts.price));
        served.inputTokens += completion.tokens.input;
        served.outputTokens += completion.tokens.output;
        if (completion.end !== "stop") throw unfinished(completion, facts.name);
        return { text: completion.text, toolCalls: completion.toolCalls, model: facts.name, usage, served };
      };
      try {
        return await answerAndRepair(ask, request, facts.name);
      } catch (error) {
        throw error instanceof WeirError ? withUsage(error, usage) : error;
      }
    },
  };
}

async function answerAndRepair(
  ask: (messages: readonly ChatMessage[]) => Promise<ChatAnswer>,
  { schema, messages, onText }: ChatRequest,
  name: string,
): Promise<ChatAnswer> {
  const check = schema && (await loadSchemaCompiler())(schema);
  let answer = await ask(messages);
  if (!check || answer.toolCalls.length > 0) return answer;
  let read = readJsonAnswer(answer.text, check);
  if ("problem" in read) {
    const said: ChatMessage = { role: "assistant", content: answer.text };
    answer = await ask([...messages, said, { role: "user", content: repairPrompt(read.problem) }]);
    read = readJsonAnswer(answer.text, check);
  }
  if ("problem" in read) {
    const what = `The answer of "${name}" does not fit its schema, even after a repair: ${read.problem}.`;
    throw new WeirError("invalid_model_output", `${what} Use a simpler schema, or a stronger model.`);
  }
  onText?.(answer.text);
  return { ...answer, value: read.value };
}

async function complete(provider: Provider, facts: ModelFacts, request: ChatRequest): Promise<Completion> {
  if (request.signal?.aborted) throw cancelled(facts.name);
  const promptTokens = estimatePromptTokens(request);
  const room = (facts.contextSize ?? Number.POSITIVE_INFINITY) - promptTokens;
  if (room <= 0) {
    const sizes = `The prompt has about ${promptTokens} tokens, and the context of "${facts.name}" holds ${facts.contextSize}.`;
    throw new WeirError("context_exceeded", `${sizes} Send less, or use a larger model.`);
  }
  const live = new ThinkFilter();
  // An answer with a schema may yet be replaced by its repair, so it is passed on only once it is valid.
  const pass = (text: string): void => (text && !request.schema ? request.onText?.(text) : undefined);
  const completion = await provider.complete({
    ...request,
    maxTokens: Math.min(request.maxTokens ?? facts.maxTokens, room),
    onText: (chunk) => pass(live.push(chunk)),
  });
  pass(live.end());
  const whole = new ThinkFilter();
  return { ...completion, text: whole.push(completion.text) + whole.end() };
}

function worstCase(
  { price, contextSize = Number.POSITIVE_INFINITY, maxTokens }: ModelFacts,
  request: ChatRequest,
): ChatUsage {
  const output = Math.min(request.maxTokens ?? maxTokens, contextSize);
  const input = mostPromptTokens(request);
  const first = priced({ input: Math.min(input, contextSize), output }, price);
  if (!request.schema) return first;
  const repair = mostPromptTokens({
    messages: [{ role: "user", content: repairPrompt(" ".repeat(MAX_PROBLEM_LENGTH)) }],
  });
  return addUsage(first, priced({ input: Math.min(input + output + repair, contextSize), output }, price));
}

function unfinished({ end, fault, tokens, text }: Completion, name: string): WeirError {
  if (end === "cancelled") return cancelled(name);
  if (end === "refused") return new WeirError("model_refused", `The model "${name}" refused to answer. ${text}`.trim());
  if (end === "broken") {
    const why = `its server stopped in mid-answer${fault ? ` (${fault})` : ""}`;
    return new WeirError("model_unavailable", `The answer of "${name}" was cut off: ${why}.`, { retryable: true });
  }
  const mend = "Raise maxTokens or contextSize, or ask for less.";
  return new WeirError("answer_cut_off", `The answer of "${name}" was cut off after ${tokens.output} tokens. ${mend}`);
}

export function cancelled(name: string): WeirError {
  return new WeirError("cancelled", `The call to the model "${name}" was cancelled.`);
}
