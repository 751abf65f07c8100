import { z } from "zod";
import type { ToolCall } from "./chat-model.ts";
import { estimateTokens } from "./count-tokens.ts";
import type { Completion } from "./provider.ts";

const ToolCallPartSchema = z.object({
  index: z.number().nullish(),
  id: z.string().nullish(),
  function: z.object({ name: z.string().nullish(), arguments: z.unknown().optional() }).nullish(),
});
type ToolCallPart = z.infer<typeof ToolCallPartSchema>;

const DeltaSchema = z.object({
  content: z.string().nullish(),
  refusal: z.string().nullish(),
  reasoning_content: z.string().nullish(),
  tool_calls: z.array(ToolCallPartSchema).nullish(),
});

/** A chunk of a stream, or a whole answer. Servers leave out any of these. */
const ChunkSchema = z.object({
  choices: z
    .array(
      z.object({ delta: DeltaSchema.nullish(), message: DeltaSchema.nullish(), finish_reason: z.string().nullish() }),
    )
    .nullish(),
  usage: z.object({ prompt_tokens: z.int().nullish(), completion_tokens: z.int().nullish() }).nullish(),
  error: z.unknown().optional(),
});

interface OpenToolCall {
  readonly index: number | undefined;
  id: string;
  name: string;
  arguments: string;
}

/** Puts together the chunks of OpenAI's chat protocol, as its many servers really send them. */
export class CompletionBuilder {
  #text = "";
  #reasoningTokens = 0;
  #end: Completion["end"] | undefined;
  #usage: z.infer<typeof ChunkSchema>["usage"];
  readonly #calls: OpenToolCall[] = [];

  /** Gives the text that the chunk adds. Throws on a chunk that reports an error, or is of another protocol. */
  add(data: unknown): string {
    const { choices, usage, error } = ChunkSchema.parse(data);
    if (error) throw new Error(JSON.stringify(error));
    this.#usage = usage ?? this.#usage;
    const [choice] = choices ?? [];
    const delta = choice?.delta ?? choice?.message;
    for (const part of delta?.tool_calls ?? []) this.#addToolCall(part);
    if (delta?.refusal || choice?.finish_reason === "content_filter") this.#end = "refused";
    if (choice?.finish_reason) this.#end ??= choice.finish_reason === "length" ? "length" : "stop";
    this.#reasoningTokens += estimateTokens(delta?.reasoning_content ?? "");
    this.#text += delta?.content ?? delta?.refusal ?? "";
    return delta?.content ?? "";
  }

  get begun(): boolean {
    return this.#text !== "" || this.#calls.length > 0 || this.#reasoningTokens > 0 || this.#end !== undefined;
  }

  /** `otherwise` is how it ended if the server did not say, and `promptTokens` is the count if it gave none. */
  build(otherwise: Completion["end"], promptTokens: number): Completion {
    const toolCalls = this.#calls.map(
      (call, at): ToolCall => ({ id: call.id || `call_${at}`, name: call.name, arguments: call.arguments || "{}" }),
    );
    const written = this.#text + toolCalls.map((call) => call.name + call.arguments).join("");
    const tokens = {
      input: this.#usage?.prompt_tokens ?? promptTokens,
      output: this.#usage?.completion_tokens ?? estimateTokens(written) + this.#reasoningTokens,
    };
    return { text: this.#text, toolCalls, end: this.#end ?? otherwise, tokens };
  }

  #addToolCall(part: ToolCallPart): void {
    let call = this.#continuedBy(part);
    if (!call) {
      call = { index: part.index ?? undefined, id: "", name: "", arguments: "" };
      this.#calls.push(call);
    }
    const written = part.function?.arguments ?? "";
    call.id ||= part.id ?? "";
    call.name ||= part.function?.name ?? "";
    call.arguments += typeof written === "string" ? written : JSON.stringify(written);
  }

  /** An id tells calls apart best: some servers give no index, and some give every call the index 0. */
  #continuedBy({ id, index, function: called }: ToolCallPart): OpenToolCall | undefined {
    if (id) return this.#calls.find((call) => call.id === id && call.index === (index ?? call.index));
    if (typeof index === "number") return this.#calls.findLast((call) => call.index === index);
    return called?.name ? undefined : this.#calls.at(-1);
  }
}
