import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { createAgentFactory } from "@weir/agent-factory";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { closedAfterTest } from "../support/scratch.ts";
import { openWeir } from "./support/open-weir.ts";
import { pythonWithGrpc } from "./support/python.ts";

const example = join(import.meta.dirname, "../../examples/python-agent");
const python = await pythonWithGrpc(join(example, "requirements.txt"));
const text = "To be, or not to be";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

function startAgent(port, env = {}) {
  const child = spawn(python, [join(example, "agent.py"), `127.0.0.1:${port}`], {
    env: { ...env, PYTHONDONTWRITEBYTECODE: "1" },
  });
  onTestFinished(() => child.kill("SIGKILL"));
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  return {
    child,
    output: () => output,
    says: (words) => vi.waitFor(() => expect(output).toContain(words), { timeout: 30_000 }),
  };
}

async function attached() {
  const grpcPort = await freePort();
  const opened = await openWeir({ grpcPort });
  const agent = startAgent(grpcPort);
  await agent.says("Attached: keywords");
  await opened.weir.agents.derive({ name: "slow", base: "keywords", properties: { secondsPerLine: 1 } });
  const firstChunk = async () => {
    for await (const _chunk of opened.session.read({ include: ["report"], chunks: true })) return;
  };
  return { ...opened, agent, grpcPort, firstChunk };
}

describe.skipIf(!python)("the Python agent", () => {
  it("registers itself, and serves a firing with chunks and usage", async () => {
    const { run, messages } = await attached();
    expect(await run("keywords", { text, limit: 2 })).toMatchObject({
      status: "done",
      outputs: { keywords: ["to", "be"], report: "to: 2\nbe: 2\n" },
      usage: { costUsd: 0.0001 },
    });
    expect((await messages({ include: ["keywords"] })).map(({ labels }) => labels.trusted)).toEqual([false]);
  });

  it("is told of a cancel", async () => {
    const { run, agent, firstChunk } = await attached();
    const cancel = new AbortController();
    const ended = run("slow", { text }, { signal: cancel.signal });
    await firstChunk();
    cancel.abort();
    expect((await ended).status).toBe("cancelled");
    await agent.says("Cancelled");
  });

  it("is replaced after a kill -9, and its recorded step is not done again", async () => {
    const { call, agent, grpcPort, firstChunk } = await attached();
    const ended = call("slow", { text, limit: 2 });
    await firstChunk();
    const successor = startAgent(grpcPort);
    agent.child.kill("SIGKILL");
    expect(await ended).toEqual({ keywords: ["to", "be"], report: "to: 2\nbe: 2\n" });
    await successor.says("Reported");
    expect(successor.output()).not.toContain("Counting");
  });

  it("is refused without its token, and under a name that is another agent's", async () => {
    const { weir } = await openWeir();
    await weir.agents.register([{ name: "keywords" }]);
    const factory = closedAfterTest(createAgentFactory({ request: weir.request }));
    const { port } = await factory.listen({
      port: 0,
      authenticate: async (token) => (token === "open" ? "default" : undefined),
    });
    await Promise.all([
      startAgent(port).says("The token is missing"),
      startAgent(port, { WEIR_TOKEN: "open" }).says("already an agent of another kind"),
    ]);
  });
});
