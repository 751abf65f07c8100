import { assistantMessage } from "@weir/models";
import { describe, expect, it, vi } from "vitest";
import { billed, PROVIDERS, prose, schemaIn, serve, system, user } from "./providers.ts";
import { KEY, Refused } from "./stand-ins/stand-in.ts";

const hello = { messages: [user("Hello")], temperature: 0 };
const object = (properties) => ({ type: "object", properties, required: Object.keys(properties) });
const city = object({ city: { type: "string", maxLength: 20 } });
const weather = { name: "weather", description: "The weather in a city", parameters: city };
const plan = { name: "plan", description: "Runs steps", parameters: object({ inputs: { type: "object" } }) };
const inTurn =
  (...replies) =>
  () =>
    replies.length > 1 ? replies.shift() : replies[0];
const refusing = (status, message, fields) => () => Promise.reject(new Refused(status, message, fields));

describe.each(PROVIDERS)("$model", (provider) => {
  /** Nothing was sent that the provider refuses. */
  const expectAccepted = ({ refused }) => expect(provider.learns ? [] : refused).toEqual([]);

  it("streams an answer that fits a small cap after the thinking", async () => {
    const { model, server } = await serve(provider, () => "Good morning to you.");
    const chunks = [];
    const answer = await model.chat({ ...hello, maxTokens: 16, onText: (chunk) => chunks.push(chunk) });
    expect([answer.text, chunks]).toEqual(["Good morning to you.", ["Good ", "morning ", "to ", "you."]]);
    expectAccepted(server);
  });

  it("asks for the least effort on a small job, and otherwise for that of the setting", async () => {
    const { model, server } = await serve(provider, () => "Yes.", { reasoning: "high" });
    await model.chat({ ...hello, maxTokens: 50 });
    await model.chat(hello);
    expect(server.asked.map(({ effort }) => effort)).toEqual([provider.least, provider.high]);
    expectAccepted(server);
  });

  it("charges what the provider bills, with thinking and cached input, within the worst case", async () => {
    const { model, server } = await serve(provider, () => "Done.");
    for (const question of ["First?", "Second?"]) {
      const messages = [system(prose(2000)), system(`Asked: ${question}`), user(question)];
      const request = { messages, reasoning: "low" };
      const { usage } = await model.chat(request);
      const bill = server.bills.at(-1);
      expect(bill.thinking).toBe(2000);
      expect(usage.tokens).toBe(bill.input + bill.output);
      expect(usage.costUsd).toBeCloseTo(billed(provider, [bill]), 12);
      expect(usage.costUsd).toBeLessThan(model.worstCase(request).costUsd);
    }
    expect(server.bills.map(({ cacheRead }) => cacheRead > 1000)).toEqual([false, true]);
  });

  it.each([
    ["an object", city, { city: "Oslo" }],
    ["an object with free keys", object({ inputs: { type: "object" } }), { inputs: { any: [1] } }],
    ["a list", { type: "array", items: { type: "integer" } }, [1, 2]],
  ])("gives %s by its schema, with and without thinking and tools", async (_what, schema, value) => {
    const { model, server } = await serve(provider, () => ({ value }));
    for (const how of [{ reasoning: "none" }, { reasoning: "low" }, { tools: [weather] }]) {
      expect((await model.chat({ ...hello, schema, ...how })).value).toEqual(value);
      expect(schemaIn(server.asked.at(-1))).toMatchObject({ type: schema.type });
    }
    expect(server.asked.map(({ tools }) => tools.length)).toEqual([0, 0, 1]);
    expectAccepted(server);
  });

  it("repairs an answer that does not fit, and charges both requests", async () => {
    const { model, server } = await serve(provider, inTurn({ value: { city: 7 } }, { value: { city: "Oslo" } }));
    const { value, usage } = await model.chat({ ...hello, schema: city });
    expect(value).toEqual({ city: "Oslo" });
    expect(usage.costUsd).toBeCloseTo(billed(provider, server.bills), 12);
  });

  it("calls tools in two steps, and gets its state back after a round trip through JSON", async () => {
    const both = [
      { name: "weather", input: { city: "Oslo" } },
      { name: "plan", input: { inputs: { days: 2 } } },
    ];
    const { model, server } = await serve(
      provider,
      inTurn({ text: "Looking. ", calls: both }, { calls: [both[0]] }, "Rain."),
    );
    const messages = [system("Be brief."), user("Weather?")];
    const ask = () => model.chat({ messages, tools: [weather, plan], reasoning: "low", temperature: 0 });
    for (const calls of [both, [both[0]]]) {
      const answer = JSON.parse(JSON.stringify(await ask()));
      expect(answer.toolCalls.map((call) => ({ name: call.name, input: JSON.parse(call.arguments) }))).toEqual(calls);
      const results = answer.toolCalls.map(({ id, name }) => ({
        role: "tool",
        toolCallId: id,
        content: `${name} ran`,
      }));
      messages.push(assistantMessage(answer), ...results);
    }
    expect((await ask()).text).toBe("Rain.");
    const { messages: sent, tools } = server.asked.at(-1);
    expect(sent.map(({ content }) => content.trim())).toEqual([
      "Be brief.",
      "Weather?",
      "Looking.",
      "weather ran",
      "plan ran",
      "",
      "weather ran",
    ]);
    expect(sent.filter(({ isSigned }) => isSigned)).toHaveLength(provider.signs ? 2 : 0);
    expect(tools[1].schema).toEqual(plan.parameters);
    expectAccepted(server);
  });

  it("takes another model's tool calls, a late system message and empty texts, with or without tools", async () => {
    const { model, server } = await serve(provider, () => "Rain.");
    const call = { id: "functions.weather:0", name: "weather", arguments: '{"city":"Oslo"}' };
    const providerState = { model: "another", tokens: 9, data: [] };
    const messages = [
      { role: "assistant", content: "How can I help?" },
      user(""),
      { role: "assistant", content: "", toolCalls: [call], providerState },
      { role: "tool", toolCallId: call.id, content: "wet and cold" },
      system("Answer now."),
    ];
    for (const tools of [[weather], undefined]) {
      expect((await model.chat({ messages, tools, reasoning: "low" })).text).toBe("Rain.");
      expect(JSON.stringify(server.asked.at(-1).messages.slice(-2))).toMatch(/wet and cold.*Answer now/);
    }
  });

  it("names a refusal, a cut-off answer and a broken stream, and charges for them", async () => {
    const replies = inTurn({ refusal: "No." }, prose(6000), { text: "Half of", stall: "break" });
    const { model, server } = await serve(provider, replies);
    const request = { ...hello, maxTokens: 100 };
    for (const code of ["model_refused", "answer_cut_off"]) {
      const error = await model.chat(request).catch((thrown) => thrown);
      expect(error.code).toBe(code);
      expect(error.details.costUsd).toBeCloseTo(billed(provider, server.bills.slice(-1)), 12);
    }
    await expect(model.chat(request)).rejects.toMatchObject({ code: "model_unavailable", retryable: true });
  });

  it("hangs up on a cancel", async () => {
    const { model, server } = await serve(provider, () => ({ text: "Once upon", stall: "hang" }));
    const cancel = new AbortController();
    const answer = model.chat({ ...hello, signal: cancel.signal, onText: () => cancel.abort() });
    await expect(answer).rejects.toMatchObject({ code: "cancelled" });
    await vi.waitFor(() => expect(server.hungUp).toBe(1), 10_000);
  });

  it.each([
    ["rate_limited", true, refusing(429, "Slow down.")],
    ["model_unavailable", true, refusing(529, "Overloaded")],
    ["context_exceeded", false, refusing(400, provider.protocol.tooLong)],
    ["model_rejected", false, refusing(400, "Your credit balance is too low.")],
  ])("fails with %s, in the provider's words", async (code, retryable, reply) => {
    const { model, server } = await serve(provider, reply, { retries: 0 });
    const error = await model.chat(hello).catch((thrown) => thrown);
    expect(error).toMatchObject({ code, retryable, details: { tokens: 0 } });
    expect(error.message).toContain(server.refused.at(-1).slice(0, -1));
    expect(server.asked).toHaveLength(1);
  });

  it("retries after a rate limit", async () => {
    const limited = refusing(429, "Slow down.", { headers: { "retry-after": "0" } });
    const replies = inTurn(limited, () => "Hi");
    const { model } = await serve(provider, () => replies()());
    expect((await model.chat(hello)).text).toBe("Hi");
  });

  it("says that a key is wrong without showing it", async () => {
    const { model } = await serve(provider, () => "Hi", { key: "wrong-key-0123456789" });
    const error = await model.chat(hello).catch((thrown) => thrown);
    expect(error.code).toBe("model_unauthorized");
    expect(error.message).not.toContain("wrong-key");
  });

  it("keeps its key out of the prompt", async () => {
    const { model, server } = await serve(provider, () => "Hi");
    await model.chat({ messages: [user(`My key is ${KEY}`)] });
    expect(server.asked[0].messages[0].content).toBe("My key is [secret]");
  });

  it("keeps within any limit that it accepts, however long the model would write", async () => {
    const { model, server } = await serve(provider, () => prose(9000));
    const request = { messages: [system(prose(1500)), user("Go on.")], maxTokens: 1000, reasoning: "low" };
    const least = (await model.leastCase(request)).costUsd;
    for (const costUsd of [least, least * 1.5, least * 2]) {
      await expect(model.chat({ ...request, limit: { costUsd } })).rejects.toMatchObject({ code: "budget_exceeded" });
      expect(billed(provider, server.bills.slice(-1))).toBeLessThanOrEqual(costUsd);
    }
    await expect(model.chat({ ...request, limit: { costUsd: least / 10 } })).rejects.toThrow("cannot cover");
    expect(server.bills).toHaveLength(3);
  });
});
