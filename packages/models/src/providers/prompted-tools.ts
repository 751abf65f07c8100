import { isJsonObject, type Json, type JsonObject } from "@weir/core";
import { nestSchema } from "../chat/nest-schema.ts";
import type { Completion, CompletionRequest, Provider } from "../chat/provider.ts";
import { asPlainMessage, withDescribedSchema, withRunsJoined, withSystemFirst } from "./prepare-messages.ts";

/**
 * Emulates tool calls for a provider that supports only schemas: the prompt lists the tools, and the answer picks one.
 */
export function withPromptedTools(provider: Provider): Provider {
  return {
    ...provider,
    async complete(request: CompletionRequest): Promise<Completion> {
      const messages = withSystemFirst(withDescribedSchema(request)).map(asPlainMessage);
      if (!request.tools?.length) return provider.complete({ ...request, messages: withRunsJoined(messages) });
      const content = [
        'To use a tool, reply {"tool": NAME, "arguments": {...}}. When you can answer, reply {"answer": ...}. The tools:',
        ...request.tools.map((tool) => JSON.stringify(tool)),
      ].join("\n");
      const completion = await provider.complete({
        ...request,
        messages: withRunsJoined([{ role: "system", content }, ...messages]),
        schema: choiceSchema(request),
        onText: undefined,
      });
      if (completion.end !== "stop") return completion;
      const { tool, arguments: written, answer } = JSON.parse(completion.text) as JsonObject;
      if (typeof tool === "string") {
        const call = { id: `call_${messages.length}`, name: tool, arguments: JSON.stringify(written) };
        return { ...completion, text: "", toolCalls: [call] };
      }
      const text = request.schema || isJsonObject(answer) ? JSON.stringify(answer) : String(answer);
      request.onText?.(text);
      return { ...completion, text };
    },
  };
}

function choiceSchema({ tools = [], schema = { type: "string" } }: CompletionRequest): JsonObject {
  const object = (properties: Record<string, Json>): JsonObject => ({ properties, required: Object.keys(properties) });
  const calls = tools.map(({ name, parameters }, at) =>
    object({ tool: { const: name }, arguments: nestSchema(parameters, `#/anyOf/${at}/properties/arguments`) }),
  );
  return { anyOf: [...calls, object({ answer: nestSchema(schema, `#/anyOf/${calls.length}/properties/answer`) })] };
}
