import { SendMessageRequest, StreamResponse, Task } from "@a2a-js/sdk";
import { ClientFactory, DefaultAgentCardResolver, JsonRpcTransportFactory } from "@a2a-js/sdk/client";
import { expect, test } from "vitest";
import { openProtocols } from "./harness.ts";

async function open(model: string, roles = ["member"]) {
  const weir = await openProtocols();
  const authorization = `Bearer ${await weir.keyOf("ada", { roles })}`;
  const fetchImpl: typeof fetch = (input, init) =>
    weir.balanced(input, { ...init, headers: { ...init?.headers, authorization } });
  const factory = new ClientFactory({
    transports: [new JsonRpcTransportFactory({ fetchImpl })],
    cardResolver: new DefaultAgentCardResolver({ fetchImpl }),
  });
  const client = await factory.createFromUrl(`${weir.url}/v1/a2a/${encodeURIComponent(model)}/`);
  const send = async (part: object, ids = {}, configuration = {}) =>
    json((await client.sendMessage(message(part, ids, configuration))) as Task);
  const get = async (id: string) => json(await client.getTask({ id, tenant: "" }));
  const cancel = async (id: string) => json(await client.cancelTask({ id, tenant: "", metadata: undefined }));
  return { ...weir, client, send, get, cancel };
}

type Parts = { parts: { text?: string; data?: object }[] };
const json = (task: Task) =>
  Task.toJSON(task) as { id: string; contextId: string; status: { state: string; message: Parts }; artifacts: Parts[] };

const message = (part: object, ids = {}, configuration = {}) =>
  SendMessageRequest.fromJSON({
    message: { messageId: crypto.randomUUID(), role: "ROLE_USER", parts: [part], ...ids },
    configuration,
  });

test("an agent has a card, and a message to it is a task that can be read again", async () => {
  const { client, send, get, cancel } = await open("math/divide");
  expect(await client.getAgentCard()).toMatchObject({ name: "math/divide", description: "Divides two numbers" });
  const task = await send({ data: { a: 7, b: 2 } });
  expect(task.status.state).toBe("TASK_STATE_COMPLETED");
  expect(task.artifacts[0]?.parts[1]).toEqual({ data: { quotient: 3, remainder: 1 } });
  expect(await get(task.id)).toEqual(task);
  await expect(cancel(task.id)).rejects.toThrow("ended already");
  await expect(get(`${task.contextId}~99`)).rejects.toMatchObject({ name: "TaskNotFoundError" });
  await expect(send({ url: "https://example.com/a.pdf" })).rejects.toThrow("Only text");
});

test("a context is a session, whose tasks each keep their own answer", async () => {
  const { send, get } = await open("tally");
  const first = await send({ text: "one" });
  const second = await send({ text: "two" }, { contextId: first.contextId });
  expect(second.artifacts).toMatchObject([{ parts: [{ text: "2" }, { data: { count: "2" } }] }]);
  expect(await get(first.id)).toEqual(first);
});

test("words stream as updates to an artifact", async () => {
  const { client, firstWord } = await open("teller");
  const events: object[] = [];
  for await (const event of client.sendMessageStream(message({ text: "a time" }))) {
    events.push(StreamResponse.toJSON(event) as object);
    if (event.payload?.$case === "artifactUpdate") firstWord.open();
  }
  expect(events).toMatchObject([
    { task: { status: { state: "TASK_STATE_WORKING" } } },
    { artifactUpdate: { artifact: { parts: [{ text: "Once " }] } } },
    { artifactUpdate: { artifact: { parts: [{ text: "upon a time" }] }, append: true } },
    {
      artifactUpdate: { artifact: { parts: [{ data: { story: "Once upon a time" } }] }, append: true, lastChunk: true },
    },
    { statusUpdate: { status: { state: "TASK_STATE_COMPLETED" } } },
  ]);
});

test.each(["sleeper", "naps"])("cancelling a task of %s aborts the agent, and tells a subscriber", async (model) => {
  const { client, send, cancel, started, aborted } = await open(model);
  const { id } = await send({ text: "x" }, {}, { returnImmediately: true });
  const events = client.resubscribeTask({ id, tenant: "" });
  await Promise.all([events.next(), started.opened]);
  expect((await cancel(id)).status.state).toBe("TASK_STATE_CANCELED");
  await aborted.opened;
  expect(StreamResponse.toJSON((await events.next()).value)).toMatchObject({
    statusUpdate: { status: { state: "TASK_STATE_CANCELED" } },
  });
});

test("a form is input-required, and a message to the task answers it", async () => {
  const { send } = await open("booker");
  const { id: taskId, status } = await send({ text: "Paris" });
  expect(status).toMatchObject({
    state: "TASK_STATE_INPUT_REQUIRED",
    message: { parts: [{ text: "How many guests?" }, { data: { kind: "form" } }] },
  });
  await expect(send({ data: { guests: "a few" } }, { taskId })).rejects.toThrow("does not fit");
  expect((await send({ text: "4" }, { taskId })).artifacts[0]?.parts[0]?.text).toBe("Paris for 4");
  await expect(send({ text: "5" }, { taskId })).rejects.toThrow("asked for nothing");
});

test("an approval is auth-required, and no remote agent decides it", async () => {
  const { send, get, approve, paid } = await open("payer", ["admin"]);
  const { id: taskId } = await send({ text: "500" });
  expect((await send({ data: { decision: "allow" } }, { taskId })).status.state).toBe("TASK_STATE_AUTH_REQUIRED");
  expect(paid).toEqual([]);
  await approve();
  await expect.poll(async () => (await get(taskId)).status.state, { timeout: 60_000 }).toBe("TASK_STATE_COMPLETED");
});

test("a message that is sent again gets the same task, and runs nothing", async () => {
  const { send, seen } = await open("failer");
  const first = await send({ text: "bread" }, { messageId: "m1" });
  expect(await send({ text: "bread" }, { messageId: "m1" })).toEqual(first);
  expect(seen.failures).toBe(1);
});

test("what is kept of a message's id goes with its session", async () => {
  const { send, operator, node } = await open("math/divide");
  const [gone, kept] = [await send({ data: { a: 7, b: 2 } }), await send({ data: { a: 9, b: 2 } })];
  await operator.erase({ session: gone.contextId });
  const left = await node.runtime.env.store.collection("runtime.gateway-taken-messages").list();
  expect(left).toMatchObject([{ value: { turn: kept.id } }]);
});

test("a failure is a failed task that says why", async () => {
  const { send } = await open("failer");
  const { status } = await send({ text: "bread" });
  expect(status.state).toBe("TASK_STATE_FAILED");
  expect(status.message.parts[0]?.text).toContain("The oven is cold");
});
