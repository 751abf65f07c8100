import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type Ports, parse } from "@weir/core";
import {
  ADAPTER_KINDS,
  type AdapterConfig,
  type AgentRegistration,
  type AgentRegistrationInput,
  AgentRegistrationSchema,
  checkAdapter,
  parseAdapter,
} from "@weir/messages";
import { portsFromJsonSchema } from "./agent-from-spec.ts";
import { placeholdersOf } from "./http/build-request.ts";
import { checkSlots, slotsOf } from "./model/prompt-handler.ts";

type AgentPorts = Pick<AgentRegistration, "inputs" | "outputs">;

/**
 * Completes a hand-written registration with the ports and the effect that its adapter implies, and resolves its paths
 * from `folder`. It throws for any mistake that would fail every call.
 */
export async function completeAgent(written: AgentRegistrationInput, folder: string): Promise<AgentRegistration> {
  const what = `The agent "${written.name}"`;
  const given = parse(AgentRegistrationSchema, written, { what, code: "invalid_agent" });
  const agent = checkAdapter({ ...given, effect: written.effect });
  if (!agent.adapter || !ADAPTER_KINDS.includes(agent.adapter.kind)) return agent;

  const config = withAbsolutePaths(parseAdapter(agent), folder);
  const ports = await impliedPorts(agent, config);
  await Promise.all([portsFromJsonSchema(ports.inputs), portsFromJsonSchema(ports.outputs)]);
  const outside = config.kind !== "model" && config.kind !== "onnx";
  const labels = outside ? { trusted: false, ...agent.labels } : agent.labels;
  return { ...agent, ...ports, labels, adapter: JSON.parse(JSON.stringify(config)) };
}

function withAbsolutePaths(config: AdapterConfig, folder: string): AdapterConfig {
  if (config.kind === "command") return { ...config, cwd: resolve(folder, config.cwd ?? ".") };
  if (config.kind !== "onnx") return config;
  const path = resolve(folder, config.model);
  return existsSync(path) ? { ...config, model: path } : config;
}

async function impliedPorts(agent: AgentRegistration, config: AdapterConfig): Promise<AgentPorts> {
  const texts = (names: readonly string[]): Ports =>
    Object.fromEntries(names.map((name) => [name, { type: "string" }]));
  const or = (ports: Ports, implied: Ports): Ports => (Object.keys(ports).length > 0 ? ports : implied);
  switch (config.kind) {
    case "http": {
      const named = Object.entries(config.parameters).map(([input, { name = input }]) => name);
      const inUrl = placeholdersOf(config.url).filter((name) => !named.includes(name));
      return { inputs: { ...texts(inUrl), ...agent.inputs }, outputs: or(agent.outputs, { body: {} }) };
    }
    case "model": {
      const template = `${config.system ?? ""}\n${config.prompt}`;
      const inputs = or(
        agent.inputs,
        texts(slotsOf(template).filter((slot) => agent.properties?.[slot] === undefined)),
      );
      checkSlots({ ...agent, inputs }, template);
      return { inputs, outputs: or(agent.outputs, texts(["text"])) };
    }
    case "onnx": {
      const { inputs, outputs } = await (await import("./onnx/load-onnx-model.ts")).loadOnnxModel(config);
      return { inputs: or(agent.inputs, inputs), outputs: or(agent.outputs, outputs) };
    }
    default:
      return { inputs: agent.inputs, outputs: or(agent.outputs, { result: {} }) };
  }
}
