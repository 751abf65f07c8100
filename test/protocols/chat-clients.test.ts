import { once } from "node:events";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateText, streamText } from "ai";
import OpenAI from "openai";
import { describe, expect, test } from "vitest";
import { defineAgent, z } from "weir";
import { gate } from "../spine/harness.ts";
import { openBikeShop } from "./bike-shop.ts";
import { openProtocols } from "./harness.ts";

const user = (content) => ({ role: "user" as const, content });

async function open(settings = {}) {
  const shop = await openBikeShop(settings);
  const options = { baseURL: `${shop.url}/v1`, apiKey: shop.key, fetch: shop.balanced };
  const client = new OpenAI(options);
  const complete = (messages, model = "weir") => client.chat.completions.create({ model, messages });
  /** Gives the conversation with the reply at its end. */
  const say = async (history, content) => {
    const messages = [...history, user(content)];
    return [...messages, (await complete(messages)).choices[0].message];
  };
  return { ...shop, options, client, complete, say };
}

/** Each keeps its own history, as its documentation shows, and gives the text of the next reply. */
const CLIENTS = {
  "openai, chat completions":
    ({ client }, messages) =>
    async (text) => {
      messages.push(user(text));
      const message = await client.chat.completions.stream({ model: "weir", messages }).finalMessage();
      messages.push(message);
      return message.content;
    },
  "openai, responses by id":
    ({ client }, ids) =>
    async (input) => {
      const response = await client.responses.create({ model: "weir", input, previous_response_id: ids.at(-1) });
      ids.push(response.id);
      return response.output_text;
    },
  "openai, streamed responses sent again":
    ({ client }, input) =>
    async (text) => {
      input.push(user(text));
      const { output } = await client.responses.stream({ model: "weir", input }).finalResponse();
      input.push(...output);
      return output[0].content[0].text;
    },
  "ai, the OpenAI provider":
    ({ options }, messages) =>
    async (text) => {
      messages.push(user(text));
      const result = await generateText({ model: createOpenAI(options)("weir"), messages });
      messages.push(...result.response.messages);
      return result.text;
    },
  "ai, the OpenAI provider, streamed":
    ({ options }, messages) =>
    async (text) => {
      messages.push(user(text));
      const result = streamText({ model: createOpenAI(options)("weir"), messages });
      messages.push(...(await result.response).messages);
      return result.text;
    },
  "ai, the compatible provider":
    ({ options }, messages) =>
    async (text) => {
      messages.push(user(text));
      const result = streamText({ model: createOpenAICompatible({ name: "weir", ...options })("weir"), messages });
      messages.push(...(await result.response).messages);
      return result.text;
    },
};

test.each(Object.entries(CLIENTS))("%s holds four turns with a confirmation", async (_, clientOf) => {
  const shop = await open();
  const say = clientOf(shop, []);
  expect(await say("Hello")).toBe("Welcome to the shop.");
  expect(await say("Price bike 7")).toMatch(/^Here it is\.\n\n\|.*\| 14 \| 50 \|$/s);
  expect(await say("Reserve bike 7")).toContain("- Bike: 7");
  expect(shop.reserved).toEqual([]);
  expect(await say("Yes, please")).toBe("It is reserved.");
  expect(shop.reserved).toEqual([7]);
  expect(await shop.operator.sessions.list()).toHaveLength(1);
});

