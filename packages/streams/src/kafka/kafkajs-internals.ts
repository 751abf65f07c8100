/*
 * All that Weir uses of kafkajs beyond its declared API. The version is pinned, and the test beside this file fails
 * when one of these internals changes. Only Weir's own client objects are altered, never a prototype.
 */
import { createRequire } from "node:module";
import kafkajs, { type Broker, type Cluster, type Kafka, type KafkaConfig } from "kafkajs";

const CREATE_CLUSTER = "private:Kafka:createCluster";
const READ_UNCOMMITTED = 0;

interface RequestQueue {
  readonly pending: readonly unknown[];
  readonly throttledUntil: number;
  scheduleCheckPendingRequests(): void;
}

interface ConnectionPool {
  readonly pool: readonly { readonly requestQueue: RequestQueue }[];
  send(exchange: object): Promise<Buffer>;
}

type CreateCluster = (options: object) => Cluster & {
  readonly connectionPoolBuilder: { build(address?: object): Promise<ConnectionPool> };
};

/** A client, and a `Cluster` of its own: the request-level API, which kafkajs declares but offers no way to create. */
export function createClient(config: KafkaConfig): { kafka: Kafka; cluster: Cluster } {
  const kafka = new kafkajs.Kafka(config);
  const key = Object.getOwnPropertySymbols(kafka).find(({ description }) => description === CREATE_CLUSTER) as symbol;
  const factories = kafka as unknown as Record<symbol, CreateCluster>;
  const original = factories[key] as CreateCluster;
  const createCluster: CreateCluster = (options) => {
    const cluster = original(options);
    const { build } = cluster.connectionPoolBuilder;
    cluster.connectionPoolBuilder.build = async (address) => {
      const connections = await build(address);
      for (const { requestQueue } of connections.pool) stopIdleTimer(requestQueue);
      return connections;
    };
    return cluster;
  };
  // `kafka.admin()` creates its cluster through this too.
  factories[key] = createCluster;
  const options = { allowAutoTopicCreation: false, isolationLevel: READ_UNCOMMITTED, metadataMaxAge: 300_000 };
  return { kafka, cluster: createCluster(options) };
}

/** kafkajs 2.2.4 keeps setting a timer with a negative delay on every idle connection, which takes 5% of a core. */
function stopIdleTimer(queue: RequestQueue): void {
  const schedule = queue.scheduleCheckPendingRequests.bind(queue);
  queue.scheduleCheckPendingRequests = () => {
    if (queue.pending.length > 0 || queue.throttledUntil > Date.now()) schedule();
  };
}

export interface Api {
  readonly apiKey: number;
  readonly apiVersion: number;
  readonly apiName: string;
}

const unchanged = (bytes: Buffer): Buffer => bytes;

/**
 * Sends an encoded request over kafkajs's connection, which does TLS, the login and the timeouts, and gives the
 * response's body. Its own codec makes several buffers for each record, and cost more than all that Weir does with one.
 */
export function sendRequest(broker: Broker, api: Api, body: Buffer): Promise<Buffer> {
  const request = { ...api, encode: () => ({ buf: body, buffer: body }) };
  const { connectionPool } = broker as unknown as { connectionPool: ConnectionPool };
  return connectionPool.send({ request, response: { decode: unchanged, parse: unchanged } });
}

/** The error that kafkajs makes of a protocol error code, with the protocol's name for it as its `type`. */
export const errorOfCode: (code: number) => Error = createRequire(import.meta.url)(
  "kafkajs/src/protocol/error",
).createErrorFromCode;

export interface JoinedGroup {
  readonly generationId: number;
  readonly leaderId: string;
  readonly memberId: string;
  readonly members: readonly { readonly memberId: string; readonly memberMetadata: Buffer }[];
}

/** The requests of the group protocol, which kafkajs's brokers have but do not declare. */
export interface GroupCoordinator {
  joinGroup(request: object): Promise<JoinedGroup>;
  syncGroup(request: object): Promise<{ memberAssignment: Buffer }>;
  heartbeat(request: object): Promise<unknown>;
  leaveGroup(request: object): Promise<unknown>;
}

export async function findGroupCoordinator(cluster: Cluster, groupId: string): Promise<GroupCoordinator> {
  return (await cluster.findGroupCoordinator({ groupId })) as unknown as GroupCoordinator;
}
