import { SharedBudgetsSchema } from "@weir/agent";
import { GatewaySettingsSchema } from "@weir/gateway";
import { ApplicationSchema, SourceSpecSchema } from "@weir/messages";
import { EmbeddingServerSchema, ModelSettingsSchema } from "@weir/models";
import { PolicySchema } from "@weir/policy";
import { ReconcilerSettingsSchema } from "@weir/reconciler";
import { z } from "zod";

const SecretReferenceSchema = z
  .string()
  .regex(/^(?:env|file):./, "give a reference, env:NAME or file:PATH, not the secret itself");

const KafkaLoginSchema = z.discriminatedUnion("mechanism", [
  z.strictObject({
    mechanism: z.enum(["plain", "scram-sha-256", "scram-sha-512"]),
    username: z.string(),
    password: SecretReferenceSchema,
  }),
  z
    .strictObject({
      mechanism: z.literal("oauthbearer"),
      token: SecretReferenceSchema.optional(),
      /** Where `username` and `password`, as an OAuth client's id and secret, get a token. */
      tokenUrl: z.url({ protocol: /^https?$/ }).optional(),
      username: z.string().optional(),
      password: SecretReferenceSchema.optional(),
      scope: z.string().optional(),
      extensions: z.record(z.string().regex(/^[A-Za-z]+$/), z.string()).optional(),
    })
    .refine(
      ({ token, tokenUrl, username, password }) => (tokenUrl ? username && password && !token : token),
      "give either a token, or a tokenUrl with a username and a password",
    ),
  z.strictObject({
    mechanism: z.literal("aws-msk-iam"),
    region: z.string().regex(/^[a-z0-9-]+$/, "give a region such as eu-west-1"),
  }),
]);

const KafkaSchema = z.strictObject({
  brokers: z.array(z.string().regex(/^\S+:\d+$/, "give HOST:PORT")).min(1),
  prefix: z.string().optional(),
  partitions: z.int().min(1).max(9_999).optional(),
  replication: z.int().positive().optional(),
  sessionTimeoutMs: z.int().positive().optional(),
  outageTimeoutMs: z.int().positive().optional(),
  /** `true`, or the PEM files of a private CA and of a client's certificate and key. */
  ssl: z
    .union([z.boolean(), z.strictObject({ ca: z.string(), cert: z.string(), key: z.string() }).partial()])
    .optional(),
  sasl: KafkaLoginSchema.optional(),
});

const TelemetrySchema = z.strictObject({
  /** Serves `/metrics` beside `/healthz`. */
  metrics: z.boolean().default(false),
  /** A second port of the gateway's, on which they need no credential. */
  metricsPort: z.int().min(0).max(65_535).optional(),
  logFormat: z.enum(["text", "json"]).default("text"),
  /** A collector that takes OTLP over HTTP. Without one, no spans are sent. */
  otlpEndpoint: z.url({ protocol: /^https?$/, error: "give a URL such as http://collector:4318" }).optional(),
  otlpHeaders: SecretReferenceSchema.optional(),
  serviceName: z.string().min(1).default("weir"),
  /** The share that is kept of the traces that begin in Weir. */
  traceRatio: z.number().min(0).max(1).default(1),
  /** Puts prompts, answers, inputs and outputs in spans. */
  traceContent: z.boolean().default(false),
});

/** What `weir.yaml` may hold. */
export const SettingsSchema = z.strictObject({
  dataDir: z.string().min(1).default(".weir"),
  /** The gateway that the CLI talks to, in place of opening the data folder. */
  url: z.url({ protocol: /^https?$/ }).optional(),
  port: z.int().min(0).max(65_535).default(7411),
  /** Where the API listens. Any address but loopback needs authentication. */
  host: z.string().min(1).default("127.0.0.1"),
  gateway: GatewaySettingsSchema.prefault({}),
  /** Where agents in other languages attach. */
  grpcPort: z.int().min(0).max(65_535).optional(),
  /** Where the gateway serves the session API over gRPC. */
  sessionsGrpcPort: z.int().min(0).max(65_535).optional(),
  /** Modules whose exports are agents. */
  agents: z.array(z.string()).default([]),
  /** Modules whose exports are connectors. */
  connectors: z.array(z.string()).default([]),
  sources: z.array(SourceSpecSchema).default([]),
  applications: z.record(z.string(), ApplicationSchema).default({}),
  budgets: SharedBudgetsSchema.optional(),
  /** A policy file, or what one would hold. */
  policy: z.union([z.string().min(1), PolicySchema]).optional(),
  /** The default chat model: a name in `models`, PROVIDER/NAME, a model at OPENAI_BASE_URL, or a .gguf file. */
  model: z.string().min(1).optional(),
  models: z.record(z.string(), ModelSettingsSchema).default({}),
  /** A model on Hugging Face, a folder, PROVIDER/NAME or a server's settings. With `false`, search goes by words alone. */
  embedding: z.union([z.boolean(), z.string().min(1), EmbeddingServerSchema]).default(true),
  /** A cross-encoder on Hugging Face or in a folder, which orders the best rows of a `retrieve` step anew. */
  reranker: z.string().min(1).optional(),
  strategy: z.enum(["grounded", "model"]).optional(),
  /** The most turns, runs and queries that one gateway may have open. Past it, new ones are refused. */
  backlog: z.int().positive().default(1_000),
  /** How long an instruction waits for an agent that no live factory hosts. */
  unservedMs: z.int().positive().optional(),
  /** With it, an agent that has an image runs in a Deployment of its own, and in no other factory of a cluster. */
  reconciler: ReconcilerSettingsSchema.optional(),
  telemetry: TelemetrySchema.prefault({}),
  /** Sessions with no open work are erased after this many idle days. By default, they are kept for ever. */
  retentionDays: z.number().positive().optional(),
  /** Encrypts stored passwords. Without it, embedded mode keeps a key of its own in the data folder. */
  secretKey: SecretReferenceSchema.optional(),
  kafka: KafkaSchema.optional(),
  mongodb: z.strictObject({ url: z.string().regex(/^mongodb(?:\+srv)?:\/\//, "give a mongodb:// URL") }).optional(),
  qdrant: z
    .strictObject({ url: z.url(), apiKey: SecretReferenceSchema.optional(), prefix: z.string().optional() })
    .optional(),
});
export type SettingsInput = z.input<typeof SettingsSchema>;

export type Settings = z.output<typeof SettingsSchema>;
