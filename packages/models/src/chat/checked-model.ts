import { WeirError } from "@weir/core";
import type { ChatAnswer, ChatMessage, ChatModel, ChatRequest } from "./chat-model.ts";
import { addUsage, NO_USAGE, priced, remainingLimit, withUsage } from "./chat-usage.ts";
import type { Completion, Provider } from "./provider.ts";
import { readJsonAnswer, repairPrompt } from "./read-json-answer.ts";
import { type ModelFacts, RequestSizer, type SizedRequest } from "./request-sizer.ts";
import { loadSchemaCompiler } from "./schema-checker.ts";
import { ThinkFilter } from "./think-filter.ts";

/** Twice the usual length of a token. An answer of more characters than this for each allowed token is past its cap. */
const MAX_CHARACTERS_PER_TOKEN = 8;

/** Makes a provider keep the contract of `ChatModel`: sizes are checked, answers validated, and all use is priced. */
export function checkedModel(provider: Provider, facts: ModelFacts): ChatModel {
  const { name } = facts;
  const sizer = new RequestSizer(provider, facts);
  return {
    name,
    worstCase: (request) => sizer.worstCase(request),
    usualCase: (request) => sizer.worstCase(request, "without thinking"),
    leastCase: (request) => sizer.leastCase(request),
    close: provider.close,
    async chat(request: ChatRequest): Promise<ChatAnswer> {
      let usage = NO_USAGE;
      const served = { provider: facts.provider, inputTokens: 0, outputTokens: 0 };
      const ask = async (messages: readonly ChatMessage[]): Promise<Omit<ChatAnswer, "value">> => {
        if (request.signal?.aborted) throw cancelled(name);
        const sized = await sizer.fit({ ...request, messages, limit: remainingLimit(request.limit, usage) });
        const completion = await complete(provider, sized);
        sizer.learn(sized.request, completion);
        const { text, toolCalls, providerState, tokens } = completion;
        usage = addUsage(usage, priced(tokens, facts.listing().costOf));
        served.inputTokens += tokens.input;
        served.outputTokens += tokens.output;
        if (completion.end !== "stop") throw unfinished(completion, sized, name);
        return { text, toolCalls, ...(providerState !== undefined && { providerState }), model: name, usage, served };
      };
      try {
        return await answerAndRepair(ask, request, name);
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

/** Makes one call, and drops the `<think>` block that may open its text. */
async function complete(provider: Provider, { request, size }: SizedRequest): Promise<Completion> {
  const live = new ThinkFilter();
  // A model that turns out not to think could use the thinking allowance for its answer, so that is cut off.
  const overrun = new AbortController();
  let left = size.thinks === "maybe" ? size.answerTokens * MAX_CHARACTERS_PER_TOKEN : Number.POSITIVE_INFINITY;
  const pass = (text: string): void => {
    left -= text.length;
    if (left < 0) overrun.abort();
    // An answer with a schema may yet be replaced by its repair, so it is passed on only once it is valid.
    else if (text && !request.schema) request.onText?.(text);
  };
  const completion = await provider.complete({
    ...request,
    signal: AbortSignal.any([overrun.signal, ...(request.signal ? [request.signal] : [])]),
    onText: (chunk) => pass(live.push(chunk)),
  });
  pass(live.end());
  const whole = new ThinkFilter();
  const end = overrun.signal.aborted ? "length" : completion.end;
  return { ...completion, end, text: whole.push(completion.text) + whole.end() };
}

function unfinished({ end, fault, tokens, text }: Completion, sized: SizedRequest, name: string): WeirError {
  if (end === "cancelled") return cancelled(name);
  if (end === "refused") return new WeirError("model_refused", `The model "${name}" refused to answer. ${text}`.trim());
  if (end === "broken") {
    const why = `its server stopped in mid-answer${fault ? ` (${fault})` : ""}`;
    return new WeirError("model_unavailable", `The answer of "${name}" was cut off: ${why}.`, { retryable: true });
  }
  const what = `The answer of "${name}" was cut off after ${tokens.output} tokens`;
  if (sized.isCutByBudget && tokens.output >= sized.request.maxTokens)
    return new WeirError("budget_exceeded", `${what}, which is all that the budget covers. Raise the limit to go on.`);
  const mend = `Raise maxTokens or contextSize, ${sized.size.thinks === "yes" ? "lower reasoning, " : ""}or ask for less.`;
  return new WeirError("answer_cut_off", `${what}. ${mend}`);
}

export function cancelled(name: string): WeirError {
  return new WeirError("cancelled", `The call to the model "${name}" was cancelled.`);
}
