import {
  AgentNameSchema,
  AgentSpecSchema,
  EffectSchema,
  isOutsideAdapter,
  JsonObjectSchema,
  JsonSchema,
} from "@weir/core";
import { z } from "zod";
import { checkAdapter } from "./adapters/index.ts";
import { SecretReferenceSchema } from "./adapters/secret-reference.ts";
import { defineRequest } from "./define-request.ts";
import { LEASE_GRANTED, LEASE_WANTED } from "./lease.ts";

export * from "./adapters/index.ts";

export const MAX_AGENTS_PER_REQUEST = 100_000;
export const MAX_AGENT_HITS = 10_000;
export const MAX_AGENT_OBSERVATIONS = 100_000;

const VersionSchema = z.int().positive();

/** How an agent that no code defines is run. The factory interprets it; the registry only keeps it. */
export const AgentAdapterSchema = z.object({ kind: z.string().min(1) }).catchall(JsonSchema);
export type AgentAdapter = z.output<typeof AgentAdapterSchema>;

/** Calls one version of `base` with these properties, and with these inputs added to the caller's. */
export const DerivedAdapterSchema = z.object({
  kind: z.literal("derived"),
  base: AgentNameSchema,
  version: VersionSchema,
  properties: JsonObjectSchema.default({}),
  inputs: JsonObjectSchema.default({}),
});
export type DerivedAdapter = z.output<typeof DerivedAdapterSchema>;

export const AgentDeploymentSchema = z.strictObject({
  image: z.string().min(1).optional(),
  /** As Kubernetes writes them: `{ cpu: "500m", memory: "1Gi" }`. */
  resources: z.record(z.string(), z.union([z.string(), z.number()])).optional(),
  replicas: z.int().nonnegative().optional(),
});

/** What one version of an agent holds. */
export const AgentRegistrationSchema = AgentSpecSchema.extend({
  owner: z.string().min(1).max(200).optional(),
  deployment: AgentDeploymentSchema.optional(),
  adapter: AgentAdapterSchema.optional(),
});
export type AgentRegistration = z.output<typeof AgentRegistrationSchema>;
export type AgentRegistrationInput = z.input<typeof AgentRegistrationSchema>;

export const RegisteredAgentSchema = AgentRegistrationSchema.extend({
  version: VersionSchema,
  /** It holds for every version. Search leaves a disabled agent out, and a plan must not use it. */
  disabled: z.boolean().default(false),
  /** On a derived agent that is disabled only because this one, which it calls, is. */
  disabledWith: z.string().optional(),
  /** A change waits for `agent.accept`. */
  held: z.boolean().optional(),
});
export type RegisteredAgent = z.output<typeof RegisteredAgentSchema>;

/**
 * Whether an agent's descriptions were written outside the company, as an imported tool's are, and so are untrusted.
 */
export function isDescribedOutside(agent: AgentRegistration | undefined): boolean {
  return isOutsideAdapter(agent?.adapter) && agent?.labels?.trusted !== true;
}

export const AgentChangeSchema = z.object({
  name: z.string(),
  /** The version that is now current. */
  version: VersionSchema,
  status: z.enum(["created", "updated", "unchanged", "held"]),
  /** Of an update: the first 20 fields that differ from the version that was current, with their values as clipped JSON. */
  changed: z.array(z.object({ field: z.string(), from: z.string(), to: z.string() })).optional(),
});
export type AgentChange = z.output<typeof AgentChangeSchema>;

export const agentRegister = defineRequest({
  tag: "agent.register",
  summary: "Registers agents. A changed agent gets a new version, and an unchanged one does not.",
  access: "developer",
  mode: "write",
  request: () =>
    z.object({
      /** An effect that is left out follows from the adapter. */
      agents: z.array(AgentRegistrationSchema.extend({ effect: EffectSchema.optional() })).max(MAX_AGENTS_PER_REQUEST),
      /** A change to a known agent waits for `agent.accept`, and its current version stays in force. */
      hold: z.boolean().default(false),
      /**
       * Keeps a known agent's `deployment`. A process that registers its own code sets this, since it cannot know its
       * image.
       */
      keepDeployment: z.boolean().optional(),
    }),
  reply: () => z.array(AgentChangeSchema),
  seal: async (request) => ({ ...request, agents: request.agents.map(checkAdapter) }),
});

