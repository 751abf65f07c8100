import { execFileSync } from "node:child_process";
import { readdir, readFile } from "node:fs/promises";
import { createServer } from "node:https";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { scratchFolder } from "../support/scratch.ts";
import { listenForTest, localServer } from "./support/local-server.ts";
import { openWeir } from "./support/open-weir.ts";

const SECRET = "s3cr3t/with+marks";
vi.stubEnv("TEST_KEY", SECRET);
const text = { type: "string" };
const endpoint = (adapter, rest = {}) => ({ name: "api", adapter: { kind: "http", ...adapter }, ...rest });

it("puts inputs in the path and the body, and labels the response untrusted", async () => {
  const server = await localServer(() => ({ score: 0.9, extra: true }));
  const { add, call, messages } = await openWeir();
  await add(
    endpoint(
      { method: "post", url: `${server.url}/models/{model}` },
      { inputs: { text }, outputs: { score: { type: "number" } } },
    ),
  );
  expect(await call("api", { model: "a/b?c", text: "Hi" })).toEqual({ score: 0.9 });
  expect([server.requests[0].target, String(server.requests[0].body)]).toEqual(["/models/a%2Fb%3Fc", '{"text":"Hi"}']);
  expect((await messages({ include: ["score"] })).map(({ labels }) => labels.trusted)).toEqual([false]);
});

it("keeps an agent's outputs trusted where it was registered so", async () => {
  const { add, call, messages } = await openWeir();
  await add(endpoint({ url: (await localServer()).url }, { labels: { trusted: true } }));
  await call("api");
  expect((await messages({ include: ["body"] })).map(({ labels }) => labels.trusted)).toEqual([true]);
});

it.each([
  ["read", "done", 2],
  ["once", "did not answer", 1],
])("after a dropped connection, a %s call ends with '%s' after %i requests", async (effect, ending, count) => {
  const server = await localServer((_request, response) => {
    if (server.requests.length === 1) response.destroy();
    return {};
  });
  const { add, call } = await openWeir();
  await add(endpoint({ url: server.url }, { effect }));
  const ended = await call("api").then(
    () => "done",
    ({ message }) => message,
  );
  expect([ended, server.requests.length]).toEqual([expect.stringContaining(ending), count]);
});

it("sends one idempotency key on every attempt at a firing, and another for the next", async () => {
  const server = await localServer((_request, response) => {
    response.statusCode = server.requests.length === 1 ? 503 : 200;
    return {};
  });
  const { add, call } = await openWeir();
  await add(endpoint({ method: "PUT", url: server.url }, { retries: 1 }));
  await call("api");
  await call("api");
  const [first, retry, next] = server.requests.map(({ headers }) => headers["idempotency-key"]);
  expect(retry).toBe(first);
  expect(next).not.toBe(first);
});

it.each([
  ["an agent", { retries: 1 }, {}],
  ["a step", {}, { retries: 1, backoffMs: 0 }],
])("retries %s no sooner than Retry-After says", async (_, agent, step) => {
  const arrivals = [];
  const server = await localServer((_request, response) => {
    if (arrivals.push(Date.now()) === 1) response.setHeader("retry-after", "1").statusCode = 429;
    return {};
  });
  const { add, session } = await openWeir();
  await add(endpoint({ url: server.url }, agent));
  expect((await session.run({ plan: { steps: { it: { agent: "api", ...step } } } })).status).toBe("done");
  expect(arrivals[1] - arrivals[0]).toBeGreaterThan(950);
});

it("follows a redirect only to a registered origin, and without its credentials", async () => {
  const other = await localServer();
  const home = await localServer((_request, response) => void response.writeHead(302, { location: other.url }).end());
  const adapter = { url: home.url, auth: [{ kind: "apiKey", name: "x-key", secret: "env:TEST_KEY" }] };
  const { add, call } = await openWeir();
  await add(endpoint(adapter));
  await expect(call("api")).rejects.toThrow("host_not_allowed");
  expect(other.requests).toEqual([]);
  await add(endpoint({ ...adapter, redirects: [other.url] }));
  await call("api");
  expect([home, other].map(({ requests }) => requests[0].headers["x-key"])).toEqual([SECRET, undefined]);
});

it("keeps a secret off the disk, even where it was written out or the server repeats it", async () => {
  const server = await localServer(({ target, url }, response) => {
    response.statusCode = server.requests.length === 1 ? 200 : 400;
    return { target, key: url.searchParams.get("k") };
  });
  const { weir, add, call, dataDir } = await openWeir();
  const literals = [
    { url: `http://me:${encodeURIComponent(SECRET)}@127.0.0.1` },
    { url: `${server.url}?api_key=${SECRET}` },
    { url: server.url, headers: { Authorization: SECRET } },
    { url: server.url, auth: [{ kind: "bearer", secret: SECRET }] },
    { kind: "command", command: ["tool", "--token", SECRET] },
    { kind: "command", command: ["tool"], env: { API_KEY: SECRET } },
  ];
  for (const adapter of literals) {
    await expect(weir.agents.register([endpoint(adapter, { effect: "read" })])).rejects.toThrow(
      /^(?!.*s3cr3t).*env:NAME/,
    );
  }
  await add(endpoint({ url: server.url, auth: [{ kind: "apiKey", in: "query", name: "k", secret: "env:TEST_KEY" }] }));
  expect(await call("api")).toEqual({ body: { target: "/?k=[secret]", key: "[secret]" } });
  await expect(call("api")).rejects.toThrow('answered 400. {"target":"/?k=[secret]"');
  const files = (await readdir(dataDir, { recursive: true, withFileTypes: true })).filter((entry) => entry.isFile());
  const stored = (await Promise.all(files.map((file) => readFile(join(file.parentPath, file.name), "latin1")))).join();
  expect([stored.includes("env:TEST_KEY"), stored.includes("s3cr3t")]).toEqual([true, false]);
});

it("trusts a private CA only where it is registered", async () => {
  const folder = scratchFolder();
  const request =
    "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out ca.pem -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
  execFileSync("openssl", request.split(" "), { cwd: folder, stdio: "ignore" });
  const [key, cert] = await Promise.all(["key.pem", "ca.pem"].map((name) => readFile(join(folder, name))));
  const url = `https://127.0.0.1:${await listenForTest(createServer({ key, cert }, (_request, response) => response.end("Hi")))}`;
  const { add, call } = await openWeir();
  await add(endpoint({ url }));
  await expect(call("api")).rejects.toThrow("private CA");
  await add(endpoint({ url, ca: `file:${join(folder, "ca.pem")}` }));
  expect(await call("api")).toEqual({ body: "Hi" });
});

it("keeps the digits of a long id, and aborts a request that times out", async () => {
  const closed = vi.fn();
  const server = await localServer(
    (_request, response) =>
      void (server.requests.length === 1 ? response.end('{"id": 9223372036854775807}') : response.on("close", closed)),
  );
  const { add, call } = await openWeir();
  await add(endpoint({ url: server.url }, { timeoutMs: 1500 }));
  expect(await call("api")).toEqual({ body: { id: "9223372036854775807" } });
  await expect(call("api")).rejects.toThrow("timeout");
  await vi.waitFor(() => expect(closed).toHaveBeenCalled());
});

it("runs a derived agent through its base, with the fixed input", async () => {
  const server = await localServer(({ target }) => target);
  const { weir, add, call } = await openWeir();
  await add(endpoint({ url: `${server.url}/{language}/{word}` }));
  await weir.agents.derive({ name: "french", base: "api", inputs: { language: "fr" } });
  expect(await call("french", { word: "chat" })).toEqual({ body: "/fr/chat" });
});
