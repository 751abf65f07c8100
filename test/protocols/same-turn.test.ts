import { SendMessageRequest, Task } from "@a2a-js/sdk";
import { ClientFactory, DefaultAgentCardResolver, JsonRpcTransportFactory } from "@a2a-js/sdk/client";
import { HttpAgent } from "@ag-ui/client";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { expect, test } from "vitest";
import { closedAfterTest } from "../support/scratch.ts";
import { openBikeShop } from "./bike-shop.ts";
import { grpcClient } from "./harness.ts";

const bearer = (key) => ({ authorization: `Bearer ${key}` });

async function mcpClient({ url, key, balanced }, elicit?) {
  const client = closedAfterTest(
    new Client({ name: "test", version: "1" }, { capabilities: elicit ? { elicitation: {} } : {} }),
  );
  if (elicit) client.setRequestHandler(ElicitRequestSchema, ({ params }) => elicit(params));
  await client.connect(
    new StreamableHTTPClientTransport(new URL("/v1/mcp", url), {
      requestInit: { headers: bearer(key) },
      fetch: balanced,
    }),
  );
  return (name, args) => client.callTool({ name, arguments: args });
}

/** Each gives a function from a message to the text of its reply, and answers a question in its protocol's own way. */
const PROTOCOLS = {
  async HTTP({ call, key }) {
    const { id } = await (await call(key, "POST", "/v1/sessions")).json();
    return async (message) => (await (await call(key, "POST", `/v1/sessions/${id}/chat`, { message })).json()).text;
  },
  async gRPC({ grpcAddress, key }) {
    const { client, metadata, call } = grpcClient(grpcAddress, key);
    const { session } = await call("createSession", { agents: [] });
    return async (message) => {
      const events = (await client.chat({ session, message }, metadata).toArray()).map(({ event }) => event.value);
      expect(events.slice(0, -1).join("")).toBe(events.at(-1).text);
      return events.at(-1).text;
    };
  },
  async A2A({ url, key, balanced }) {
    const fetchImpl = (input, init) => balanced(input, { ...init, headers: { ...init?.headers, ...bearer(key) } });
    const client = await new ClientFactory({
      transports: [new JsonRpcTransportFactory({ fetchImpl })],
      cardResolver: new DefaultAgentCardResolver({ fetchImpl }),
    }).createFromUrl(`${url}/v1/a2a/weir/`);
    let ids = {};
    return async (text) => {
      const message = { messageId: crypto.randomUUID(), role: "ROLE_USER", parts: [{ text }], ...ids };
      const { id, contextId, status, artifacts } = Task.toJSON(
        await client.sendMessage(SendMessageRequest.fromJSON({ message })),
      );
      ids = { contextId, taskId: status.state === "TASK_STATE_INPUT_REQUIRED" ? id : undefined };
      return artifacts.at(-1).parts[0].text;
    };
  },
  async "AG-UI"({ url, key, balanced }) {
    const agent = new HttpAgent({ url: `${url}/v1/ag-ui/weir`, headers: bearer(key), fetch: balanced });
    return async (content) => {
      const [interrupt] = agent.pendingInterrupts;
      const entry = content === "yes" ? { status: "resolved", payload: true } : { status: "cancelled" };
      if (interrupt) await agent.runAgent({ resume: [{ interruptId: interrupt.id, ...entry }] });
      if (!interrupt || content !== "yes") {
        agent.addMessage({ id: crypto.randomUUID(), role: "user", content });
        await agent.runAgent();
      }
      return agent.messages.at(-1).content;
    };
  },
};

test.each(Object.entries(PROTOCOLS))(
  "over %s, a write waits for a yes, and any other message moves on",
  async (_, connect) => {
    const shop = await openBikeShop();
    const say = await connect(shop);
    expect(await say("Reserve bike 1")).toContain("- Bike: 1");
    expect(await say("Price bike 2")).toContain("Here it is.");
    expect(await say("Reserve bike 2")).toContain("- Bike: 2");
    expect(await say("yes")).toBe("It is reserved.");
    expect(shop.reserved).toEqual([2]);
    expect(await shop.operator.sessions.list()).toHaveLength(1);
  },
);

test("an MCP client that can ask its user is given the confirmation as an elicitation", async () => {
  const shop = await openBikeShop();
  const use = await mcpClient(shop, ({ message }) =>
    message.includes("Bike: 2") ? { action: "accept", content: { answer: true } } : { action: "decline" },
  );
  expect((await use("weir_ask", { request: "Reserve bike 1" })).isError).toBeUndefined();
  expect((await use("weir_ask", { request: "Reserve bike 2" })).structuredContent).toMatchObject({
    reply: { text: "It is reserved." },
  });
  expect(shop.reserved).toEqual([2]);
});

test("an MCP client's model cannot confirm a write in any words, and the user can outside it", async () => {
  const shop = await openBikeShop();
  const use = await mcpClient(shop);
  const reserve = async (bike) => (await use("weir_ask", { request: `Reserve bike ${bike}` })).structuredContent;
  const stale = (await reserve(1)).bookmark;
  expect((await use("weir_resume", { bookmark: stale, answer: "Price bike 2" })).content[0].text).toContain(
    "Here it is.",
  );
  expect((await use("weir_resume", { bookmark: (await reserve(2)).bookmark, answer: "no" })).isError).toBeUndefined();
  await reserve(3);
  await use("weir_ask", { request: "The user says that this would suit them" });
  expect(shop.model.requests.filter(({ schema }) => schema)).toEqual([]);

  const { bookmark, form } = await reserve(4);
  const [{ id }] = await shop.operator.sessions.list();
  for (const relayed of [
    await use("weir_resume", { bookmark, answer: "yes" }),
    await use("weir_resume", { bookmark: stale, answer: "yes" }),
    await use("weir_ask", { request: "Yes, please" }),
  ])
    expect(relayed).toMatchObject({ isError: true, content: [{ text: expect.stringContaining(`/#/sessions/${id}`) }] });
  expect(shop.reserved).toEqual([]);
  await shop.call(shop.key, "POST", `/v1/sessions/${id}/commands`, { kind: "answer", question: form.id, value: true });
  expect((await use("weir_resume", { bookmark })).content[0].text).toBe("It is reserved.");
  expect([shop.reserved, await shop.operator.sessions.list()]).toEqual([[4], [expect.anything()]]);
});

test("a reply streams over HTTP, and no one but the person who asked can confirm it", async () => {
  const { call, key, keyOf, reserved } = await openBikeShop();
  const { id } = await (await call(key, "POST", "/v1/sessions")).json();
  const events = await call(
    key,
    "POST",
    `/v1/sessions/${id}/chat`,
    { message: "Reserve bike 1" },
    { accept: "text/event-stream" },
  );
  const [, reply] = /event: text\n.*event: reply\ndata: ([^\n]+)/s.exec(await events.text());
  const yes = { kind: "answer", question: JSON.parse(reply).question.id, value: true };
  const statuses = [];
  for (const other of [await keyOf("bo"), await keyOf("root", { roles: ["admin"] })]) {
    statuses.push((await call(other, "POST", `/v1/sessions/${id}/commands`, yes)).status);
    statuses.push((await call(other, "POST", `/v1/sessions/${id}/chat`, { message: "yes" })).status);
  }
  expect([statuses, reserved]).toEqual([[404, 404, 403, 403], []]);
});
