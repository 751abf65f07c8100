import { createChatModels } from "@weir/models";
import { describe, expect, it, vi } from "vitest";
import { localServer } from "./support/local-server.ts";

const KEY = "sk-test-0123456789";
const secrets = { resolve: async () => KEY };
const price = { inputPerMillionUsd: 1, outputPerMillionUsd: 2 };
const hello = { messages: [{ role: "user", content: "Hello" }] };
const city = { type: "object", properties: { city: { type: "string" } }, required: ["city"] };

const delta = (fields, finish_reason = null) => ({ choices: [{ delta: fields, finish_reason }] });
const events = (chunks) => chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join("");
const stream = (response, ...chunks) =>
  response.writeHead(200, { "content-type": "text/event-stream" }).end(`${events(chunks)}data: [DONE]\n\n`);
const says = (content) => (response) =>
  stream(response, delta({ content }, "stop"), { usage: { prompt_tokens: 10, completion_tokens: 5 } });
const fails =
  (status, error = {}, headers = {}) =>
  (response) =>
    response
      .writeHead(status, { "content-type": "application/json", ...headers })
      .end(JSON.stringify({ error: { message: "no", ...error } }));

/** A server that gives these answers in turn, and then repeats the last. */
async function chatServer(...answers) {
  const server = await localServer((_request, response) => {
    answers[Math.min(server.requests.length, answers.length) - 1](response);
  });
  return { ...server, bodies: () => server.requests.map(({ body }) => JSON.parse(body)) };
}

const modelAt = ({ url }, settings = {}, others = {}) =>
  createChatModels({ settings: { m: { baseUrl: url, price, ...settings }, ...others }, env: {}, secrets }).get();

describe("a stream of chunks", () => {
  it("that ends in the server's error fails with its words, less the key", async () => {
    const error = { message: `out of memory for ${KEY}` };
    const server = await chatServer((response) => stream(response, delta({ content: "Hi" }), { error }));
    const failure = await modelAt(server, { apiKey: "env:KEY" })
      .chat(hello)
      .catch((thrown) => thrown);
    expect(failure).toMatchObject({ code: "model_unavailable", message: expect.stringContaining("out of memory for") });
    expect(failure.message).not.toContain(KEY);
  });

  it("is read despite missing choices, deltas, content and usage, and without its thinking", async () => {
    const texts = ["<thi", "nk>hm</th", "ink>\n\nHi", " there"].map((content) => delta({ content }));
    const odd = [{}, { choices: [] }, { choices: [{}] }, delta({ content: null })];
    const server = await chatServer((response) => stream(response, ...odd, ...texts));
    const chunks = [];
    const answer = await modelAt(server).chat({ ...hello, onText: (chunk) => chunks.push(chunk) });
    expect([answer.text, chunks]).toEqual(["Hi there", ["Hi", " there"]]);
    expect(answer.usage.costUsd).toBeGreaterThan(0);
  });

  it.each([
    ["no index", {}, {}],
    ["one index for all", { index: 0 }, { index: 0 }],
    ["an index each", { index: 0 }, { index: 1 }],
  ])("gives tool calls that have %s and end in stop", async (_what, first, second) => {
    const parts = [
      { ...first, id: "a", function: { name: "add", arguments: '{"x"' } },
      { ...first, function: { arguments: ":1}" } },
      { ...second, id: "b", function: { name: "neg", arguments: { y: 2 } } },
    ];
    const server = await chatServer((response) =>
      stream(response, ...parts.map((part) => delta({ tool_calls: [part] })), delta({}, "stop")),
    );
    expect((await modelAt(server).chat(hello)).toolCalls).toEqual([
      { id: "a", name: "add", arguments: '{"x":1}' },
      { id: "b", name: "neg", arguments: '{"y":2}' },
    ]);
  });

  it("may be one whole answer, from a server that will not stream", async () => {
    const server = await localServer(() => ({ choices: [{ message: { content: "Hi" }, finish_reason: "stop" }] }));
    expect((await modelAt(server).chat(hello)).text).toBe("Hi");
  });

  it("is named as cut off at the token limit, and when it just stops", async () => {
    const limit = (response) =>
      stream(response, delta({ content: "Once" }, "length"), { usage: { prompt_tokens: 3, completion_tokens: 1 } });
    const model = modelAt(await chatServer(limit, (response) => response.end(events([delta({ content: "Once" })]))));
    await expect(model.chat(hello)).rejects.toMatchObject({
      code: "answer_cut_off",
      details: { tokens: 4, costUsd: 5e-6 },
    });
    await expect(model.chat(hello)).rejects.toMatchObject({
      retryable: true,
      message: expect.stringContaining("cut off"),
    });
  });

  it("is aborted at the server by a cancel", async () => {
    const closed = vi.fn();
    const server = await chatServer((response) =>
      response.on("close", closed).write(events([delta({ content: "a" })])),
    );
    const cancel = new AbortController();
    const answer = modelAt(server).chat({ ...hello, signal: cancel.signal, onText: () => cancel.abort() });
    await expect(answer).rejects.toMatchObject({ code: "cancelled" });
    await vi.waitFor(() => expect(closed).toHaveBeenCalled());
  });

  it("is given up when the server stays silent", async () => {
    const model = modelAt(await chatServer(() => {}), { timeoutMs: 50, retries: 0 });
    await expect(model.chat(hello)).rejects.toThrow("silent for 50 ms");
  });
});

