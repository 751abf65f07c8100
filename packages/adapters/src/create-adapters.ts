import type { Agent } from "@weir/agent";
import { canonicalJson, type OnFirstUse, onFirstUse } from "@weir/core";
import { type AdapterConfig, type AgentRegistration, parseAdapter } from "@weir/messages";
import type { AdapterEnvironment, Handler } from "./adapter.ts";
import { agentFromSpec } from "./agent-from-spec.ts";
import { commandHandler } from "./command/command-handler.ts";
import { httpHandler } from "./http/http-handler.ts";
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
  const models = new Map<string, OnFirstUse<OnnxModel>>();
  const http = onFirstUse(async () => new (await import("./http/http-clients.ts")).HttpClients());
  const mcp = onFirstUse(
    async () => new (await import("./mcp/mcp-sessions.ts")).McpSessions(await http.get(), secrets),
  );

  async function handlerFor(agent: AgentRegistration, config: AdapterConfig): Promise<Handler> {
    switch (config.kind) {
      case "http":
        return httpHandler(agent, config, await http.get(), secrets);
      case "mcp":
        return (await import("./mcp/mcp-handler.ts")).mcpHandler(agent, config, await mcp.get(), environment);
      case "a2a":
        return (await import("./a2a/a2a-handler.ts")).a2aHandler(config, await http.get(), secrets);
      case "command":
        return commandHandler(agent, config, secrets);
      case "model":
        return promptHandler(agent, config);
      case "onnx": {
        const key = canonicalJson(config);
        const model =
          models.get(key) ?? onFirstUse(async () => (await import("./onnx/load-onnx-model.ts")).loadOnnxModel(config));
        models.set(key, model);
        return async (inputs) => toOutputs(await (await model.get()).predict(inputs), agent.outputs);
      }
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
      await (await mcp.ifUsed())?.close();
      await (await http.ifUsed())?.close();
    },
  };
}
