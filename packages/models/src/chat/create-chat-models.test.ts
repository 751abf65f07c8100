import { expect, it } from "vitest";
import { createChatModels } from "./create-chat-models.ts";
import { scriptedModel } from "./scripted-model.ts";

const create = (options) =>
  createChatModels({ settings: {}, env: {}, secrets: { resolve: async () => "" }, ...options });
const hello = { messages: [{ role: "user", content: "Hello" }] };

it("puts given models first, then the default, then the rest", () => {
  const settings = { a: "one.gguf", b: "two.gguf" };
  expect(create({ settings, defaultModel: "b", given: [scriptedModel({ replies: [] })] }).names).toEqual([
    "scripted",
    "b",
    "a",
  ]);
  expect(create({ settings, defaultModel: "/models/c.gguf" }).names).toEqual(["c.gguf", "a", "b"]);
});

it("says how to add a model, and which name was meant", () => {
  expect(() => create({}).get()).toThrow("Set WEIR_MODEL");
  expect(() => create({ settings: { a: { fallbacks: ["locl"] }, local: "m.gguf" } })).toThrow('Did you mean "local"?');
});

it.each([{ apiKey: "sk-live-12345" }, { baseUrl: "http://me:sk-live-12345@127.0.0.1" }])(
  "refuses the secret in %j without quoting it",
  (a) => {
    expect(() => create({ settings: { a } })).toThrow(/^(?!.*sk-live).*env:NAME/);
  },
);

it("knows no price for an unlisted model on another machine", () => {
  const models = create({ settings: { far: { baseUrl: "https://models.invalid/v1" }, near: { provider: "ollama" } } });
  expect(models.names.map((name) => models.get(name).worstCase(hello).costUsd)).toEqual([undefined, 0]);
});

it("names a model file that is missing, or is no model", async () => {
  await expect(create({ defaultModel: "nowhere.gguf" }).get().chat(hello)).rejects.toThrow(
    "nowhere.gguf does not exist",
  );
  const settings = { bad: { provider: "gguf", model: import.meta.filename } };
  await expect(create({ settings }).get().chat(hello)).rejects.toThrow("whole GGUF file");
});