describe("an answer with a schema", () => {
  it("is repaired once, and both requests are charged within the worst case", async () => {
    const server = await chatServer(says('{"city": 1}'), says('Sure:\n```json\n{"city": "Oslo"}\n```'));
    const model = modelAt(server);
    const answer = await model.chat({ ...hello, schema: city });
    expect(answer).toMatchObject({ value: { city: "Oslo" }, usage: { tokens: 30, costUsd: 4e-5 } });
    expect(server.bodies()[1].messages.at(-1).content).toContain("city must be string");
    expect(model.worstCase({ ...hello, schema: city }).tokens).toBeGreaterThan(2 * model.worstCase(hello).tokens);
  });

  it("fails with the field after a second wrong answer", async () => {
    const server = await chatServer(says("{}"));
    await expect(modelAt(server).chat({ ...hello, schema: city })).rejects.toThrow("city is required");
    expect(server.requests).toHaveLength(2);
  });

  it("is asked for in the prompt where the server refuses response_format", async () => {
    const server = await chatServer(fails(400, { param: "response_format" }), says('{"city": "Oslo"}'));
    await modelAt(server).chat({ ...hello, schema: city });
    expect(server.bodies()[1]).not.toHaveProperty("response_format");
    expect(server.bodies()[1].messages[0].content).toContain('"required":["city"]');
  });
});

describe("a server in trouble", () => {
  it("is left alone for as long as Retry-After says", async () => {
    const server = await chatServer(fails(429, {}, { "retry-after": "1" }), says("Hi"));
    const start = Date.now();
    expect((await modelAt(server).chat(hello)).text).toBe("Hi");
    expect(Date.now() - start).toBeGreaterThanOrEqual(990);
  });

  it("hands over to a fallback, and is no longer called once its circuit opens", async () => {
    const [down, up] = [await chatServer(fails(500)), await chatServer(says("Hi"))];
    const model = modelAt(down, { retries: 0, fallbacks: ["spare"] }, { spare: { baseUrl: up.url, price } });
    for (let call = 0; call < 8; call++) expect((await model.chat(hello)).model).toBe("spare");
    expect(down.requests).toHaveLength(5);
  });

  it("does not hand over once a part of its answer has been shown", async () => {
    const [broken, up] = [
      await chatServer((response) => response.end(events([delta({ content: "Half" })]))),
      await chatServer(says("Hi")),
    ];
    const model = modelAt(broken, { fallbacks: ["spare"] }, { spare: { baseUrl: up.url } });
    await expect(model.chat({ ...hello, onText() {} })).rejects.toMatchObject({ retryable: true });
    expect(up.requests).toHaveLength(0);
  });
});

describe("settings", () => {
  it("space requests by the rate limit", async () => {
    const model = modelAt(await chatServer(says("Hi")), { rateLimit: { requestsPerMinute: 300 } });
    const start = Date.now();
    await Promise.all([1, 2, 3, 4].map(() => model.chat(hello)));
    expect(Date.now() - start).toBeGreaterThanOrEqual(590);
  });

  it("cache an answer for its tenant alone, at no cost", async () => {
    const server = await chatServer(says("Hi"));
    const model = modelAt(server, { cache: true });
    await model.chat({ ...hello, tenant: "a" });
    expect(await model.chat({ ...hello, tenant: "a" })).toMatchObject({ text: "Hi", usage: { costUsd: 0 } });
    await model.chat({ ...hello, tenant: "b" });
    expect(server.requests).toHaveLength(2);
  });

  it("refuse a prompt that cannot fit before sending it", async () => {
    const server = await chatServer(says("Hi"));
    const long = { messages: [{ role: "user", content: "word ".repeat(500) }] };
    await expect(modelAt(server, { contextSize: 256 }).chat(long)).rejects.toMatchObject({ code: "context_exceeded" });
    expect(server.requests).toHaveLength(0);
  });

  it("keep the key out of prompts and errors", async () => {
    const server = await chatServer(fails(400, { message: `bad ${KEY}` }));
    const asked = modelAt(server, { apiKey: "env:K" }).chat({
      messages: [{ role: "user", content: `my key is ${KEY}` }],
    });
    await expect(asked).rejects.toThrow("bad [secret]");
    expect(server.requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
    expect(server.bodies()[0].messages[0].content).toBe("my key is [secret]");
  });

  it("send OPENAI_API_KEY to OPENAI_BASE_URL and to no other server", async () => {
    const [usual, other] = [await chatServer(says("Hi")), await chatServer(says("Hi"))];
    const env = { OPENAI_API_KEY: KEY, OPENAI_BASE_URL: usual.url };
    const models = createChatModels({
      settings: { other: { baseUrl: other.url } },
      defaultModel: "gpt-4o-mini",
      env,
      secrets,
    });
    expect((await models.get().chat(hello)).usage.costUsd).toBeCloseTo(4.5e-6, 12);
    await models.get("other").chat(hello);
    expect([usual, other].map(({ requests }) => requests[0].headers.authorization)).toEqual([
      `Bearer ${KEY}`,
      undefined,
    ]);
  });

  it("address an Azure deployment", async () => {
    const server = await chatServer(says("Hi"));
    await modelAt(server, { provider: "azure", model: "prod", apiKey: "env:K" }).chat(hello);
    const [{ target, headers }] = server.requests;
    expect(target).toBe("/openai/deployments/prod/chat/completions?api-version=2024-10-21");
    expect([headers["api-key"], headers.authorization]).toEqual([KEY, undefined]);
  });
});
