import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ElicitRequestSchema, type ElicitResult } from "@modelcontextprotocol/sdk/types.js";
import { loadSchemaCompiler } from "@weir/models";
import { expect, test } from "vitest";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";
import { openProtocols } from "./harness.ts";

async function open({
  roles = ["member"],
  elicit,
}: {
  roles?: string[];
  elicit?: (params: object) => ElicitResult;
} = {}) {
  const weir = await openProtocols();
  const client = closedAfterTest(
    new Client({ name: "test", version: "1" }, { capabilities: elicit ? { elicitation: {} } : {} }),
  );
  if (elicit) client.setRequestHandler(ElicitRequestSchema, ({ params }) => elicit(params));
  const requestInit = { headers: { authorization: `Bearer ${await weir.keyOf("ada", { roles })}` } };
  const transport = new StreamableHTTPClientTransport(new URL("/v1/mcp", weir.url), {
    requestInit,
    fetch: weir.balanced,
  });
  await client.connect(transport);
  const use = async (name: string, args: Record<string, unknown>, options = {}) =>
    (await client.callTool({ name, arguments: args }, undefined, options)) as {
      isError?: boolean;
      content: { text: string }[];
      structuredContent: Record<string, never>;
    };
  return { ...weir, client, transport, use };
}

test("agents are tools, with their inputs as the schema and their outputs as the result", async () => {
  const { client, use, operator } = await open();
  const tree = { $ref: "#/$defs/node", $defs: { node: { type: "array", items: { $ref: "#/$defs/node" } } } };
  await operator.agents.register([{ name: "pruner", inputs: { tree } }]);
  const { tools } = await client.listTools();
  const titled = (title: string) => tools.find((tool) => tool.title === title);
  expect(titled("greeter")).toMatchObject({
    inputSchema: { required: ["person"] },
    annotations: { readOnlyHint: true },
  });
  expect(titled("payer").annotations).toEqual({ readOnlyHint: false });
  const check = (await loadSchemaCompiler())(titled("pruner").inputSchema as never);
  expect([check({ tree: [[]] }).length, check({ tree: [[1]] }).length]).toEqual([0, 1]);
  expect(titled("math/divide").name).toMatch(/^[\w-]+$/);
  expect((await use(titled("math/divide").name, { a: 7, b: 2 })).structuredContent).toEqual({
    quotient: 3,
    remainder: 1,
  });
  expect((await use("greeter", { person: "Ada", language: "fr" })).content).toEqual([
    { type: "text", text: "Bonjour, Ada" },
  ]);
  expect((await use("weir_ask", { request: 'Greet the person "Ada"' })).content[0]?.text).toContain("Hello, Ada");
});

test("data is searched and queried", async () => {
  const { use, operator } = await open();
  const url = join(scratchFolder(), "rivers.csv");
  writeFileSync(url, "river,km\nNile,6650\nRhine,1230\n");
  await operator.sources.add({ name: "rivers", url });
  expect((await use("weir_search_data", { query: "rivers" })).structuredContent.hits).toMatchObject([
    { source: "rivers" },
  ]);
  const { structuredContent } = await use("weir_query", { sql: "SELECT river FROM rivers WHERE km > 2000" });
  expect(structuredContent).toEqual({ columns: ["river"], rows: [["Nile"]], truncated: false });
});

test("chunks arrive as progress", async () => {
  const { use, firstWord } = await open();
  const { content } = await use("teller", { topic: "a time" }, { onprogress: () => firstWord.open() });
  expect(content[0]?.text).toBe("Once upon a time");
});

test("a failure is a result that the model can read, and an unknown tool is an error", async () => {
  const { use } = await open();
  expect(await use("failer", { topic: "bread" })).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining("oven") }],
  });
  expect(await use("greeter", { person: 5 })).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining("person") }],
  });
  await expect(use("greter", {})).rejects.toMatchObject({
    code: -32602,
    message: expect.stringContaining('"greeter"'),
  });
});

test("a cancel that reaches the other gateway aborts the agent", async () => {
  const { use, started, aborted } = await open();
  const abort = new AbortController();
  const call = use("sleeper", { topic: "x" }, { signal: abort.signal }).catch(() => "cancelled");
  await started.opened;
  abort.abort();
  await aborted.opened;
  expect(await call).toBe("cancelled");
});

test("ending the session cancels what is open", async () => {
  const { use, started, aborted, transport } = await open();
  const call = use("sleeper", { topic: "x" });
  await started.opened;
  await transport.terminateSession();
  await aborted.opened;
  expect((await call).structuredContent.error).toMatchObject({ code: "cancelled" });
});

test("a form is elicited from the user, and declining it cancels the call", async () => {
  const asked: object[] = [];
  const { use } = await open({
    elicit: (params) =>
      asked.push(params) === 1 ? { action: "accept", content: { answer: 4 } } : { action: "decline" },
  });
  expect((await use("booker", { place: "Paris" })).content[0]?.text).toBe("Paris for 4");
  expect(asked).toMatchObject([
    { message: "How many guests?", requestedSchema: { properties: { answer: { type: "number" } } } },
  ]);
  expect((await use("booker", { place: "Rome" })).structuredContent.error).toMatchObject({ code: "cancelled" });
});

test("without elicitation, the model is told to ask and resume", async () => {
  const { use } = await open();
  const { bookmark, form } = (await use("booker", { place: "Paris" })).structuredContent;
  expect(form).toMatchObject({ kind: "form", prompt: "How many guests?" });
  expect((await use("weir_resume", { bookmark, answer: "4" })).content[0]?.text).toBe("Paris for 4");
});

test("a model cannot decide an approval, even with an admin's key", async () => {
  const { use, approve, paid } = await open({
    roles: ["admin"],
    elicit: () => ({ action: "accept", content: { decision: "allow" } }),
  });
  const { bookmark } = (await use("payer", { amount: 500 })).structuredContent;
  expect(
    (await use("weir_resume", { bookmark, answer: '{"decision": "allow"}' })).structuredContent.form,
  ).toMatchObject({ kind: "approval" });
  expect(paid).toEqual([]);
  await approve();
  expect((await use("weir_resume", { bookmark })).content[0]?.text).toBe("Payment 1: 500");
});
