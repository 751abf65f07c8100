/**
 * vLLM's errors: https://github.com/vllm-project/vllm/issues/20409 and https://github.com/vllm-project/vllm/issues/42474
 * Claude's temperature: https://github.com/expectedparrot/edsl/issues/2458
 */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { assistantMessage, createChatModels } from "@weir/models";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { localServer } from "../adapters/support/local-server.ts";
import { scratchFolder } from "../support/scratch.ts";
import { prose, providerOf, schemaIn, serve, system, user } from "./providers.ts";
import { openai, readChat } from "./stand-ins/openai.ts";
import { KEY, Refused, refuseIf, tokensIn } from "./stand-ins/stand-in.ts";

const hello = { messages: [user("hi")], temperature: 0 };
const city = { type: "object", properties: { city: { type: "string" } }, required: ["city"] };

/** A compatible server with one rule of its own, and a model that Weir does not know by name. */
function compatible(rule, reply = () => ({ value: { city: "Oslo" } }), { thinking = 0, error = openai.error } = {}) {
  const read = (request, body) => {
    const asked = { ...readChat(request, body), thinking };
    rule(body, asked);
    return asked;
  };
  return serve({ ...providerOf("gpt-5"), model: "house-model", protocol: { ...openai, read, error } }, reply);
}

describe("a parameter that a server refuses", () => {
  it.each([
    ["temperature", (body) => refuseIf("temperature" in body, "`temperature` is deprecated for this model.")],
    [
      "a schema that is not strict",
      (body) =>
        refuseIf(!body.response_format.json_schema.strict, "response_format.json_schema.strict: Field required"),
    ],
    ["any schema", (body) => refuseIf(body.response_format, "This response_format type is unavailable now")],
    ["stream_options", (body) => refuseIf(body.stream_options, "Unknown field: stream_options")],
    ["max_tokens", (body) => refuseIf(body.max_tokens, "Unsupported parameter", { param: "max_tokens" })],
    [
      "a cap above a range",
      (body) =>
        refuseIf(body.max_tokens > 8192, "Invalid max_tokens value, the valid range of max_tokens is [1, 8192]"),
    ],
    [
      "a cap above an unnamed limit",
      (body) => refuseIf(body.max_tokens > 5000, "The maximum tokens you requested exceeds the model limit"),
    ],
  ])("is changed once and for all: %s", async (_what, rule) => {
    const { model, server } = await compatible(rule);
    for (const title of ["a", "b", "c"])
      expect((await model.chat({ ...hello, schema: { ...city, title } })).value).toEqual({ city: "Oslo" });
    expect(server.refused).toHaveLength(1);
    expect(server.asked.map((asked) => schemaIn(asked).title)).toEqual(["a", "b", "c"]);
  });

  it("is read from a list of errors, as Gemini sends", async () => {
    const rule = (body) => refuseIf("temperature" in body, "Invalid value for temperature");
    const { model } = await compatible(rule, () => "Hi", {
      error: ({ message }) => [{ error: { code: 400, message } }],
    });
    expect((await model.chat(hello)).text).toBe("Hi");
  });

  it("stays for other schemas where only one schema was at fault", async () => {
    const rule = (_body, { schema }) => refuseIf(schema?.title, "Invalid schema for response_format 'answer'");
    const { model, server } = await compatible(rule);
    for (const schema of [{ ...city, title: "odd" }, city, { ...city, title: "odd" }])
      await model.chat({ ...hello, schema });
    expect(server.asked.map(({ schema }) => schema)).toEqual([undefined, city, undefined]);
    expect(server.refused).toHaveLength(1);
  });

  it("is not blamed for good where leaving it out did not help", async () => {
    const rule = (body) => refuseIf(body.messages[0].content === "bad", "Your text about temperature is not allowed");
    const { model, server } = await compatible(rule);
    await expect(model.chat({ ...hello, messages: [user("bad")] })).rejects.toMatchObject({ code: "model_rejected" });
    await model.chat(hello);
    expect(server.asked[0].body.temperature).toBe(0);
  });

  it("includes the prefix of openai/NAME at a server that knows only NAME", async () => {
    const { model, server } = await serve({ ...providerOf("gpt-5"), model: "openai/gpt-5" }, () => "Hi");
    for (const _ of [1, 2]) expect((await model.chat(hello)).usage.costUsd).toBeGreaterThan(0.02);
    expect(server.refused).toHaveLength(1);
  });

  it("includes thinking that no longer fits its signature, which is then left out of that request alone", async () => {
    const { model, server } = await serve(providerOf("anthropic/claude-sonnet-5-5"), ({ messages }) =>
      messages.length === 1 ? { calls: [{ name: "look", input: {} }] } : "Seen.",
    );
    const tools = [{ name: "look", description: "Looks", parameters: {} }];
    const answer = await model.chat({ ...hello, tools });
    const result = { role: "tool", toolCallId: answer.toolCalls[0].id, content: "a tree" };
    for (const said of [JSON.parse(JSON.stringify(answer).replace("work this", "alter this")), answer])
      await model.chat({ messages: [...hello.messages, assistantMessage(said), result], tools });
    expect(server.asked.slice(1).map(({ messages }) => messages[1].isSigned)).toEqual([false, true]);
  });
});