export const agentImport = defineRequest({
  tag: "agent.import",
  summary: "Gives the agents in an OpenAPI document, an A2A card or written registrations. It registers nothing.",
  access: "developer",
  mode: "lookup",
  request: () =>
    z.strictObject({
      document: JsonSchema,
      /** Replaces the server that the document names. */
      baseUrl: z.string().min(1).optional(),
      prefix: z.string().min(1).optional(),
      secret: SecretReferenceSchema.optional(),
    }),
  reply: () =>
    z.object({
      agents: agentRegister.request.shape.agents,
      skipped: z.array(z.object({ name: z.string(), reason: z.string() })),
      notes: z.array(z.string()),
    }),
});

export const agentResolve = defineRequest({
  tag: "agent.resolve",
  summary: "Gives the agents that names, versions and capabilities stand for.",
  access: "viewer",
  mode: "lookup",
  request: () =>
    z.object({
      agents: z.array(z.object({ name: z.string(), version: VersionSchema.optional() })).default([]),
      capabilities: z.array(z.string()).default([]),
      /** The registry revision from an earlier reply to the same request. */
      revision: z.int().optional(),
      ...LEASE_WANTED,
    }),
  reply: () =>
    z.object({
      /** The registry's revision. If it equals the request's, nothing has changed and the lists are empty. */
      revision: z.int().optional(),
      ...LEASE_GRANTED,
      /** Those found by name, disabled ones too, in the order asked. */
      agents: z.array(RegisteredAgentSchema),
      /** The enabled agents of each capability that has any. */
      capabilities: z.record(z.string(), z.array(RegisteredAgentSchema)),
      unknown: z.array(
        z.object({
          kind: z.enum(["agent", "version", "capability"]),
          name: z.string(),
          version: VersionSchema.optional(),
          nearest: z.string().optional(),
        }),
      ),
    }),
});

export const AgentFilterSchema = z.object({
  names: z.array(z.string()).optional(),
  capability: z.string().optional(),
  owner: z.string().optional(),
  effect: EffectSchema.optional(),
  /** The adapter's kind, or "code" for agents without one. */
  kind: z.string().optional(),
  /** Leaves out agents that may charge more than this for one firing. */
  maxCostUsd: z.number().nonnegative().optional(),
});
export type AgentFilter = z.output<typeof AgentFilterSchema>;

export const AgentHitSchema = z.object({
  name: z.string(),
  /** Higher is better. Compare scores within one search only. */
  score: z.number(),
  /** The cosine between the agent and the nearest part of the query. Absent where search goes by words alone. */
  similarity: z.number().optional(),
  description: z.string(),
  why: z.array(z.string()),
  agent: RegisteredAgentSchema.optional(),
});
export type AgentHit = z.output<typeof AgentHitSchema>;

export const agentSearch = defineRequest({
  tag: "agent.search",
  summary: "Finds the enabled agents that suit a request, best first.",
  access: "viewer",
  mode: "lookup",
  request: () =>
    AgentFilterSchema.extend({
      query: z.string().regex(/\S/, "give some words to search for"),
      limit: z.int().min(1).max(MAX_AGENT_HITS).default(10),
      /** Adds the whole `agent` to each hit. */
      full: z.boolean().default(false),
    }),
  reply: () => z.array(AgentHitSchema),
});

const ListedAgentSchema = RegisteredAgentSchema.extend({
  /** Whether a factory that can run it is up. */
  live: z.boolean(),
});
export type ListedAgent = z.output<typeof ListedAgentSchema>;

export const agentList = defineRequest({
  tag: "agent.list",
  summary: "Lists the current version of each agent, by name.",
  access: "viewer",
  mode: "lookup",
  request: () => AgentFilterSchema,
  reply: () => z.array(ListedAgentSchema),
});

