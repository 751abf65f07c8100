import { status } from "@grpc/grpc-js";
import { expect, test } from "vitest";
import { METHODS as A2A_METHODS } from "../../services/gateway/src/protocols/a2a/endpoints.ts";
import { SessionServiceService } from "../../services/gateway/src/protocols/grpc/generated/weir/v1/sessions.ts";
import { METHODS as MCP_METHODS } from "../../services/gateway/src/protocols/mcp/endpoints.ts";
import { PROTOCOL_ROUTES } from "../../services/gateway/src/protocols/routes.ts";
import { grpcClient, openProtocols } from "./harness.ts";

/** Ada's task waits at a form. The others are those who must not reach it. */
async function open() {
  const weir = await openProtocols();
  const asked = await weir.call(weir.key, "POST", "/v1/chat/completions", {
    model: "booker",
    messages: [{ role: "user", content: "Paris" }],
  });
  const { choices, weir: turn } = await asked.json();
  const [reply, session] = [choices[0].message, turn.session];
  const bookmark = `${session}~1~1~${turn.forms[0].id}`;
  const keys = {
    roleless: (await weir.operator.keys.token({ user: "ada", roles: [] })).token,
    viewer: await weir.keyOf("ada", { roles: ["viewer"] }),
    approver: await weir.keyOf("ada", { roles: ["approver"] }),
    member: weir.key,
    otherUser: await weir.keyOf("bo"),
    otherDeveloper: await weir.keyOf("bo", { roles: ["developer"] }),
    otherTenant: await weir.keyOf("ada", { roles: ["admin"] }, "acme"),
  };
  const lastSeq = async () => (await (await weir.operator.sessions.open(session)).status()).seq;
  return { ...weir, keys, lastSeq, ada: { session, task: `${session}~1`, bookmark, reply } };
}
type Ada = Awaited<ReturnType<typeof open>>["ada"];

interface Attempt {
  readonly body?: object;
  readonly headers?: Record<string, string>;
  /** The highest role that is too low. */
  readonly tooLow: "roleless" | "approver" | "viewer";
  /** Whether it names something of Ada's. */
  readonly names?: boolean;
}

function attemptsOn({ session, task, bookmark, reply }: Ada): Record<string, Attempt[]> {
  const four = { id: "m", role: "user", content: "4" };
  const writes = (body: object | undefined, headers?: Record<string, string>): Attempt => ({
    body,
    headers,
    tooLow: "viewer",
    names: true,
  });
  const reads = (body: object, headers?: Record<string, string>): Attempt => ({
    body,
    headers,
    tooLow: "approver",
    names: true,
  });
  const starts = (body: object): Attempt => ({ body, tooLow: "viewer" });
  const rpc = (method: string, params: object) => ({ jsonrpc: "2.0", id: 1, method, params });
  const mcp = { "mcp-session-id": session };
  const thread = { threadId: "t", runId: "r", messages: [four] };
  const sends = ["SendMessage", "SendStreamingMessage"].flatMap((method) => {
    const send = (ids: object) => rpc(method, { message: { parts: [{ text: "4" }], ...ids } });
    return [starts(send({})), writes(send({ taskId: task })), writes(send({ contextId: session }))];
  });
  return {
    "get /v1/models": [{ tooLow: "roleless" }],
    "get /v1/models/:model": [{ tooLow: "roleless" }],
    "post /v1/chat/completions": [
      starts({ model: "booker", messages: [four] }),
      starts({ model: "booker", messages: [{ role: "user", content: "Paris" }, reply, four] }),
      starts({ model: "weir-plain", messages: [four] }),
      writes({ model: "booker", messages: [four] }, { "weir-session": session }),
    ],
    "post /v1/responses": [
      starts({ model: "booker", input: "4" }),
      writes({ model: "booker", input: "4" }, { "weir-session": session }),
    ],
    "post /v1/mcp": [
      starts(rpc("initialize", { protocolVersion: "2025-11-25", capabilities: {} })),
      reads(rpc("ping", {}), mcp),
      reads(rpc("tools/list", {}), mcp),
      writes(rpc("tools/call", { name: "greeter", arguments: { person: "Ada" } }), mcp),
      writes(rpc("tools/call", { name: "weir_resume", arguments: { bookmark, answer: "4" } }), mcp),
      writes({ jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: 1 } }, mcp),
      writes({ jsonrpc: "2.0", id: 1, result: { action: "decline" } }, mcp),
    ],
    "get /v1/mcp": [{ tooLow: "roleless" }],
    "delete /v1/mcp": [writes(undefined, mcp)],
    "get /v1/a2a/:model/.well-known/agent-card.json": [{ tooLow: "roleless" }],
    "post /v1/a2a/:model": [
      ...sends,
      reads(rpc("GetTask", { id: task })),
      reads(rpc("SubscribeToTask", { id: task })),
      writes(rpc("CancelTask", { id: task })),
    ],
    "post /v1/ag-ui/:model": [
      starts(thread),
      writes({ ...thread, messages: [{ id: `weir~${session}~1`, role: "assistant", content: "" }, four] }),
      writes({ ...thread, resume: [{ interruptId: bookmark, status: "resolved", payload: 4 }] }),
      writes({ ...thread, resume: [{ interruptId: bookmark, status: "cancelled" }] }),
    ],
  };
}