describe.each([
  (cap, input) =>
    `This model's maximum context length is 4096 tokens. However, you requested ${cap + input} tokens (${input} in the messages, ${cap} in the completion).`,
  (cap) =>
    `This model's maximum context length is 4096 tokens. However, you requested ${cap} output tokens and your prompt contains at least ${Math.max(1, 4097 - cap)} input tokens.`,
])("vLLM with a context of 4,096 tokens, wording %#", (wording) => {
  const rule = ({ max_tokens: cap, messages }) => {
    const input = tokensIn(messages[0].content) + 8;
    if (cap + input > 4096) throw new Refused(400, wording(cap, input));
  };
  const small = () =>
    compatible(rule, () => "Hi", { error: ({ message }) => ({ object: "error", message, code: 400 }) });

  it("answers under the default cap, and is refused only once", async () => {
    const { model, server } = await small();
    for (const content of ["hi", "hi again", prose(1000)])
      expect((await model.chat({ messages: [user(content)] })).text).toBe("Hi");
    expect(server.refused).toHaveLength(1);
  });

  it("answers a prompt that nearly fills it, and names one that does not fit", async () => {
    const { model } = await small();
    expect((await model.chat({ messages: [user(prose(3700))] })).text).toBe("Hi");
    await expect(model.chat({ messages: [user(prose(5000))] })).rejects.toMatchObject({ code: "context_exceeded" });
  });
});

describe("a model that Weir does not know", () => {
  it("has room to think, and is asked for an effort once it has been seen to", async () => {
    const { model, server } = await compatible(
      () => {},
      () => "Yes.",
      { thinking: 2000 },
    );
    for (const _ of [1, 2]) expect((await model.chat({ ...hello, maxTokens: 16 })).text).toBe("Yes.");
    expect(server.asked.map(({ effort }) => effort)).toEqual([undefined, "none"]);
  });

  it("cannot spend that room on its answer", async () => {
    const { model } = await compatible(
      () => {},
      () => prose(2000),
    );
    const chunks = [];
    const answer = model.chat({ ...hello, maxTokens: 20, onText: (chunk) => chunks.push(chunk) });
    await expect(answer).rejects.toMatchObject({ code: "answer_cut_off" });
    expect(tokensIn(chunks.join(""))).toBeLessThan(40);
  });

  it("gets one system message, and no two of the user's in a row", async () => {
    const { model, server } = await compatible(() => {});
    await model.chat({ messages: [system("A"), system("B"), user("C"), system("D")] });
    expect(server.asked[0].body.messages).toEqual([system("A\n\nB"), user("C\n\nD")]);
  });

  it("is shown a schema that describes its fields, which a grammar alone would hide", async () => {
    const { model, server } = await compatible(() => {});
    for (const schema of [city, { ...city, description: "Where it rains" }]) await model.chat({ ...hello, schema });
    expect(server.asked.map(({ messages }) => messages[0].content.includes("JSON"))).toEqual([false, true]);
    expect(server.asked[1].messages[0].content).toContain("Where it rains");
  });

  it("keeps the digits of a long id in its answer", async () => {
    const { model } = await compatible(
      () => {},
      () => '{"id": 7615917337495251231, "share": 0.33333333333333333333}',
    );
    const { value } = await model.chat({ ...hello, schema: { type: "object" } });
    expect(value).toEqual({ id: "7615917337495251231", share: 1 / 3 });
  });
});

// What /api/ps gives: https://www.w3cschool.cn/ollamadocs/ollamadocs-api-ps.html
it("refuses a prompt that Ollama would cut without a word", async () => {
  const models = [];
  const server = await localServer(({ url }) => {
    if (url.pathname === "/api/generate") models.push({ name: "qwen3:latest", context_length: 4096 });
    return url.pathname === "/api/ps"
      ? { models }
      : { choices: [{ message: { content: "Hi" }, finish_reason: "stop" }] };
  });
  const settings = { m: { provider: "ollama", model: "qwen3", baseUrl: `${server.url}/v1` } };
  const model = createChatModels({ settings, env: {}, secrets: {} }).get();
  await expect(model.chat({ messages: [user(prose(5000))] })).rejects.toThrow("4096 tokens");
  expect((await model.chat({ messages: [user(prose(1000))] })).text).toBe("Hi");
  const chats = server.requests.filter(({ url }) => url.pathname === "/v1/chat/completions");
  expect(chats.map(({ body }) => JSON.parse(body).max_tokens < 3000)).toEqual([true]);
});

it("signs for Bedrock with an AWS profile, and says what to set where there are no credentials", async () => {
  const file = join(scratchFolder(), "credentials");
  writeFileSync(file, `[work]\naws_access_key_id = AKID\naws_secret_access_key = ${KEY}\n`);
  for (const name of Object.keys(process.env).filter((name) => name.startsWith("AWS_"))) vi.stubEnv(name, undefined);
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv("AWS_EC2_METADATA_DISABLED", "true");
  for (const name of ["AWS_SHARED_CREDENTIALS_FILE", "AWS_CONFIG_FILE"]) vi.stubEnv(name, file);
  const { model } = await serve(providerOf("bedrock/global.anthropic.claude-sonnet-5-5"), () => "Hi", { key: "" });
  await expect(model.chat(hello)).rejects.toMatchObject({
    code: "no_model",
    message: expect.stringContaining("AWS_PROFILE"),
  });
  vi.stubEnv("AWS_PROFILE", "work");
  expect((await model.chat(hello)).text).toBe("Hi");
});