describe("a resent conversation", () => {
  test("is never shared by two people who typed the same words under one key", async () => {
    const { complete, say, reserved } = await open();
    const [first, second] = await Promise.all([say([], "Reserve bike 3"), say([], "Reserve bike 3")]);
    const [no, yes] = [await complete([...first, user("no")]), await complete([...second, user("yes")])];
    expect(no.weir.session).not.toBe(yes.weir.session);
    expect([yes.choices[0].message.content, reserved]).toEqual(["It is reserved.", [3]]);
  });

  test("goes on in a session of its own, unmarked, when another has the same words", async () => {
    const { complete, say } = await open();
    const system = (content) => [{ role: "system", content }];
    const openings = [system("You talk to Ann"), system("You talk to Bo"), system("You talk to Bo")];
    const replies = [];
    for (const opening of openings) replies.push(await complete([...opening, user("Hello")]));
    expect(replies.map(({ choices }) => choices[0].message.content)).toEqual(Array(3).fill("Welcome to the shop."));
    const next = [];
    for (const opening of openings)
      next.push((await complete([...opening, user("Hello"), replies[0].choices[0].message, user("Hi")])).weir.session);
    const [ann, bo, otherBo] = replies.map(({ weir }) => weir.session);
    expect(next).toEqual([ann, otherBo, bo]);

    const asked = [await say([], "Reserve bike 3"), await say([], "Reserve bike 3")].map((all) => all.at(-1).content);
    expect(asked[1].replace(asked[0], "")).toMatch(/^\n\n\(Reference \w{6}\)$/);
  });

  test("repeats no write when its yes is regenerated, edited, or sent twice at once", async () => {
    const { say, reserved } = await open();
    const asked = await say([], "Reserve bike 3");
    await say(asked, "yes");
    for (const again of ["yes", "ok, do it"])
      expect((await say(asked, again)).at(-1).content).toContain("It is reserved.");
    const next = await say(await say(asked, "yes"), "Reserve bike 4");
    await Promise.allSettled([say(next, "yes"), say(next, "yes")]);
    expect(reserved.filter((bike) => bike === 3)).toEqual([3]);
    expect(reserved.filter((bike) => bike === 4).length).toBeLessThanOrEqual(1);
  });

  test("branches at an edit, with what came before it and nothing after", async () => {
    const { say, model, reserved } = await open();
    const before = await say([], "Price bike 7");
    await say(await say(before, "Reserve bike 8"), "no");
    await say(await say(before, "Reserve bike 9"), "yes");
    const prompt = JSON.stringify(model.requests.at(-1).messages);
    expect([prompt.includes("Price bike 7"), prompt.includes("bike 8"), reserved]).toEqual([true, false, [9]]);
  });

  test("repeats no write that needs no confirmation", async () => {
    const policy = { rules: [{ name: "free", agent: "reserve-bike", decision: "allow", waives: "confirm-write" }] };
    const { say, reserved } = await open({ policy });
    await say([], "Hello");
    const greeted = await say([], "Hello");
    for (let times = 0; times < 3; times++) await say(greeted, "Reserve bike 5");
    expect(reserved).toEqual([5]);
  });

  test("can answer a confirmation with only its last messages, and moves on from one", async () => {
    const { say, reserved } = await open();
    const movedOn = await say(await say([], "Reserve bike 1"), "Price bike 2");
    const asked = await say(await say(movedOn, "yes"), "Reserve bike 2");
    await say(asked.slice(-2), "yes");
    expect(reserved).toEqual([2]);
  });

  test("that Weir has not seen is taken as history, with its system message and despite an image", async () => {
    const { complete, model } = await open();
    const photo = user([
      { type: "text", text: "My old tandem" },
      { type: "image_url", image_url: { url: "data:," } },
    ]);
    const messages = [
      { role: "system", content: "Be brief" },
      photo,
      { role: "assistant", content: "Nice." },
      user("Hello"),
    ];
    const promptFor = async (name) =>
      (await complete(messages, name)) && JSON.stringify(model.requests.at(-1).messages);
    expect(await promptFor("weir")).toMatch(/^(?=.*Be brief)(?=.*My old tandem)/);
    expect(await promptFor("concierge")).toMatch(/^(?!.*Be brief)(?=.*My old tandem)/);
  });
});

describe("a writing agent that is called by name", () => {
  const request = { model: "reserve-bike", messages: [user("3")] };
  /** The first response is lost on its way back. */
  function lossy({ balanced }) {
    let calls = 0;
    return async (...given) => {
      const response = await balanced(...given);
      if (calls++ > 0) return response;
      throw new TypeError("fetch failed");
    };
  }

  test("does not act again when OpenAI's client retries, and does for each call that is meant", async () => {
    const shop = await open();
    const client = new OpenAI({ ...shop.options, fetch: lossy(shop) });
    await expect(client.chat.completions.create(request)).rejects.toMatchObject({ status: 422, code: "repeated_call" });
    expect(shop.reserved).toEqual([3]);
    await Promise.all([client.chat.completions.create(request), client.chat.completions.create(request)]);
    expect(shop.reserved).toEqual([3, 3, 3]);
  });

  test("gives a retry the first result, under an Idempotency-Key", async () => {
    const shop = await open();
    const client = new OpenAI({ ...shop.options, fetch: lossy(shop) });
    for (const key of ["first", "second"]) {
      const { weir } = await client.chat.completions.create(request, { headers: { "Idempotency-Key": key } });
      expect(weir.outputs).toEqual({ reserved: true });
    }
    expect(shop.reserved).toEqual([3, 3]);
  });

  test("does not act again for any client whose connection broke while it ran", async () => {
    const [started, body] = [gate(), JSON.stringify({ model: "shipper", messages: [user("a crate")] })];
    let shipped = 0;
    const shipper = defineAgent({
      name: "shipper",
      effect: "once",
      inputs: { what: z.string() },
      async process(_inputs, { signal }) {
        started.open();
        if (++shipped === 1) await once(signal, "abort");
      },
    });
    const { url, key, balanced } = await openProtocols({}, [shipper]);
    const headers = { authorization: `Bearer ${key}`, "content-type": "application/json" };
    const send = (signal?) => balanced(`${url}/v1/chat/completions`, { method: "POST", headers, body, signal });
    const connection = new AbortController();
    const lost = send(connection.signal).catch(() => "lost");
    await started.opened;
    connection.abort();
    expect([await lost, (await send()).status, shipped]).toEqual(["lost", 422, 1]);
    expect([(await send()).status, shipped]).toEqual([200, 2]);
  });

  test("does not act again for a client that marks no retry, and lost a response that was sent", async () => {
    const shop = await open();
    const send = lossy(shop);
    const headers = { authorization: `Bearer ${shop.key}` };
    const post = () =>
      send(`${shop.url}/v1/chat/completions`, { method: "POST", headers, body: JSON.stringify(request) });
    await expect(post()).rejects.toThrow("fetch failed");
    expect([(await (await post()).json()).error.code, shop.reserved]).toEqual(["repeated_call", [3]]);
    expect([(await post()).status, shop.reserved]).toEqual([200, [3, 3]]);
  });
});

