import { createServer } from "node:http";
import { AgentCard, Message, Task, TaskArtifactUpdateEvent, TaskStatusUpdateEvent } from "@a2a-js/sdk";
import { AgentEvent, DefaultRequestHandler, InMemoryTaskStore } from "@a2a-js/sdk/server";
import { agentCardHandler, jsonRpcHandler, restHandler, UserBuilder } from "@a2a-js/sdk/server/express";
import express from "express";
import { describe, expect, it, vi } from "vitest";
import { importAgents } from "weir";
import { listenForTest } from "./support/local-server.ts";
import { openWeir } from "./support/open-weir.ts";

/** Does what the message's text says, and otherwise repeats it in capitals, a word at a time. */
function executor(events) {
  const waiting = new Map();
  const said = (text) => ({ messageId: crypto.randomUUID(), role: "ROLE_AGENT", parts: [{ text }] });
  return {
    cancelTask: async (taskId) => waiting.get(taskId)(),
    async execute({ taskId, contextId, userMessage, task }, bus) {
      const [text, data] = userMessage.parts.map(({ content }) => content.value);
      events.push(text);
      const end = (state, message) =>
        bus.publish(
          AgentEvent.statusUpdate(TaskStatusUpdateEvent.fromJSON({ taskId, contextId, status: { state, message } })),
        );
      const add = (part, append) =>
        bus.publish(
          AgentEvent.artifactUpdate(
            TaskArtifactUpdateEvent.fromJSON({
              taskId,
              contextId,
              append,
              artifact: { artifactId: "a", parts: [part] },
            }),
          ),
        );
      if (text === "reply") return bus.publish(AgentEvent.message(Message.fromJSON({ contextId, ...said("At once") })));
      bus.publish(AgentEvent.task(Task.fromJSON({ id: taskId, contextId, status: { state: "TASK_STATE_WORKING" } })));
      if (text === "fail") return end("TASK_STATE_FAILED", said("Out of ink"));
      if (text === "ask") return end("TASK_STATE_INPUT_REQUIRED", said("Which word?"));
      if (text === "wait") {
        await new Promise((resolve) => waiting.set(taskId, resolve));
        events.push("cancelled");
        return end("TASK_STATE_CANCELED");
      }
      for (const [at, word] of text.split(/(?<= )/).entries()) add({ text: word.toUpperCase() }, at > 0);
      add({ data: { ...data, continued: task !== undefined } }, true);
      return end("TASK_STATE_COMPLETED");
    },
  };
}

describe.each([
  ["1.0", "JSONRPC", true, jsonRpcHandler],
  ["1.0", "HTTP+JSON", false, restHandler],
  ["0.3", "JSONRPC", true, jsonRpcHandler],
])("an A2A %s agent over %s (streaming: %s)", (protocolVersion, protocolBinding, streaming, handler) => {
  const legacyCompat = { enabled: protocolVersion === "0.3" };

  async function start() {
    const app = express();
    const url = `http://127.0.0.1:${await listenForTest(createServer(app))}`;
    const card = AgentCard.fromJSON({
      name: "Loud Agent",
      description: "Shouts",
      supportedInterfaces: [{ url: `${url}/a2a`, protocolBinding, protocolVersion }],
      capabilities: { streaming },
      skills: [{ id: "caps", name: "Capitals", description: "Puts a text in capitals" }],
    });
    const events = [];
    const requestHandler = new DefaultRequestHandler(card, new InMemoryTaskStore(), executor(events));
    app.use("/.well-known/agent-card.json", agentCardHandler({ agentCardProvider: requestHandler, legacyCompat }));
    app.use("/a2a", handler({ requestHandler, legacyCompat, userBuilder: UserBuilder.noAuthentication }));
    const opened = await openWeir();
    const { agents } = await importAgents({ from: url });
    await opened.weir.agents.register(agents);
    return { ...opened, agents, events };
  }

  it("is imported from its card, and gives its artifacts, its message or its failure", async () => {
    const { agents, call } = await start();
    expect(agents).toMatchObject([
      { name: "loud-agent", effect: "once", description: "Shouts\n\nCapitals: Puts a text in capitals" },
    ]);
    expect(await call("loud-agent", { message: "hello there", data: { n: 1 } })).toEqual({
      text: "HELLO THERE",
      parts: [{ n: 1, continued: false }],
    });
    expect(await call("loud-agent", { message: "reply" })).toEqual({ text: "At once", parts: [] });
    await expect(call("loud-agent", { message: "fail" })).rejects.toThrow("failed. Out of ink");
  });

  it("has a person answer its question, and gets no message twice", async () => {
    const { call, session, events } = await start();
    const ended = call("loud-agent", { message: "ask" });
    await vi.waitFor(async () => expect(await session.questions()).toMatchObject([{ prompt: "Which word?" }]), {
      timeout: 10_000,
    });
    await session.answer({ question: (await session.questions())[0].id, value: "this" });
    expect(await ended).toEqual({ text: "THIS", parts: [{ continued: true }] });
    expect(events).toEqual(["ask", "this"]);
  });

  it("has its task cancelled with the run", async () => {
    const { run, events } = await start();
    const cancel = new AbortController();
    const ended = run("loud-agent", { message: "wait" }, { signal: cancel.signal });
    await vi.waitFor(() => expect(events).toEqual(["wait"]), { timeout: 10_000 });
    cancel.abort();
    expect((await ended).status).toBe("cancelled");
    await vi.waitFor(() => expect(events).toEqual(["wait", "cancelled"]), { timeout: 10_000 });
  });
});
