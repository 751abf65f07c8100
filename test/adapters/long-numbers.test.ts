import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { importAgents } from "weir";
import { addValues } from "../../packages/cli/src/flag-parsers.ts";
import { readDataFile } from "../../packages/weir/src/files/read-data-file.ts";
import { scratchFolder } from "../support/scratch.ts";
import { answer } from "./support/ledger-mcp-server.mjs";
import { localServer } from "./support/local-server.ts";
import { openWeir } from "./support/open-weir.ts";

const [ID, NEXT_ID, RATE] = ["4611686018427387905", "4611686018427387906", "0.1234567890123456789012"];

it("carries long numbers from one API's response into the next one's path and body", async () => {
  const { url, requests } = await localServer((_request, response) => {
    response.setHeader("content-type", "application/json").end(`{"id":${ID},"terms":{"rate":${RATE},"code":"${ID}"}}`);
  });
  const { add, session } = await openWeir();
  const terms = { type: "object", properties: { rate: { type: "number" }, code: { type: "string" } } };
  const ports = { id: { type: "integer", minimum: 1 }, terms };
  await add({ name: "find", outputs: ports, adapter: { kind: "http", method: "GET", url } });
  await add({
    name: "copy",
    effect: "read",
    inputs: { ...ports, parent: { type: "integer" } },
    adapter: { kind: "http", method: "POST", url: `${url}/loans/{parent}` },
  });
  const inputs = { id: { from: "find.id" }, terms: { from: "find.terms" }, parent: { value: NEXT_ID } };
  const plan = {
    steps: { find: { agent: "find" }, copy: { agent: "copy", inputs } },
    outputs: { id: { from: "find.id" } },
  };
  expect(await session.run({ plan })).toMatchObject({ status: "done", outputs: { id: ID } });
  expect([requests[1].target, String(requests[1].body)]).toEqual([
    `/loans/${NEXT_ID}`,
    `{"id":${ID},"terms":{"rate":${RATE},"code":"${ID}"}}`,
  ]);
});

it("holds a long number to its port's type and bounds", async () => {
  const { add, run } = await openWeir();
  const { url, requests } = await localServer();
  await add({
    name: "small",
    inputs: { n: { type: "integer", maximum: 100 } },
    adapter: { kind: "http", method: "POST", url },
  });
  for (const n of [ID, RATE]) expect((await run("small", { n })).error).toMatchObject({ code: "invalid_input" });
  expect(requests).toEqual([]);
});

it("gives a command a long number as a number", async () => {
  const { add, call } = await openWeir();
  const command = [process.execPath, "-p", "JSON.stringify({ read: require('fs').readFileSync(0, 'utf8') })"];
  await add({
    name: "echo",
    effect: "read",
    inputs: { id: { type: "integer" } },
    outputs: { read: { type: "string" } },
    adapter: { kind: "command", command },
  });
  expect(await call("echo", { id: ID })).toEqual({ read: `{"id":${ID}}\n` });
});

const overHttp = (mediaType, frame) => async () => {
  const { url } = await localServer(({ method, body }, response) => {
    const reply = method === "POST" && answer(String(body));
    if (!reply) return void response.writeHead(method === "POST" ? 202 : 405).end();
    const text = frame(reply);
    response.writeHead(200, { "content-type": mediaType }).write(text.slice(0, -12));
    setImmediate(() => response.end(text.slice(-12)));
  });
  return url;
};

it.each([
  ["stdio", async () => [process.execPath, join(import.meta.dirname, "support/ledger-mcp-server.mjs")]],
  ["HTTP", overHttp("application/json", String)],
  ["an event stream", overHttp("text/event-stream", (reply) => `event: message\ndata: ${reply}\n\n`)],
])("sends an MCP tool a long id, and reads one back, over %s", async (_transport, start) => {
  const { weir, call } = await openWeir();
  await weir.agents.register((await importAgents({ from: { mcp: await start() } })).agents);
  expect(await call("ledger.next", { id: ID })).toMatchObject({ following: NEXT_ID });
});

it("reads long numbers from flags and from YAML", async () => {
  expect(addValues(`{"ids":[${ID}]}`, addValues(`rate=${RATE}`))).toEqual({ ids: [ID], rate: RATE });
  const path = join(scratchFolder(), "input.yaml");
  writeFileSync(path, `id: 9007199254740993\nrate: ${RATE}\nsmall: 2.50\n`);
  expect(await readDataFile(path)).toEqual({ id: "9007199254740993", rate: RATE, small: 2.5 });
});
