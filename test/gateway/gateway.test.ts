import { once } from "node:events";
import { createServer } from "node:http";
import { connect as dial } from "node:net";
import { exportJWK, generateKeyPair, SignJWT } from "jose";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { defineAgent, FileSchema, z } from "weir";
import { all, gate, oneStep, take, values } from "../spine/harness.ts";
import { scratchFolder } from "../support/scratch.ts";
import { openGateway } from "./harness.ts";

const clerk = defineAgent({
  name: "clerk",
  inputs: { text: z.string() },
  outputs: { notes: z.string(), answer: z.string() },
  listen: { text: { include: ["user"] } },
  process: ({ text }) => ({ notes: "for staff", answer: `re: ${text}` }),
});
const salaries = defineAgent({
  name: "salaries",
  outputs: { pay: z.number() },
  labels: { audience: ["hr"] },
  process: () => ({ pay: 7 }),
});
const applications = { front: { agents: ["clerk"], outputs: ["answer"] } };

describe("an end user", () => {
  it("sees only their own sessions and the application's outputs, and cannot loosen the application", async () => {
    const { as } = await openGateway([clerk], { applications });
    const [ada, bo] = [await as("ada"), await as("bo")];
    const session = await ada.sessions.create({ application: "front" });
    await bo.sessions.create();
    await session.post({ value: "hi", tags: ["user"] });
    await take(session, "answer");
    expect((await all(session)).map(({ value }) => value)).toEqual(["hi", "re: hi"]);
    expect(await ada.sessions.list()).toMatchObject([{ id: session.id, user: "ada" }]);
    for (const attempt of [
      () => ada.sessions.create({ application: "front", budget: { costUsd: 1e6 } }),
      () => ada.sessions.create({ user: "bo" }),
      () => ada.sessions.create({ principal: { user: "ada", roles: ["admin"] } }),
      () => session.join("clerk"),
      () => session.run({ plan: oneStep("clerk") }),
    ]) {
      await expect(attempt()).rejects.toMatchObject({ code: "forbidden" });
    }
  });

  it("gets a restricted result only as one of its audience", async () => {
    const { as } = await openGateway([salaries]);
    const plan = { ...oneStep("salaries"), outputs: { pay: { from: "only.pay" } } };
    const outside = await (await as("ada")).sessions.create();
    await expect(outside.run({ plan })).rejects.toMatchObject({ code: "forbidden" });
    expect(await all(outside, { include: ["pay", "run.finished"] })).toEqual([]);
    const inside = await (await as("bo", { groups: ["hr"] })).sessions.create();
    expect(await inside.run({ plan })).toMatchObject({ outputs: { pay: 7 }, labels: { audience: ["hr"] } });
  });
});

