import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { freePort } from "../../scripts/servers/ports.mjs";
import type { ServerName } from "./servers.ts";

const STARTUP_TIMEOUT_MS = 120_000;

interface Image {
  readonly name: string;
  readonly port: number;
  readonly ready: RegExp;
  /** With `HOST` for the host and port. */
  readonly address: string;
  environment?(host: string): Record<string, string>;
}

const IMAGES: Partial<Record<ServerName, Image>> = {
  kafka: {
    name: "apache/kafka:4.1.0",
    port: 9092,
    ready: /Kafka Server started/,
    address: "HOST",
    environment: (host) => ({
      KAFKA_NODE_ID: "1",
      KAFKA_PROCESS_ROLES: "broker,controller",
      KAFKA_LISTENERS: "PLAINTEXT://:9092,INTERNAL://:9094,CONTROLLER://:9093",
      KAFKA_ADVERTISED_LISTENERS: `PLAINTEXT://${host},INTERNAL://localhost:9094`,
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: "PLAINTEXT:PLAINTEXT,INTERNAL:PLAINTEXT,CONTROLLER:PLAINTEXT",
      KAFKA_INTER_BROKER_LISTENER_NAME: "INTERNAL",
      KAFKA_CONTROLLER_LISTENER_NAMES: "CONTROLLER",
      KAFKA_CONTROLLER_QUORUM_VOTERS: "1@localhost:9093",
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1",
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: "0",
      KAFKA_GROUP_MIN_SESSION_TIMEOUT_MS: "1000",
    }),
  },
  mongodb: { name: "mongo:8.0", port: 27017, ready: /Waiting for connections/, address: "mongodb://HOST" },
  postgres: {
    name: "postgres:17",
    port: 5432,
    ready: /listening on IPv4/,
    address: "postgres://postgres@HOST/postgres",
    environment: () => ({ POSTGRES_HOST_AUTH_METHOD: "trust" }),
  },
  mariadb: {
    name: "mariadb:10.11",
    port: 3306,
    ready: /port: 3306/,
    address: "mysql://root@HOST/mysql",
    environment: () => ({ MARIADB_ALLOW_EMPTY_ROOT_PASSWORD: "1" }),
  },
  valkey: { name: "valkey/valkey:9", port: 6379, ready: /Ready to accept connections/, address: "redis://HOST" },
  neo4j: {
    name: "neo4j:5.26",
    port: 7687,
    ready: /Started\./,
    address: "bolt://HOST",
    environment: () => ({ NEO4J_AUTH: "none", NEO4J_dbms_usage__report_enabled: "false" }),
  },
  qdrant: {
    name: "qdrant/qdrant:v1.18.0",
    port: 6333,
    ready: /HTTP listening/,
    address: "http://HOST",
    environment: () => ({ QDRANT__TELEMETRY_DISABLED: "true" }),
  },
};

/** Starts the server in a container that ends with this process, and gives its address. Without Docker, `undefined`. */
export async function startContainer(name: ServerName): Promise<string | undefined> {
  const image = IMAGES[name];
  if (!image || !dockerIsSetUp()) return undefined;
  const { GenericContainer, getContainerRuntimeClient, Wait } = await import("testcontainers");
  const docker = await getContainerRuntimeClient().catch(() => undefined);
  if (!docker) return undefined;
  // Chosen first, because Kafka must be told the address that its clients will use.
  const port = await freePort();
  const host = `${docker.info.containerRuntime.host}:${port}`;
  await new GenericContainer(image.name)
    .withExposedPorts({ container: image.port, host: port })
    .withEnvironment(image.environment?.(host) ?? {})
    .withWaitStrategy(Wait.forLogMessage(image.ready))
    .withStartupTimeout(STARTUP_TIMEOUT_MS)
    .start();
  return image.address.replace("HOST", host);
}

function dockerIsSetUp(): boolean {
  const sockets = ["/var/run/docker.sock", join(homedir(), ".docker/run/docker.sock")];
  return Boolean(process.env.DOCKER_HOST) || sockets.some((socket) => existsSync(socket));
}