test("an application that says nothing goes on in its session, with no text added", async () => {
  const listener = defineAgent({
    name: "listener",
    inputs: { said: z.string() },
    listen: { said: { include: ["user"] } },
    process() {},
  });
  const { url, key } = await openProtocols({ applications: { quiet: { agents: ["listener"] } } }, [listener]);
  const { completions } = new OpenAI({ baseURL: `${url}/v1`, apiKey: key }).chat;
  const first = await completions.create({ model: "quiet", messages: [user("one")] });
  const second = await completions.create({ model: "quiet", messages: [user("one"), user("two")] });
  expect([first.choices[0].message.content, second.weir.session]).toEqual(["", first.weir.session]);
});

test("a confirmed write that needs an approver says so, and no edit of the yes asks for it twice", async () => {
  const { say, operator, reserved, approve } = await open({
    policy: { rules: [{ name: "check", agent: "reserve-bike", decision: "ask" }] },
  });
  const asked = await say([], "Reserve bike 3");
  await say(asked, "yes");
  const waiting = await say(asked, "yes, please");
  expect(waiting.at(-1).content).toContain("someone else's approval");
  await say(waiting, "Hello");
  await say(waiting, "Hello again");
  expect(await operator.approvals.list()).toHaveLength(1);
  await approve();
  await expect.poll(() => reserved, { timeout: 20_000 }).toEqual([3]);
});

test("a client's title and tag prompts reach only the plain model", async () => {
  const { client, complete, operator, paid } = await open();
  const prompts = [
    "### Task:\nGenerate 1-3 broad tags.\n<chat_history>\nUSER: Reserve bike 3\n</chat_history>",
    "Write a short title for this conversation: Reserve bike 3",
  ];
  for (const model of ["weir", "payer", "tally", "weir-plain"])
    for (const prompt of prompts)
      expect((await complete([user(prompt)], model)).choices[0].message.content).toBe("A plain answer");
  expect([await operator.sessions.list(), paid]).toEqual([[], []]);
  expect((await client.models.list()).data.map(({ id }) => id)).toContain("weir-plain");
});

test("the AI SDK does not repeat a run that failed, and is told why in a stream too", async () => {
  const { options, seen } = await open();
  const provider = createOpenAI(options);
  for (const model of [provider("failer"), provider.chat("failer")])
    await expect(generateText({ model, prompt: "bread" })).rejects.toMatchObject({ statusCode: 422 });
  const errors = [];
  await streamText({
    model: provider("failer"),
    prompt: "bread",
    onError: ({ error }) => void errors.push(error),
  }).consumeStream();
  expect([seen.failures, JSON.stringify(errors)]).toEqual([3, expect.stringContaining("The oven is cold")]);
});

test("what is kept of a conversation's replies goes with its session", async () => {
  const { client, say, operator, node } = await open();
  await say([], "Hello");
  await client.responses.create({ model: "weir", input: "Thanks" });
  const replies = node.runtime.env.store.collection("runtime.gateway-replies");
  expect((await replies.list()).length).toBeGreaterThan(1);
  for (const { id } of await operator.sessions.list()) await operator.erase({ session: id });
  expect(await replies.list()).toEqual([]);
});