export const agentCatalog = defineRequest({
  tag: "agent.catalog",
  summary: "Gives all enabled agents, unless the asker's copy of them is still current.",
  access: "internal",
  mode: "lookup",
  request: () => z.object({ revision: z.int().optional(), ...LEASE_WANTED }),
  /** `agents` is absent where `revision` is the one that was sent. */
  reply: () => z.object({ revision: z.int(), agents: z.array(RegisteredAgentSchema).optional(), ...LEASE_GRANTED }),
});

const AgentDetailsSchema = ListedAgentSchema.extend({
  versions: z.array(VersionSchema),
  /** The change that waits for `agent.accept`. */
  pending: AgentRegistrationSchema.optional(),
  /** The saved plans and derived agents that name it. */
  usedBy: z.array(z.string()),
  /** How many past requests search finds it by. */
  uses: z.int(),
});
export type AgentDetails = z.output<typeof AgentDetailsSchema>;

export const agentShow = defineRequest({
  tag: "agent.show",
  summary: "Shows an agent, its versions, and what uses it.",
  access: "viewer",
  mode: "lookup",
  request: () => z.object({ name: z.string(), version: VersionSchema.optional() }),
  reply: () => AgentDetailsSchema,
});

export const agentDerive = defineRequest({
  tag: "agent.derive",
  summary: "Registers an agent that is another with some properties overridden or some inputs fixed.",
  access: "developer",
  mode: "write",
  request: () =>
    DerivedAdapterSchema.omit({ kind: true }).extend({
      name: AgentNameSchema,
      version: VersionSchema.optional(),
      description: z.string().max(20_000).optional(),
    }),
  reply: () => AgentChangeSchema,
});

export const agentRollback = defineRequest({
  tag: "agent.rollback",
  summary: "Makes another version of an agent the current one: the one before by default.",
  access: "developer",
  mode: "write",
  request: () => z.object({ name: z.string(), version: VersionSchema.optional() }),
  reply: () => AgentChangeSchema,
});

export const agentDisable = defineRequest({
  tag: "agent.disable",
  summary: "Takes an agent or a saved plan out of search and stops its firings, or puts it back.",
  access: "developer",
  mode: "write",
  request: () => z.object({ name: z.string(), disabled: z.boolean().default(true) }),
  reply: () => AgentChangeSchema,
});

export const agentAccept = defineRequest({
  tag: "agent.accept",
  summary: "Makes an agent's held change its current version.",
  access: "developer",
  mode: "write",
  request: () => z.object({ name: z.string() }),
  reply: () => AgentChangeSchema,
});

export const agentRemove = defineRequest({
  tag: "agent.remove",
  summary: "Removes an agent with all its versions. Without `force`, it refuses while a saved plan or agent uses it.",
  access: "developer",
  mode: "write",
  request: () => z.object({ name: z.string(), force: z.boolean().default(false) }),
  reply: () => z.object({ name: z.string(), usedBy: z.array(z.string()) }),
});

/** One use of an agent. Search learns from `request`, unless `quality` is under 0.5. */
export const AgentObservationSchema = z.object({
  agent: z.string().min(1),
  request: z.string().optional(),
  input: JsonSchema.optional(),
  output: JsonSchema.optional(),
  quality: z.number().min(0).max(1).optional(),
  costUsd: z.number().nonnegative().optional(),
  latencyMs: z.number().nonnegative().optional(),
});
export type AgentObservation = z.output<typeof AgentObservationSchema>;

/** The value of a one-way `agent.observe` message. It teaches search alone, and passes over unknown agents. */
export const AgentObservationsSchema = z.object({
  observations: z.array(AgentObservationSchema).max(MAX_AGENT_OBSERVATIONS),
});

export const agentLearn = defineRequest({
  tag: "agent.learn",
  summary: "Records uses of agents: search learns their requests, and the optimizer their cost, latency and quality.",
  access: "developer",
  mode: "write",
  request: () => AgentObservationsSchema,
  reply: () => z.object({ observed: z.int() }),
});
