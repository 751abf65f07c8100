import { setTimeout as sleep } from "node:timers/promises";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";

const numbers = (...names) => ({
  type: "object",
  properties: Object.fromEntries(names.map((name) => [name, { type: "number" }])),
  required: names,
});

/** A server from the SDK that lists one tool a page. It reads `state.description`, and notes its calls in `state.events`. */
export function createMcpServer(state) {
  const server = new Server({ name: "Sums", version: "1" }, { capabilities: { tools: {} } });
  const tools = () => [
    { name: "pid", inputSchema: numbers() },
    { name: "broken" },
    { name: "wait", inputSchema: numbers("ms") },
    { name: "fail", inputSchema: numbers() },
    {
      name: "add",
      description: state.description,
      inputSchema: numbers("a", "b"),
      outputSchema: numbers("sum"),
      annotations: { readOnlyHint: true },
    },
  ];
  server.setRequestHandler(ListToolsRequestSchema, ({ params }) => {
    const at = Number(params?.cursor ?? 0);
    return { tools: [tools()[at]], nextCursor: at + 1 < tools().length ? String(at + 1) : undefined };
  });
  server.setRequestHandler(CallToolRequestSchema, async ({ params: { name, arguments: given } }, { signal }) => {
    const say = (text) => ({ content: [{ type: "text", text: String(text) }] });
    state.events.push(name);
    if (name === "add") return { ...say(given.a + given.b), structuredContent: { sum: given.a + given.b } };
    if (name === "fail") {
      const structuredContent = { reason: "quota", token: process.env.TOKEN };
      return { ...say(`denied for ${process.env.TOKEN}`), structuredContent, isError: true };
    }
    if (name === "wait") await sleep(given.ms, undefined, { signal }).catch(() => state.events.push("cancelled"));
    return say(process.pid);
  });
  return server;
}

if (process.argv[1] === import.meta.filename) {
  await createMcpServer({ description: "Adds", events: [] }).connect(new StdioServerTransport());
}
