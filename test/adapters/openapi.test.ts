import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { importAgents } from "weir";
import { parse } from "yaml";
import { scratchFolder } from "../support/scratch.ts";
import { sharedData } from "../support/shared-data.ts";
import { documentChecker } from "./support/document-checker.ts";
import { largeDocument } from "./support/large-document.ts";
import { localServer } from "./support/local-server.ts";
import { openWeir } from "./support/open-weir.ts";
import { sampleInputs } from "./support/sample-inputs.ts";

const folder = sharedData("openapi");
vi.stubEnv("TEST_API_KEY", "user:a-long-secret");

async function saved(files) {
  const into = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    await writeFile(join(into, name), typeof content === "string" ? content : JSON.stringify(content));
  }
  return join(into, Object.keys(files)[0]);
}

async function checkingServer(document) {
  const check = documentChecker(document);
  const verdicts = [];
  const { url } = await localServer(async (request) => verdicts.push(await check(request)));
  return { url, verdicts };
}

const documentOf = (paths, rest = {}) => ({
  openapi: "3.0.3",
  info: { title: "Shop" },
  servers: [{ url: "http://127.0.0.1:1" }],
  paths,
  ...rest,
});

describe.skipIf(!folder)("a public document", () => {
  it.each([
    ["readme/2.0-petstore.yaml", 20],
    ["readme/3.0-readme.json", 36],
    ["readme/3.0-uspto.yaml", 3],
    ["readme/3.1-petstore.json", 20],
    ["twilio/twilio_lookups_v2.yaml", 10],
    ["qdrant/openapi.json", 69],
  ])("%s imports whole, and each of its %i operations sends a request that fits it", async (file, count) => {
    const from = join(folder, file);
    const text = await readFile(from, "utf8");
    const { url, verdicts } = await checkingServer(file.endsWith(".json") ? JSON.parse(text) : parse(text));
    const { agents, skipped } = await importAgents({ from, baseUrl: url, secrets: { "*": "env:TEST_API_KEY" } });
    expect(skipped).toEqual([]);

    const { weir, call } = await openWeir();
    await weir.agents.register(agents);
    for (const { name, inputs } of agents) await call(name, sampleInputs(inputs), { outputs: ["body"] });
    expect(verdicts.filter(({ faults }) => faults.length > 0)).toEqual([]);
    expect(new Set(verdicts.map(({ operation }) => operation)).size).toBe(count);
  });

  it("has a checking server that finds a wrong request", async () => {
    const { url, verdicts } = await checkingServer(
      JSON.parse(await readFile(join(folder, "readme/3.1-petstore.json"), "utf8")),
    );
    await fetch(`${url}/pet/seven?x=1`);
    await fetch(`${url}/user/createWithList`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: "{}",
    });
    expect(verdicts.map(({ faults }) => faults)).toEqual([
      ["x is no parameter", expect.stringContaining("must be integer"), "no credentials"],
      [expect.stringContaining("must be array")],
    ]);
  });
});

it("imports 300 operations with recursive schemas, and checks their nested values", async () => {
  const document = largeDocument();
  expect(JSON.stringify(document).length).toBeGreaterThan(3_000_000);
  const server = await localServer();
  const { agents } = await importAgents({ from: await saved({ "large.json": document }), baseUrl: server.url });
  const { weir, call } = await openWeir();
  expect(await weir.agents.register(agents)).toHaveLength(300);
  const tree = (id) => ({ id: 1, children: [{ id: 2, children: [{ id }] }] });
  await call("large.save299", tree(3), { outputs: ["body"] });
  expect(JSON.parse(server.requests[0].body)).toEqual(tree(3));
  await expect(call("large.save299", tree("three"))).rejects.toThrow("children.0.children.0.id: must be integer");
});

