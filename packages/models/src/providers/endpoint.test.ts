import { describe, expect, it } from "vitest";
import { priceOf } from "../pricing/price-of.ts";
import { endpointOf } from "./endpoint.ts";
import { claudeVersion } from "./model-families.ts";
import { suggestedModels } from "./provider-table.ts";

const endpoint = (settings, env = {}) =>
  endpointOf("m", typeof settings === "string" ? { model: settings } : settings, { env, secrets: {} });

describe("a model's name", () => {
  it.each([
    ["gpt-5", {}, "openai gpt-5 https://api.openai.com/v1"],
    ["openai/gpt-5", { OPENAI_BASE_URL: "https://api.openai.com/v1" }, "openai gpt-5 https://api.openai.com/v1"],
    ["anthropic/claude-opus-5", {}, "anthropic claude-opus-5 https://api.anthropic.com/v1"],
    ["anthropic/c", { ANTHROPIC_BASE_URL: "https://proxy.invalid/v1/" }, "anthropic c https://proxy.invalid/v1"],
    ["gemini/g", {}, "google g https://generativelanguage.googleapis.com/v1beta"],
    ["bedrock/a/b", { AWS_REGION: "eu-west-1" }, "bedrock a/b https://bedrock-runtime.eu-west-1.amazonaws.com"],
    ["ollama/qwen3", {}, "ollama qwen3 http://127.0.0.1:11434/v1"],
    ["meta-llama/llama-4", {}, "openai meta-llama/llama-4 https://api.openai.com/v1"],
    [{ provider: "vllm", model: "google/gemma-3" }, {}, "vllm google/gemma-3 http://127.0.0.1:8000/v1"],
    [{ baseUrl: "https://router.invalid", model: "anthropic/c" }, {}, "openai anthropic/c https://router.invalid"],
  ])("%j with %j is served at its provider", (settings, env, expected) => {
    const { provider, model, baseUrl } = endpoint(settings, env);
    expect(`${provider} ${model} ${baseUrl}`).toBe(expected);
  });

  it("goes whole to OPENAI_BASE_URL, even where a key of the provider that it seems to name is set", async () => {
    const local = endpoint("google/gemma-3", { OPENAI_BASE_URL: "http://127.0.0.1:1/v1", GEMINI_API_KEY: "key" });
    expect(local).toMatchObject({ provider: "openai", model: "google/gemma-3" });
    expect(await local.readKey()).toBeUndefined();
  });

  it.each([
    ["claude-3-7-sonnet-20250219", 3.7],
    ["claude-sonnet-4-20250514", 4],
    ["us.anthropic.claude-opus-4-1-20250805-v1:0", 4.1],
    ["anthropic/claude-sonnet-4.5", 4.5],
    ["claude-sonnet-5", 5],
  ])("%s is Claude %d", (name, version) => expect(claudeVersion(name)).toBe(version));
});

describe("a key in the environment", () => {
  it("is asked for by its variable, and goes to no other server", async () => {
    await expect(endpoint("anthropic/c").readKey()).rejects.toThrow("Set ANTHROPIC_API_KEY");
    const elsewhere = { provider: "anthropic", model: "c", baseUrl: "https://proxy.invalid/v1" };
    expect(await endpoint(elsewhere, { ANTHROPIC_API_KEY: "key" }).readKey()).toBeUndefined();
  });

  it.each(["OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GEMINI_API_KEY", "AWS_BEARER_TOKEN_BEDROCK"])(
    "suggests a model that uses it and has a price: %s",
    async (variable) => {
      const [{ model }] = suggestedModels({ [variable]: "key" });
      const suggested = endpoint(model, { [variable]: "key" });
      expect(await suggested.readKey()).toBe("key");
      expect(priceOf(suggested, undefined)().costOf({ input: 1, output: 1 })).toBeGreaterThan(0);
    },
  );
});

describe("a price", () => {
  const cost = (settings, tokens, price?) => priceOf(endpoint(settings), price)().costOf?.({ output: 0, ...tokens });
  const loopback = "http://127.0.0.1:1/v1";

  it("rises for a long prompt where the provider's does", () => {
    expect(cost("google/gemini-2.5-pro", { input: 100_000 })).toBeCloseTo(0.125, 9);
    expect(cost("google/gemini-2.5-pro", { input: 300_000 })).toBeCloseTo(0.75, 9);
  });

  it("is the maker's behind a proxy, nothing for open weights on loopback, and unknown on another machine", () => {
    expect(cost({ baseUrl: loopback, model: "anthropic/claude-sonnet-4-5" }, { input: 1000 })).toBeCloseTo(0.003, 9);
    expect(cost({ baseUrl: loopback, model: "gpt-oss-20b" }, { input: 1000 })).toBe(0);
    expect(cost({ baseUrl: "https://models.invalid", model: "gpt-oss-20b" }, { input: 1000 })).toBeUndefined();
    expect(cost("anthropic/claude-unheard-of", { input: 1000 })).toBeUndefined();
  });

  it("is the host's where the list knows the host", () => {
    expect(cost({ baseUrl: "https://api.deepseek.com", model: "deepseek-chat" }, { input: 1000 })).toBeGreaterThan(0);
  });

  it("follows the settings before the list", () => {
    const price = { inputPerMillionUsd: 2, outputPerMillionUsd: 8, cachedInputPerMillionUsd: 1 };
    expect(cost("gpt-5", { input: 10, cacheRead: 4, cacheWrite: 1, output: 1 }, price)).toBeCloseTo(24e-6, 12);
  });
});
