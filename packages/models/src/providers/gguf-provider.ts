import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { messageOf, WeirError } from "@weir/core";
import type { ChatHistoryItem, Llama, LlamaChat } from "node-llama-cpp";
import type { ChatMessage } from "../chat/chat-model.ts";
import type { Completion, CompletionRequest, Provider } from "../chat/provider.ts";
import { jsonGrammar } from "./json-grammar.ts";
import { withPromptedTools } from "./prompted-tools.ts";

const DEFAULT_CONTEXT_SIZE = 8192;
/** Tokens of the context to leave unused, since the library drops the start of a conversation that fills it. */
const SPARE_TOKENS = 4;

export interface GgufOptions {
  readonly name: string;
  readonly path: string;
  readonly contextSize: number | undefined;
  readonly threads: number | undefined;
}

interface Loaded {
  readonly llama: Llama;
  readonly chat: LlamaChat;
}

/**
 * Runs a GGUF file in this process, loading it on first use. Requests run one at a time on one sequence, so a prefix
 * shared with the previous prompt stays cached.
 */
export function ggufProvider(options: GgufOptions): Provider {
  const closing = new AbortController();
  let loaded: Loaded | undefined;
  let turn: Promise<unknown> = Promise.resolve();
  return withPromptedTools({
    complete(request: CompletionRequest): Promise<Completion> {
      const signal = AbortSignal.any([closing.signal, ...(request.signal ? [request.signal] : [])]);
      const completion = turn.then(async (): Promise<Completion> => {
        if (signal.aborted) return { text: "", toolCalls: [], end: "cancelled", tokens: { input: 0, output: 0 } };
        loaded ??= await load(options);
        return generate(loaded, options.name, { ...request, signal });
      });
      turn = completion.catch(() => undefined);
      return completion;
    },
    async close(): Promise<void> {
      closing.abort();
      await turn;
      await loaded?.llama.dispose();
    },
  });
}

async function load({ name, path, contextSize, threads }: GgufOptions): Promise<Loaded> {
  if (!existsSync(path)) throw new WeirError("no_model", `The model file ${path} does not exist. Check its path.`);
  const library = await import("node-llama-cpp").catch((cause: unknown) => {
    const mend = "Install it with: npm install node-llama-cpp@3.21.1";
    throw new WeirError("no_model", `The model "${name}" is a GGUF file, which needs node-llama-cpp. ${mend}`, {
      cause,
    });
  });
  const llama = await library.getLlama({ build: "never", logLevel: library.LlamaLogLevel.disabled });
  try {
    // The library's own default is at least four threads, which on fewer cores spend their time waiting for each other.
    llama.maxThreads = threads ?? Math.min(llama.cpuMathCores, availableParallelism());
    const model = await llama.loadModel({ modelPath: path });
    const context = await model.createContext({
      contextSize: contextSize ?? Math.min(model.trainContextSize, DEFAULT_CONTEXT_SIZE),
      threads: llama.maxThreads,
    });
    return { llama, chat: new library.LlamaChat({ contextSequence: context.getSequence() }) };
  } catch (cause) {
    await llama.dispose();
    const mend = "Check that it is a whole GGUF file of a chat model, and fits in memory.";
    throw new WeirError("no_model", `The model file ${path} did not load: ${messageOf(cause)}. ${mend}`, { cause });
  }
}

async function generate({ llama, chat }: Loaded, name: string, request: CompletionRequest): Promise<Completion> {
  const history: ChatHistoryItem[] = [...request.messages.map(toHistoryItem), { type: "model", response: [] }];
  const prompt = chat.chatWrapper.generateContextState({ chatHistory: history }).contextText;
  const input = prompt.tokenize(chat.model.tokenizer).length;
  const { contextSize } = chat.sequence;
  const room = contextSize - input - SPARE_TOKENS;
  if (room <= 0) {
    const sizes = `The prompt has ${input} tokens, and the context of "${name}" holds ${contextSize}.`;
    throw new WeirError("context_exceeded", `${sizes} Send less, or raise contextSize.`);
  }
  // The model can think only if no grammar constrains its output and its chat template has a thought segment.
  const thinks = !request.schema && chat.chatWrapper.settings.segments?.thought !== undefined;
  const maxTokens = request.maxTokens - (thinks ? 0 : request.thinkingTokens);
  const before = chat.sequence.tokenMeter.usedOutputTokens;
  const tokens = (): Completion["tokens"] => ({ input, output: chat.sequence.tokenMeter.usedOutputTokens - before });
  try {
    const { response, metadata } = await chat.generateResponse(history, {
      grammar: request.schema && (await llama.createGrammar({ grammar: jsonGrammar(request.schema) })),
      maxTokens: Math.min(maxTokens, room),
      budgets: { thoughtTokens: request.reasoning === "none" ? 0 : request.thinkingTokens },
      temperature: request.temperature ?? 0,
      // No repeat penalty, since queries and plans must repeat names exactly.
      repeatPenalty: false,
      contextShift: { size: 1 },
      signal: request.signal,
      onTextChunk: (text) => request.onText?.(text),
    });
    return {
      text: response,
      toolCalls: [],
      end: metadata.stopReason === "maxTokens" ? "length" : "stop",
      tokens: tokens(),
    };
  } catch (cause) {
    if (request.signal?.aborted) return { text: "", toolCalls: [], end: "cancelled", tokens: tokens() };
    throw new WeirError("model_rejected", `The model "${name}" could not answer: ${messageOf(cause)}`, { cause });
  }
}

function toHistoryItem({ role, content }: ChatMessage): ChatHistoryItem {
  if (role === "assistant") return { type: "model", response: [content] };
  return { type: role === "system" ? "system" : "user", text: content };
}
