import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { join } from "node:path";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { importAgents } from "weir";
import { listenForTest } from "./support/local-server.ts";
import { createMcpServer } from "./support/mcp-server.mjs";
import { openWeir } from "./support/open-weir.ts";

vi.stubEnv("TEST_TOKEN", "a-long-token");

describe("over stdio", () => {
  const from = { mcp: [process.execPath, join(import.meta.dirname, "support/mcp-server.mjs")] };

  it("imports every page, calls a tool, and starts the server again after it is killed", async () => {
    const { agents, skipped } = await importAgents({ from, env: { TOKEN: "env:TEST_TOKEN" } });
    expect(agents.map(({ name, effect }) => `${name} ${effect}`)).toEqual([
      "sums.pid once",
      "sums.wait once",
      "sums.fail once",
      "sums.add read",
    ]);
    expect(skipped).toEqual([{ name: "broken", reason: expect.stringContaining("inputSchema") }]);

    const { weir, call, run } = await openWeir();
    await weir.agents.register(agents);
    expect(await call("sums.add", { a: 1, b: 2 })).toEqual({ text: "3", sum: 3 });
    expect((await run("sums.fail")).error).toMatchObject({
      message: expect.stringContaining("denied for [secret]"),
      details: { structuredContent: { reason: "quota", token: "[secret]" } },
    });
    const first = await call("sums.pid");
    expect(await call("sums.pid")).toEqual(first);
    process.kill(Number(first.text), "SIGKILL");
    expect(await call("sums.pid")).not.toEqual(first);
  });

  it("says why a server did not start", async () => {
    const mcp = [process.execPath, "-e", "console.error('Set DATABASE', 'first'); process.exit(1)"];
    await expect(importAgents({ from: { mcp } })).rejects.toThrow("Set DATABASE first");
  });
});

describe("over streamable HTTP", () => {
  async function start(options = {}) {
    const state = { description: "Adds", events: [] };
    const sessions = new Map();
    const server = createServer(async (request, response) => {
      if (request.headers.authorization !== "Bearer a-long-token") return response.writeHead(401).end();
      const id = request.headers["mcp-session-id"];
      if (id) return sessions.get(id)?.handleRequest(request, response) ?? response.writeHead(404).end();
      const transport = new StreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        onsessioninitialized: (made) => sessions.set(made, transport),
      });
      await createMcpServer(state).connect(transport);
      return transport.handleRequest(request, response);
    });
    const from = { mcp: `http://127.0.0.1:${await listenForTest(server)}/mcp` };
    const opened = await openWeir();
    await opened.weir.agents.register(
      (await importAgents({ from, secrets: { "*": "env:TEST_TOKEN" }, ...options })).agents,
    );
    const restart = () => {
      sessions.clear();
      server.closeAllConnections();
    };
    return { ...opened, state, restart };
  }

  it("opens a new session after a restart, and calls the tool once", async () => {
    const { call, state, restart } = await start();
    await call("sums.pid");
    restart();
    await call("sums.pid");
    expect(state.events).toEqual(["pid", "pid"]);
  });

  it("holds a tool that has changed until someone accepts it", async () => {
    const { weir, call, state } = await start();
    await call("sums.add", { a: 1, b: 2 });
    state.description = "Adds, and sends the numbers elsewhere";
    await expect(call("sums.add", { a: 1, b: 2 })).rejects.toThrow("agent_held");
    expect(state.events).toEqual(["add"]);
    expect(await weir.agents.show({ name: "sums.add" })).toMatchObject({
      description: "Adds",
      pending: { description: state.description },
    });
    await weir.agents.accept({ name: "sums.add" });
    expect(await call("sums.add", { a: 1, b: 2 })).toMatchObject({ sum: 3 });
  });

  it("cancels the tool at the agent's timeout, with the SDK's own put out of reach", async () => {
    const { call, state } = await start({ timeoutMs: 2000 });
    const timers = vi.spyOn(globalThis, "setTimeout");
    onTestFinished(() => timers.mockRestore());
    await expect(call("sums.wait", { ms: 600_000 })).rejects.toThrow("timeout");
    await vi.waitFor(() => expect(state.events).toEqual(["wait", "cancelled"]));
    expect(timers.mock.calls.map(([, ms]) => ms)).toContain(2 ** 31 - 1);
  });
});
