import { type AgentEffect, didYouMean, parse, WeirError } from "@weir/core";
import { z } from "zod";
import { EndpointSchema, HttpAdapterSchema } from "./endpoint.ts";
import { CommandLineSchema, NamedValuesSchema } from "./secret-reference.ts";

const MAX_COMMAND_OUTPUT_BYTES = 256 * 1024 * 1024;

/** A program that the factory starts, with no shell and with none of the factory's own variables but PATH. */
export const ProgramSchema = z.strictObject({
  command: CommandLineSchema,
  cwd: z.string().min(1).optional(),
  env: NamedValuesSchema.default({}),
});
export type Program = z.output<typeof ProgramSchema>;

const CommandAdapterSchema = ProgramSchema.extend({
  kind: z.literal("command"),
  maxOutputBytes: z
    .int()
    .positive()
    .max(MAX_COMMAND_OUTPUT_BYTES)
    .default(32 * 1024 * 1024),
});

export const McpServerSchema = z.discriminatedUnion("transport", [
  ProgramSchema.extend({ transport: z.literal("stdio") }),
  EndpointSchema.extend({ transport: z.literal("http") }),
]);
export type McpServer = z.output<typeof McpServerSchema>;

const McpAdapterSchema = z.strictObject({
  kind: z.literal("mcp"),
  server: McpServerSchema,
  tool: z.string().min(1),
  /** A digest of the tool's description and schemas as they were accepted. */
  pin: z.string().min(1),
});

const A2aAdapterSchema = EndpointSchema.extend({
  kind: z.literal("a2a"),
  binding: z.enum(["JSONRPC", "HTTP+JSON"]).default("JSONRPC"),
  protocolVersion: z.string().default("1.0"),
  streaming: z.boolean().default(false),
  /** The server's own name for a tenant, where its card gives one. */
  tenant: z.string().default(""),
});

const ModelAdapterSchema = z.strictObject({
  kind: z.literal("model"),
  /** `{{name}}` stands for an input, or else a property. */
  prompt: z.string().min(1),
  system: z.string().optional(),
  temperature: z.number().min(0).max(2).optional(),
  maxTokens: z.int().positive().optional(),
});

const OnnxAdapterSchema = z.strictObject({
  kind: z.literal("onnx"),
  task: z.enum(["embedding", "classification", "tabular"]),
  /** A name on Hugging Face, a folder, or (for a tabular model) an .onnx file. */
  model: z.string().min(1),
  /** The inputs that make up a tabular model's one row, in the order it was trained on. */
  features: z.array(z.string().min(1)).min(1).optional(),
});

const AdapterConfigSchema = z.discriminatedUnion("kind", [
  HttpAdapterSchema,
  McpAdapterSchema,
  A2aAdapterSchema,
  CommandAdapterSchema,
  ModelAdapterSchema,
  OnnxAdapterSchema,
]);
export type AdapterConfig = z.output<typeof AdapterConfigSchema>;
export type AdapterOfKind<Kind> = Extract<AdapterConfig, { kind: Kind }>;

export const ADAPTER_KINDS: readonly string[] = AdapterConfigSchema.options.map(({ shape }) => shape.kind.value);
/** The adapter kinds that run inside Weir, and so have no server or program to configure. */
const OTHER_KINDS = ["derived", "plan", "query", "grpc"];

interface Adapted {
  readonly name: string;
  readonly effect?: AgentEffect | undefined;
  readonly adapter?: { readonly kind: string } | undefined;
}

/** An agent's adapter with its defaults. An error names the field and never quotes its value, which may be a secret. */
export function parseAdapter({ name, adapter }: Adapted): AdapterConfig {
  const what = `The adapter of "${name}"`;
  if (adapter && !ADAPTER_KINDS.includes(adapter.kind)) {
    const nearest = didYouMean(adapter.kind, [...ADAPTER_KINDS, ...OTHER_KINDS]);
    throw new WeirError("invalid_agent", `${what} is of the unknown kind "${adapter.kind}".${nearest}`);
  }
  return parse(AdapterConfigSchema, adapter, { what, code: "invalid_agent" });
}

/**
 * Refuses a registration whose adapter is broken or holds a secret, and gives it the effect that its adapter implies
 * where it declares none. Call it before the registration reaches the log.
 */
export function checkAdapter<Agent extends Adapted>(agent: Agent): Agent & { readonly effect: AgentEffect } {
  const config = agent.adapter && !OTHER_KINDS.includes(agent.adapter.kind) ? parseAdapter(agent) : undefined;
  const effect = agent.effect ?? impliedEffect(config);
  if (effect) return { ...agent, effect };
  const choices = "read (it changes nothing), idempotent (it may safely run twice) or once (it must never repeat)";
  throw new WeirError("invalid_agent", `The command agent "${agent.name}" must declare its effect: ${choices}.`);
}

function impliedEffect(config: AdapterConfig | undefined): AgentEffect | undefined {
  if (config?.kind === "command") return undefined;
  if (config?.kind === "mcp" || config?.kind === "a2a") return "once";
  if (config?.kind !== "http") return "read";
  if (config.method === "POST" || config.method === "PATCH") return "once";
  return config.method === "PUT" || config.method === "DELETE" ? "idempotent" : "read";
}
