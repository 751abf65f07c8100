import { connect as connectPlain, isIP, type Socket } from "node:net";
import { connect as connectSecure } from "node:tls";
import kafkajs, { type Cluster, type ISocketFactoryArgs, type Kafka, type SASLOptions } from "kafkajs";
import { bearerLogin } from "./bearer-login.ts";
import { createClient } from "./kafkajs-internals.ts";
import type { KafkaSettings } from "./options.ts";

const CONNECTION_TIMEOUT_MS = 10_000;
export const REQUEST_TIMEOUT_MS = 20_000;
const KEEP_ALIVE_MS = 60_000;

let channelsOpened = 0;

/**
 * One set of connections to the brokers, used at the level of single requests. kafkajs's own producer and consumer are
 * left out: they retry, reorder and skip in ways that lose messages. After any fault a channel is destroyed, never
 * reused, so no stale metadata or half-read response outlives the fault.
 */
export class Channel {
  readonly kafka: Kafka;
  readonly cluster: Cluster;
  readonly #sockets = new Set<Socket>();
  #destroyed = false;

  constructor({ brokers, ssl, sasl, prefix }: KafkaSettings) {
    const first = channelsOpened++ % brokers.length;
    const { kafka, cluster } = createClient({
      brokers: [...brokers.slice(first), ...brokers.slice(0, first)],
      ssl,
      // Pass a copy: kafkajs caches its login in the object, where it would outlive a change of password.
      sasl: sasl?.mechanism === "oauthbearer" ? bearerLogin(sasl) : sasl && ({ ...sasl } as SASLOptions),
      clientId: prefix,
      connectionTimeout: CONNECTION_TIMEOUT_MS,
      requestTimeout: REQUEST_TIMEOUT_MS,
      retry: { retries: 0 },
      logLevel: kafkajs.logLevel.NOTHING,
      socketFactory: (options) => this.#openSocket(options),
    });
    this.kafka = kafka;
    this.cluster = cluster;
  }

  /** Fails whatever is in flight, without waiting out a long poll. */
  destroy(): void {
    if (this.#destroyed) return;
    this.#destroyed = true;
    for (const socket of this.#sockets) socket.destroy(new Error("the connection was given up"));
  }

  #openSocket({ host, port, ssl, onConnect }: ISocketFactoryArgs): Socket {
    if (this.#destroyed) throw new Error("the connection was given up");
    const socket = ssl
      ? connectSecure({ host, port, servername: isIP(host) ? undefined : host, ...ssl }, onConnect)
      : connectPlain({ host, port }, onConnect);
    this.#sockets.add(socket);
    socket.once("close", () => this.#sockets.delete(socket));
    return socket.setNoDelay(true).setKeepAlive(true, KEEP_ALIVE_MS);
  }
}