describe("credentials", () => {
  it("keep each tenant's registry apart, and programs and secrets for admins", async () => {
    const { as, node } = await openGateway();
    const [north, south] = [
      await as("a", { tenant: "north", roles: ["developer"] }),
      await as("b", { tenant: "south", roles: ["admin"] }),
    ];
    await north.agents.register([{ name: "forecast", description: "Forecasts the weather" }]);
    expect((await south.agents.search({ query: "weather forecast" })).map(({ name }) => name)).not.toContain(
      "forecast",
    );
    const program = { name: "script", effect: "read", adapter: { kind: "command", command: ["true"] } };
    const leak = {
      name: "api",
      adapter: { kind: "http", method: "GET", url: "http://127.0.0.1:9", headers: { authorization: "env:HOME" } },
    };
    for (const agent of [program, leak]) await expect(north.agents.register([agent])).rejects.toThrow("only an admin");
    expect(await south.agents.register([program])).toMatchObject([{ status: "created" }]);
    expect(JSON.stringify(await node.runtime.env.store.collection("gateway.keys").list())).not.toContain(
      north.token.slice(-43),
    );
  });

  it("give a browser a token that allows no more than its key, and ends with it", async () => {
    const { as, withToken, operator } = await openGateway([clerk], { applications });
    const [backend, member] = [await as("backend", { roles: ["admin"] }), await as("bo")];
    const browser = withToken((await backend.keys.token({ user: "ada", applications: ["front"] })).token);
    expect(await (await browser.sessions.create({ application: "front" })).status()).toMatchObject({
      settings: { user: "ada" },
    });
    await expect(browser.sessions.create()).rejects.toMatchObject({ code: "forbidden" });
    await expect(browser.keys.token()).rejects.toMatchObject({ code: "forbidden" });
    for (const more of [{ user: "ada" }, { roles: ["admin"] }, { groups: ["hr"] }, { attributes: { employer: 1 } }]) {
      await expect(member.keys.token(more)).rejects.toMatchObject({ code: "forbidden" });
    }
    const brief = withToken((await member.keys.token({ seconds: 1 })).token);
    await vi.waitFor(() => expect(brief.sessions.list()).rejects.toMatchObject({ code: "unauthorized" }), {
      timeout: 20_000,
      interval: 300,
    });
    await operator.keys.revoke({ id: (await operator.keys.list())[0].id });
    await expect(browser.sessions.list()).rejects.toMatchObject({ code: "unauthorized" });
  });

  it("include an identity provider's tokens, for this audience and unexpired", async () => {
    const [signer, forger] = [await generateKeyPair("ES256"), await generateKeyPair("ES256")];
    const keys = [await exportJWK(signer.publicKey)];
    const provider = createServer((request, response) =>
      response.end(JSON.stringify(request.url === "/keys" ? { keys } : { jwks_uri: `${issuer}/keys` })),
    );
    await once(provider.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void provider.close());
    const issuer = `http://127.0.0.1:${provider.address().port}`;
    const { withToken } = await openGateway([], {
      gateway: { oidc: { issuer, audience: "weir", claims: { tenant: "org", attributes: ["employer"] } } },
    });
    const create = async (claims = {}, key = signer.privateKey) => {
      const payload = {
        sub: "ada",
        org: "north",
        employer: 7,
        iss: issuer,
        aud: "weir",
        exp: Date.now() / 1000 + 600,
        ...claims,
      };
      return withToken(await new SignJWT(payload).setProtectedHeader({ alg: "ES256" }).sign(key)).sessions.create();
    };
    expect((await (await create()).status()).settings).toMatchObject({
      tenant: "north",
      principal: { user: "ada", roles: ["member"], attributes: { employer: 7 } },
    });
    for (const [claims, key] of [[{ aud: "other" }], [{ exp: 1 }], [{ org: undefined }], [{}, forger.privateKey]]) {
      await expect(create(claims, key)).rejects.toMatchObject({ code: "unauthorized" });
    }
  });

  it("must exist before the gateway leaves loopback, and only listed pages may call it", async () => {
    const { node, call } = await openGateway([], { gateway: { cors: ["https://app.example"] } });
    await expect(node.listen({ host: "0.0.0.0", port: 0 })).rejects.toThrow("only with authentication");
    expect((await call(undefined, "POST", "/v1/sessions", {}, { origin: "https://other.example" })).status).toBe(403);
    const allowed = await call(undefined, "POST", "/v1/sessions", {}, { origin: "https://app.example" });
    expect([allowed.status, allowed.headers.get("access-control-allow-origin")]).toEqual([200, "https://app.example"]);
  });
});

