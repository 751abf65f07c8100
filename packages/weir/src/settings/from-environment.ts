import { WeirError } from "@weir/core";
import { misspeltVariables } from "./misspelt-variables.ts";

export type Variables = Readonly<Record<string, string | undefined>>;

/** Where a setting came from, for errors, and what it says. */
export interface Layer {
  readonly origin: string;
  readonly values: Readonly<Record<string, unknown>>;
}

type Read = (text: string, name: string) => unknown;

const text: Read = (value) => value;
const number: Read = (value) => (Number.isNaN(Number(value)) ? value : Number(value));
const list: Read = (value) => value.split(",").flatMap((item) => item.trim() || []);
const switchOrText: Read = (value) =>
  /^(?:1|true|on|yes)$/i.test(value) ? true : /^(?:0|false|off|no|none)$/i.test(value) ? false : value;
/** A secret stays in the environment, and the settings hold only its name. */
const secret: Read = (_value, name) => `env:${name}`;

export const VARIABLES: Readonly<Record<string, readonly [path: string, read: Read]>> = {
  WEIR_DATA_DIR: ["dataDir", text],
  WEIR_URL: ["url", text],
  WEIR_HOST: ["host", text],
  WEIR_AUTH: ["gateway.auth", switchOrText],
  WEIR_CORS: ["gateway.cors", list],
  WEIR_OIDC_ISSUER: ["gateway.oidc.issuer", text],
  WEIR_OIDC_AUDIENCE: ["gateway.oidc.audience", text],
  WEIR_OIDC_CLIENT_ID: ["gateway.oidc.clientId", text],
  WEIR_PORT: ["port", number],
  WEIR_GRPC_PORT: ["grpcPort", number],
  WEIR_SESSIONS_GRPC_PORT: ["sessionsGrpcPort", number],
  WEIR_AGENTS: ["agents", list],
  WEIR_CONNECTORS: ["connectors", list],
  WEIR_POLICY: ["policy", text],
  WEIR_MODEL: ["model", text],
  WEIR_EMBEDDING: ["embedding", switchOrText],
  WEIR_RERANKER: ["reranker", text],
  WEIR_STRATEGY: ["strategy", text],
  WEIR_BACKLOG: ["backlog", number],
  WEIR_UNSERVED_MS: ["unservedMs", number],
  WEIR_RETENTION_DAYS: ["retentionDays", number],
  WEIR_SECRET_KEY: ["secretKey", secret],
  WEIR_METRICS: ["telemetry.metrics", switchOrText],
  WEIR_METRICS_PORT: ["telemetry.metricsPort", number],
  WEIR_LOG_FORMAT: ["telemetry.logFormat", text],
  WEIR_TRACE_RATIO: ["telemetry.traceRatio", number],
  WEIR_TRACE_CONTENT: ["telemetry.traceContent", switchOrText],
  OTEL_EXPORTER_OTLP_ENDPOINT: ["telemetry.otlpEndpoint", text],
  OTEL_EXPORTER_OTLP_HEADERS: ["telemetry.otlpHeaders", secret],
  OTEL_SERVICE_NAME: ["telemetry.serviceName", text],
  WEIR_KAFKA_BROKERS: ["kafka.brokers", list],
  WEIR_KAFKA_PREFIX: ["kafka.prefix", text],
  WEIR_KAFKA_PARTITIONS: ["kafka.partitions", number],
  WEIR_KAFKA_REPLICATION: ["kafka.replication", number],
  WEIR_KAFKA_SESSION_TIMEOUT_MS: ["kafka.sessionTimeoutMs", number],
  WEIR_KAFKA_OUTAGE_TIMEOUT_MS: ["kafka.outageTimeoutMs", number],
  WEIR_KAFKA_SSL: ["kafka.ssl", switchOrText],
  WEIR_KAFKA_SSL_CA: ["kafka.ssl.ca", text],
  WEIR_KAFKA_SSL_CERT: ["kafka.ssl.cert", text],
  WEIR_KAFKA_SSL_KEY: ["kafka.ssl.key", text],
  WEIR_KAFKA_SASL_MECHANISM: ["kafka.sasl.mechanism", text],
  WEIR_KAFKA_SASL_USERNAME: ["kafka.sasl.username", text],
  WEIR_KAFKA_SASL_PASSWORD: ["kafka.sasl.password", secret],
  WEIR_KAFKA_SASL_TOKEN: ["kafka.sasl.token", secret],
  WEIR_KAFKA_SASL_TOKEN_URL: ["kafka.sasl.tokenUrl", text],
  WEIR_KAFKA_SASL_SCOPE: ["kafka.sasl.scope", text],
  WEIR_KAFKA_SASL_REGION: ["kafka.sasl.region", text],
  WEIR_MONGODB_URL: ["mongodb.url", text],
  WEIR_QDRANT_URL: ["qdrant.url", text],
  WEIR_QDRANT_API_KEY: ["qdrant.apiKey", secret],
  WEIR_QDRANT_PREFIX: ["qdrant.prefix", text],
};

const READ_ELSEWHERE = ["WEIR_CONFIG", "WEIR_TOKEN", "WEIR_MODEL_THREADS"];

/** One layer for each `WEIR_*` variable that is set and not empty. A misspelt one is refused. */
export function layersOfEnvironment(env: Variables): Layer[] {
  const given = Object.keys(env).filter((name) => env[name]?.trim());
  const lines = misspeltVariables(given, [...Object.keys(VARIABLES), ...READ_ELSEWHERE]).map(
    ([name, nearest]) => `  ${name} (from the environment) is not a setting. Did you mean "${nearest}"?`,
  );
  if (lines.length > 0) throw new WeirError("invalid_settings", ["The settings are not valid.", ...lines].join("\n"));
  return Object.entries(VARIABLES).flatMap(([name, [path, read]]) => {
    const value = env[name]?.trim();
    if (!value) return [];
    const values = path.split(".").reduceRight((inner, key): unknown => ({ [key]: inner }), read(value, name));
    return [{ origin: name, values: values as Layer["values"] }];
  });
}
