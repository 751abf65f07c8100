import { WeirError } from "@weir/core";
import type { ChatAnswer, ChatModel, ChatRequest } from "./chat-model.ts";
import { addUsage, NO_USAGE, remainingLimit, usageOfFailure, usualUsage, withUsage } from "./chat-usage.ts";

/** Tries each model in turn, unless the caller has cancelled or has already been given a part of an answer. */
export function withFallbacks(first: ChatModel, fallbacks: readonly ChatModel[]): ChatModel {
  if (fallbacks.length === 0) return first;
  const chain = [first, ...fallbacks];
  return {
    name: first.name,
    audience: sharedAudience(chain),
    worstCase: (request) => chain.map((model) => model.worstCase(request)).reduce(addUsage),
    usualCase: (request) => chain.map((model) => usualUsage(model, request)).reduce(addUsage),
    // A fallback gets what the models before it have left of the limit.
    leastCase: chain.every(({ leastCase }) => leastCase) ? first.leastCase : undefined,
    async chat(request: ChatRequest): Promise<ChatAnswer> {
      const failures: WeirError[] = [];
      const wasted = () => failures.map(usageOfFailure).reduce(addUsage, NO_USAGE);
      let streamed = false;
      const onText = (chunk: string): void => {
        streamed = request.onText !== undefined;
        request.onText?.(chunk);
      };
      for (const model of chain) {
        try {
          const answer = await model.chat({ ...request, onText, limit: remainingLimit(request.limit, wasted()) });
          return { ...answer, usage: addUsage(wasted(), answer.usage) };
        } catch (error) {
          if (!(error instanceof WeirError)) throw error;
          failures.push(error);
          if (streamed || request.signal?.aborted) throw withUsage(error, wasted());
        }
      }
      const message = `"${first.name}" and its fallbacks all failed. ${failures.map(({ message }) => message).join(" ")}`;
      const retryable = failures.some((failure) => failure.retryable);
      throw withUsage(new WeirError(failures[0]?.code ?? "model_unavailable", message, { retryable }), wasted());
    },
  };
}

/** Any model of a chain may be sent the prompt, so the chain belongs only to the groups that all of them do. */
function sharedAudience(chain: readonly ChatModel[]): string[] {
  const groups = new Set(chain.flatMap(({ audience = [] }) => audience));
  return [...groups].filter((group) =>
    chain.every(({ audience }) => audience?.includes(group) || audience?.includes("*")),
  );
}
