import type { Agent } from "@weir/agent";
import { canonicalJson } from "@weir/core";
import { type AdapterConfig, type AgentRegistration, parseAdapter } from "@weir/messages";
import type { AdapterEnvironment, Handler } from "./adapter.ts";
import { agentFromSpec } from "./agent-from-spec.ts";
import { commandHandler } from "./command/command-handler.ts";
import type { HttpClients } from "./http/http-clients.ts";
import { httpHandler } from "./http/http-handler.ts";
import type { McpSessions } from "./mcp/mcp-sessions.ts";
import { promptHandler } from "./model/prompt-handler.ts";
import { toOutputs } from "./object-ports.ts";
import type { OnnxModel } from "./onnx/onnx-model.ts";

export interface Adapters {
  /** A registered agent, ready to run. Nothing is called or started until it fires. */
  adapt(agent: AgentRegistration): Promise<Agent>;
  /** Ends the connections and the MCP servers that firings opened. */
  close(): Promise<void>;
}

/** Each protocol's library is loaded with the first agent that needs it. */
export function createAdapters(environment: AdapterEnvironment): Adapters {
  const { secrets } = environment;
  const models = new Map<string, Promise<OnnxModel>>();
  let http: Promise<HttpClients> | undefined;
  let mcp: Promise<McpSessions> | undefined;

  function httpClients(): Promise<HttpClients> {
    http ??= import("./http/http-clients.ts").then(({ HttpClients }) => new HttpClients());
    return http;
  }

  async function handlerFor(agent: AgentRegistration, config: AdapterConfig): Promise<Handler> {
    switch (config.kind) {
      case "http":
        return httpHandler(agent, config, await httpClients(), secrets);
      case "mcp":
        mcp ??= import("./mcp/mcp-sessions.ts").then(
          async ({ McpSessions }) => new McpSessions(await httpClients(), secrets),
        );
        return (await import("./mcp/mcp-handler.ts")).mcpHandler(agent, config, await mcp, environment);
      case "a2a":
        return (await import("./a2a/a2a-handler.ts")).a2aHandler(config, await httpClients(), secrets);
      case "command":
        return commandHandler(agent, config, secrets);
      case "model":
        return promptHandler(agent, config);
      case "onnx":
        return async (inputs) => {
          const key = canonicalJson(config);
          const loading =
            models.get(key) ?? import("./onnx/load-onnx-model.ts").then(({ loadOnnxModel }) => loadOnnxModel(config));
          models.set(key, loading);
          loading.catch(() => models.delete(key));
          return toOutputs(await (await loading).predict(inputs), agent.outputs);
        };
    }
  }

  return {
    async adapt(agent: AgentRegistration): Promise<Agent> {
      const config = parseAdapter(agent);
      return agentFromSpec(agent, await handlerFor(agent, config), {
        outside: config.kind !== "model" && config.kind !== "onnx",
        checkOutputs: config.kind === "http" ? config.checkOutputs : config.kind !== "mcp",
      });
    },
    async close(): Promise<void> {
      await (await mcp)?.close();
      await (await http)?.close();
    },
  };
}
