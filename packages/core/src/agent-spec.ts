import { z } from "zod";
import { type Json, JsonObjectSchema } from "./json.ts";
import { LabelsSchema } from "./labels.ts";
import { TagFilterSchema, TagsSchema } from "./tags.ts";

export const MAX_PLACE_MESSAGES = 10_000;

export const AgentNameSchema = z
  .string()
  .min(1)
  .max(200)
  .regex(/^[^\p{Cc}\s](?:[^\p{Cc}]*[^\p{Cc}\s])?$/u, "a name has no control characters and no space at either end");

/** Whether an agent is safe to run twice: `read` is, `idempotent` is when it honours our key, and `once` never is. */
export const EffectSchema = z.enum(["read", "idempotent", "once"]);
export type AgentEffect = z.infer<typeof EffectSchema>;

export const RiskTierSchema = z.enum(["low", "medium", "high"]);
export type RiskTier = z.infer<typeof RiskTierSchema>;

/** How the messages that wait in an agent's places are put together into firings. */
export const PairingSchema = z.union([
  z.enum(["zip", "latest", "cross"]),
  z.object({ kind: z.enum(["zip", "latest", "cross"]) }).transform(({ kind }) => kind),
  z.object({ kind: z.literal("key"), field: z.string().min(1) }),
  /** Without a count, it gathers until the messages' stream closes. */
  z.object({ kind: z.literal("collect"), count: z.int().min(1).max(MAX_PLACE_MESSAGES).optional() }),
]);
export type Pairing = z.output<typeof PairingSchema>;

/** Ports by name, each a JSON Schema. An input with `default`, or with `"x-optional": true`, may be left unfed. */
export const PortsSchema = z.record(z.string().min(1).max(200), JsonObjectSchema);
export type Ports = z.infer<typeof PortsSchema>;

export function isOptionalPort(port: Readonly<Record<string, Json | undefined>>): boolean {
  return port.default !== undefined || port["x-optional"] === true;
}

/** A streaming input takes another agent's chunks as they come. Its schema is that of one chunk. */
export function isStreamingPort(port: Readonly<Record<string, Json | undefined>>): boolean {
  return port["x-streaming"] === true;
}

/** An agent's definition without its code: what the registry stores and the planners read. */
export const AgentSpecSchema = z.object({
  name: AgentNameSchema,
  description: z.string().max(20_000).default(""),
  inputs: PortsSchema.default({}),
  outputs: PortsSchema.default({}),
  listen: z.record(z.string(), TagFilterSchema).optional(),
  pairing: PairingSchema.optional(),
  /** Added to the tags of every output. */
  tags: TagsSchema.optional(),
  /** Joined into the labels of every output. */
  labels: LabelsSchema.partial().optional(),
  /** The groups that the agent belongs to. It may be given data that is restricted to them. */
  audience: z.array(z.string().min(1)).optional(),
  /** The only agents that it may call, where `*` stands for any text. */
  calls: z.array(z.string().min(1)).optional(),
  /** The only sources that it, and whatever it calls, may query. */
  sources: z.array(z.string().min(1)).optional(),
  riskTier: RiskTierSchema.optional(),
  properties: JsonObjectSchema.optional(),
  capability: z.string().min(1).optional(),
  /** False keeps the task planner from choosing it. A plan can still name it. */
  plannable: z.boolean().optional(),
  effect: EffectSchema.default("read"),
  /** The most that one firing charges. It is reserved from the budget before the firing starts. */
  maxCostUsd: z.number().nonnegative().optional(),
  /** What the optimizer assumes until it has measured the agent. */
  expected: z
    .object({
      costUsd: z.number().nonnegative(),
      latencyMs: z.number().nonnegative(),
      quality: z.number().min(0).max(1),
    })
    .partial()
    .optional(),
  timeoutMs: z
    .int()
    .positive()
    .max(2 ** 31 - 1)
    .optional(),
  retries: z.int().min(0).max(100).optional(),
});
export type AgentSpec = z.output<typeof AgentSpecSchema>;
export type AgentSpecInput = z.input<typeof AgentSpecSchema>;
