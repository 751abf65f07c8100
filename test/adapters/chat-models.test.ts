import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { createChatModels } from "@weir/models";
import { afterAll, describe, expect, it } from "vitest";
import { testServer } from "../support/servers.ts";
import { skipBecause } from "../support/skip.ts";

const ggufPath = process.env.WEIR_TEST_GGUF ?? join(homedir(), ".cache/weir-test-models/smollm2-135M.gguf");
const gguf = existsSync(ggufPath) ? ggufPath : skipBecause("Set WEIR_TEST_GGUF to a small chat model's .gguf file.");
const llamaUrl = await testServer("llama");

const ask = (content) => ({ messages: [{ role: "user", content }], temperature: 0 });

describe.for([
  ["llama.cpp's server", llamaUrl && { provider: "llama.cpp", baseUrl: llamaUrl }],
  ["a GGUF file in process", gguf && { model: gguf, threads: 1, contextSize: 1024 }],
])("%s", ([kind, settings]) => {
  if (!settings) return it.skip("is not here");
  const models = createChatModels({ settings: { small: settings }, env: {}, secrets: { resolve: async () => "" } });
  const model = models.get();
  afterAll(() => models.close());

  it("streams an answer, and uses no more than its worst case", async () => {
    const chunks = [];
    const request = { ...ask("What is the capital of France? Answer in one sentence."), maxTokens: 100 };
    const { text, usage } = await model.chat({ ...request, onText: (chunk) => chunks.push(chunk) });
    expect(text).toContain("Paris");
    expect(chunks.length).toBeGreaterThan(1);
    expect(chunks.join("")).toBe(text);
    expect(usage.costUsd).toBe(0);
    expect(usage.tokens).toBeGreaterThan(15);
    expect(usage.tokens).toBeLessThan(model.worstCase(request).tokens);
  });

  it("keeps to a schema with references, choices and optional fields", async () => {
    const schema = {
      type: "object",
      properties: {
        size: { anyOf: [{ type: "boolean" }, { type: "null" }] },
        tags: { type: "array", items: { $ref: "#/$defs/tag" }, minItems: 2, maxItems: 2 },
      },
      required: ["tags"],
      additionalProperties: false,
      $defs: { tag: { enum: ['é"x', "b"] } },
    };
    const { value } = await model.chat({ ...ask("Describe Paris in JSON."), schema, maxTokens: 100 });
    expect(value.tags).toEqual([expect.stringMatching(/^(é"x|b)$/), expect.stringMatching(/^(é"x|b)$/)]);
  });

  it("names a cut-off answer, and a prompt that does not fit", async () => {
    await expect(model.chat({ ...ask("Tell a long story."), maxTokens: 3 })).rejects.toMatchObject({
      code: "answer_cut_off",
    });
    const long = ask("1 2 3 4 ".repeat(kind.includes("server") ? 5000 : 300));
    await expect(model.chat(long)).rejects.toMatchObject({ code: "context_exceeded" });
  });

  it("stops on cancel, and answers the next request", async () => {
    const cancel = new AbortController();
    const story = model.chat({ ...ask("Tell a long story."), signal: cancel.signal, onText: () => cancel.abort() });
    await expect(story).rejects.toMatchObject({ code: "cancelled" });
    expect((await model.chat({ ...ask("Is ice cold?"), schema: { type: "boolean" } })).value).toBeTypeOf("boolean");
  });

  it("takes tools and their results", async () => {
    const parameters = { type: "object", properties: { city: { enum: ["Oslo"] } }, required: ["city"] };
    const call = { id: "1", name: "weather", arguments: '{"city":"Oslo"}' };
    const messages = [
      { role: "user", content: "Does it rain in Oslo? Answer yes or no." },
      { role: "assistant", content: "", toolCalls: [call] },
      { role: "tool", toolCallId: "1", content: "It rains." },
    ];
    const tools = [{ name: "weather", description: "The weather in a city", parameters }];
    const { text, toolCalls } = await model.chat({ messages, tools, temperature: 0, maxTokens: 300 });
    // So small a model may answer or ask again, and either must be well formed.
    if (toolCalls.length > 0) expect(JSON.parse(toolCalls[0].arguments)).toEqual({ city: "Oslo" });
    else expect(text).toMatch(/\w/);
  });
});