it("lists an operation that cannot be imported with its reason, and imports the rest", async () => {
  const from = await saved({
    "shop.json": documentOf({
      "/good": { get: {}, post: { operationId: "predict" }, put: {} },
      "/lost": { get: { parameters: [{ $ref: "#/components/parameters/gone" }] } },
      "/nameless": { get: { parameters: [{ in: "query" }] } },
      "/loop": { $ref: "#/paths/~1loop" },
    }),
  });
  const { agents, skipped } = await importAgents({ from, effects: { predict: "read" } });
  expect(agents.map(({ name, effect }) => `${name} ${effect}`)).toEqual([
    "shop.get_good read",
    "shop.predict read",
    "shop.put_good idempotent",
  ]);
  expect(skipped).toEqual([
    { name: "GET /lost", reason: "the reference #/components/parameters/gone leads nowhere" },
    { name: "GET /nameless", reason: expect.stringContaining("its parameter 1 is not valid. name:") },
    { name: "/loop", reason: expect.stringContaining("back to itself") },
  ]);
  await expect(importAgents({ from, effects: { predct: "read" } })).rejects.toThrow('Did you mean "shop.predict"?');
});

it.each([
  ["openapi: 3.0.0\npaths:\n  /a: [\n", /shop\.yaml is not valid YAML.*line 4/],
  ["openapi: 3.0.0\nservers: [{ link: x }]", /shop\.yaml is not valid\. servers\.0\.url/],
  ["openapi: 3.0.0\npaths: { /a: { get: {} } }", /shop\.yaml gives no agents.*--base-url/],
  ["swagger: 1.2", /shop\.yaml is not an OpenAPI 2\.0, 3\.0 or 3\.1/],
  ["", /shop\.yaml is not an OpenAPI document/],
])("names the file, the place and the cause for %j", async (text, message) => {
  await expect(importAgents({ from: await saved({ "shop.yaml": text }) })).rejects.toThrow(message);
});

it("follows references into other files", async () => {
  const body = { required: true, content: { "application/json": { schema: { $ref: "models.yaml#/Order" } } } };
  const from = await saved({
    "shop.json": documentOf({ "/orders": { post: { requestBody: body } } }),
    "models.yaml":
      "Order: { required: [count], properties: { count: { $ref: '#/Count' } } }\nCount: { type: integer, minimum: 1 }",
  });
  expect((await importAgents({ from })).agents[0].inputs).toEqual({ count: { type: "integer", minimum: 1 } });
});

it("takes a document from its server, and sends no default that could overwrite a stored value", async () => {
  const schema = { properties: { name: { type: "string" }, active: { type: "boolean", default: true } } };
  const patch = { operationId: "edit", requestBody: { content: { "application/json": { schema } } } };
  const server = await localServer(({ method }) =>
    method === "GET" ? documentOf({ "/me": { patch } }, { servers: [{ url: "/v2" }] }) : {},
  );
  const { weir, call } = await openWeir();
  await weir.agents.register((await importAgents({ from: `${server.url}/openapi.json` })).agents);
  await call("shop.edit", { name: "Ada" });
  expect([server.requests[1].target, String(server.requests[1].body)]).toEqual(["/v2/me", '{"name":"Ada"}']);
});

it("gets an OAuth2 token once, and another when the server revokes it", async () => {
  let issued = 0;
  let valid = "token-number-1";
  const server = await localServer(({ target, headers }, response) => {
    if (target === "/token") return { access_token: `token-number-${++issued}`, expires_in: 3600 };
    if (headers.authorization !== `Bearer ${valid}`) response.statusCode = 401;
    return { seen: headers.authorization };
  });
  const components = {
    securitySchemes: { oauth: { type: "oauth2", flows: { clientCredentials: { tokenUrl: "/token" } } } },
  };
  const from = await saved({
    "shop.json": documentOf({ "/me": { get: {} } }, { components, security: [{ oauth: ["read"] }] }),
  });
  expect((await importAgents({ from })).notes).toEqual([expect.stringContaining("--secret oauth=env:NAME")]);

  const { weir, call } = await openWeir();
  await weir.agents.register(
    (await importAgents({ from, baseUrl: server.url, secrets: { oauth: "env:TEST_API_KEY" } })).agents,
  );
  await Promise.all([call("shop.get_me"), call("shop.get_me")]);
  expect(issued).toBe(1);
  valid = "token-number-2";
  expect(await call("shop.get_me")).toEqual({ body: { seen: "Bearer [secret]" } });
  const [{ headers, body }] = server.requests;
  expect([headers.authorization, String(body)]).toEqual([
    `Basic ${btoa("user:a-long-secret")}`,
    "grant_type=client_credentials&scope=read",
  ]);
});