const FORBIDDEN = /"code":"forbidden"/;
const NO_SESSION = /There is no session/;

test("every protocol route refuses no key, too low a role, and another user's or tenant's id", async () => {
  const { call, keys, ada, lastSeq } = await open();
  const attempts = attemptsOn(ada);
  const methodsAt = (route: string) => attempts[route]?.map(({ body }) => (body as { method?: string }).method);
  expect(Object.keys(attempts)).toEqual(PROTOCOL_ROUTES.map(({ method, path }) => `${method} ${path}`));
  expect(methodsAt("post /v1/mcp")).toEqual(expect.arrayContaining(Object.keys(MCP_METHODS)));
  expect(methodsAt("post /v1/a2a/:model")).toEqual(expect.arrayContaining(Object.keys(A2A_METHODS)));
  const before = await lastSeq();
  for (const { method, path } of PROTOCOL_ROUTES) {
    for (const { body, headers, tooLow, names } of attempts[`${method} ${path}`]) {
      const what = `${method} ${path} ${JSON.stringify(body)}`;
      const as = (key: string | undefined) =>
        call(key, method.toUpperCase(), path.replace(":model", "booker"), body, headers);
      expect((await as(undefined)).status, what).toBe(401);
      expect(await (await as(keys[tooLow])).text(), what).toMatch(FORBIDDEN);
      for (const key of names ? [keys.otherUser, keys.otherTenant] : [])
        expect(await (await as(key)).text(), what).toMatch(NO_SESSION);
    }
  }
  expect(await lastSeq()).toBe(before);
});

test("another's messages, or the id of their response, do not lead to their session", async () => {
  const { call, keys, ada, lastSeq } = await open();
  const { id } = await (await call(keys.member, "POST", "/v1/responses", { model: "booker", input: "Rome" })).json();
  const before = await lastSeq();
  const messages = [{ role: "user", content: "Paris" }, ada.reply, { role: "user", content: "4" }];
  for (const key of [keys.otherUser, keys.otherTenant]) {
    const { weir } = await (await call(key, "POST", "/v1/chat/completions", { model: "booker", messages })).json();
    expect(weir.session).not.toBe(ada.session);
    const next = { model: "booker", input: "4", previous_response_id: id };
    expect((await call(key, "POST", "/v1/responses", next)).status).toBe(404);
  }
  expect(await lastSeq()).toBe(before);
});

test("an MCP client cannot resume another's call from a session of its own", async () => {
  const { call, keys, ada } = await open();
  for (const key of [keys.otherUser, keys.otherTenant]) {
    const rpc = (method: string, params: object, headers = {}) =>
      call(key, "POST", "/v1/mcp", { jsonrpc: "2.0", id: 1, method, params }, headers);
    const { headers } = await rpc("initialize", { protocolVersion: "2025-11-25", capabilities: {} });
    const resume = { name: "weir_resume", arguments: { bookmark: ada.bookmark, answer: "4" } };
    const text = await (await rpc("tools/call", resume, { "mcp-session-id": headers.get("mcp-session-id") })).text();
    expect(text).toMatch(NO_SESSION);
    expect(text).toContain('"isError":true');
  }
});

test("every RPC refuses no key, too low a role, and another user's or tenant's session", async () => {
  const { grpcAddress, keys, ada, lastSeq } = await open();
  const { session } = ada;
  const requests: Record<string, [object, keyof typeof keys]> = {
    createSession: [{ agents: [] }, "viewer"],
    listSessions: [{}, "approver"],
    getSession: [{ session }, "approver"],
    send: [{ session, command: { $case: "cancel", value: {} } }, "viewer"],
    read: [{ session, follow: false, after: 0, include: [], exclude: [], chunks: false }, "approver"],
    run: [{ session, start: { $case: "request", value: "Greet Ada" }, detach: false }, "viewer"],
    chat: [{ session, message: "4" }, "viewer"],
    fork: [{ session, at: 1 }, "member"],
    replay: [{ session, live: true }, "member"],
  };
  expect(Object.keys(requests)).toEqual(Object.keys(SessionServiceService));
  const before = await lastSeq();
  for (const [name, { responseStream }] of Object.entries(SessionServiceService)) {
    const [request, tooLow] = requests[name];
    const as = (key: string | undefined) => {
      const { call, client, metadata } = grpcClient(grpcAddress, key);
      return (responseStream ? client[name](request, metadata).toArray() : call(name, request)).catch(
        ({ code }) => code,
      );
    };
    expect(await as(undefined), name).toBe(status.UNAUTHENTICATED);
    expect(await as(keys[tooLow]), name).toBe(status.PERMISSION_DENIED);
    if (name === "listSessions")
      for (const key of [keys.otherUser, keys.otherTenant]) expect(await as(key)).toEqual({ sessions: [] });
    if (!("session" in request)) continue;
    expect(await as(keys.otherTenant), name).toBe(status.NOT_FOUND);
    // A developer sees every session of the tenant, and still may not act in it.
    const [stranger, refusal] =
      tooLow === "member" ? [keys.otherDeveloper, status.PERMISSION_DENIED] : [keys.otherUser, status.NOT_FOUND];
    expect(await as(stranger), name).toBe(refusal);
  }
  expect(await lastSeq()).toBe(before);
});