describe("the HTTP API", () => {
  it("does a request with an idempotency key once, and pages a list", async () => {
    const { call } = await openGateway([clerk, salaries]);
    const create = (body = {}) => call(undefined, "POST", "/v1/sessions", body, { "idempotency-key": "k" });
    expect(await (await create()).json()).toEqual(await (await create()).json());
    expect(await (await create({ user: "other" })).json()).toMatchObject({ status: 422, code: "key_reused" });
    const first = await call(undefined, "POST", "/v1/agent/list?limit=1", { names: ["clerk", "salaries"] });
    const second = await call(undefined, "POST", /<(.*)>/.exec(first.headers.get("link"))[1], {
      names: ["clerk", "salaries"],
    });
    expect([await first.json(), await second.json(), second.headers.get("link")]).toMatchObject([
      [{ name: "clerk" }],
      [{ name: "salaries" }],
      null,
    ]);
  });

  it("refuses what is too deep, too large or too frequent, as problem+json", async () => {
    const { call, as } = await openGateway([], { gateway: { requestsPerSecond: 0.01 } });
    const deep = await call(undefined, "POST", "/v1/sessions", "[".repeat(1e5));
    expect([deep.status, deep.headers.get("content-type")]).toEqual([413, "application/problem+json"]);
    const { id } = await (await call(undefined, "POST", "/v1/sessions")).json();
    expect((await call(undefined, "POST", `/v1/sessions/${id}/files`, "x".repeat(21 * 2 ** 20))).status).toBe(413);
    const { token } = await as("ada");
    const [first, second] = [await call(token, "GET", "/v1/sessions"), await call(token, "GET", "/v1/sessions")];
    expect([first.status, second.status, Number(second.headers.get("retry-after")) > 0]).toEqual([200, 429, true]);
  });

  it("takes a file to the agent that listens for one, as untrusted", async () => {
    const reader = defineAgent({
      name: "reader",
      inputs: { file: FileSchema },
      outputs: { read: z.string() },
      listen: { file: { include: ["file"] } },
      process: ({ file }) => ({ read: `${file.name}: ${Buffer.from(file.base64, "base64")}` }),
    });
    const { operator, call } = await openGateway([reader]);
    const session = await operator.sessions.create({ agents: ["reader"] });
    await call(undefined, "POST", `/v1/sessions/${session.id}/files?name=../../cv.txt`, "Résumé");
    expect(await take(session, "read")).toMatchObject([{ value: "cv.txt: Résumé", labels: { trusted: false } }]);
  });

  it("resumes a stream from Last-Event-ID, and the client does so by itself across a restart", async () => {
    const dataDir = scratchFolder();
    const before = await openGateway([], { dataDir });
    const session = await (await before.as("ada", { roles: ["admin"] })).sessions.create();
    for (const value of ["a", "b"]) await session.post({ value, tags: ["note"] });
    const reading = values(session, "note", 3);
    const { token } = await before.as("ada");
    const resumed = await before.call(token, "GET", `/v1/sessions/${session.id}/messages?follow=false`, undefined, {
      "last-event-id": "1",
    });
    expect((await resumed.text()).match(/^id: .*/gm)).toEqual(["id: 2"]);
    await before.operator.close();
    const posting = session.post({ value: "c", tags: ["note"] });
    await openGateway([], { dataDir }, Number(new URL(before.url).port));
    expect([await posting, await reading]).toEqual([{ seq: 3 }, ["a", "b", "c"]]);
  });

  it("cuts off a reader that takes nothing, and holds up no other", async () => {
    const { url, as, operator, call } = await openGateway([], { gateway: { slowReaderMs: 100, streamsPerUser: 1 } });
    const ada = await as("ada");
    const session = await operator.sessions.open((await ada.sessions.create()).id);
    const path = `/v1/sessions/${session.id}/messages`;
    const socket = dial(Number(new URL(url).port), "127.0.0.1");
    onTestFinished(() => void socket.destroy());
    socket
      .on("error", () => {})
      .write(`GET ${path} HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer ${ada.token}\r\n\r\n`);
    await once(socket, "readable");
    const another = async () => (await call(ada.token, "GET", `${path}?follow=false&after=1000`)).status;
    expect(await another()).toBe(429);
    for (let n = 0; n < 100; n++) await session.post({ value: "x".repeat(300_000), tags: ["bulk"] });
    expect(await take(session, "bulk", 100)).toHaveLength(100);
    await vi.waitFor(async () => expect(await another()).toBe(200), { timeout: 20_000, interval: 100 });
  });
});

describe("a message in mid-run", () => {
  async function twoTurns(midRun: string) {
    const [started, release] = [gate(), gate()];
    const log: string[] = [];
    const slow = defineAgent({
      name: "slow",
      inputs: { text: z.string() },
      outputs: { answer: z.string() },
      listen: { text: { include: ["user"] } },
      async process({ text }) {
        log.push(text);
        started.open();
        if (text === "first") await release.opened;
        return { answer: text };
      },
    });
    const { operator } = await openGateway([slow], { applications: { chat: { agents: ["slow"], midRun } } });
    const session = await operator.sessions.create({ application: "chat" });
    const run = session.run({ plan: oneStep("slow", { text: { value: "first" } }) });
    await started.opened;
    await session.post({ value: "second", tags: ["user"] });
    return { session, run, release, log };
  }

  it("waits its turn where the application queues", async () => {
    const { session, run, release, log } = await twoTurns("queue");
    expect(log).toEqual(["first"]);
    release.open();
    expect([(await run).status, await values(session, "answer", 2)]).toEqual(["done", ["first", "second"]]);
  });

  it("cancels the work before it where the application interrupts", async () => {
    const { session, run } = await twoTurns("interrupt");
    expect([(await run).status, await values(session, "answer")]).toEqual(["cancelled", ["second"]]);
  });
});
