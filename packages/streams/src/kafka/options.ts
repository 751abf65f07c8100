import type { ConnectionOptions } from "node:tls";

export type KafkaSasl =
  | {
      readonly mechanism: "plain" | "scram-sha-256" | "scram-sha-512";
      readonly username: string;
      readonly password: string;
    }
  | BearerLogin;

export interface BearerLogin {
  readonly mechanism: "oauthbearer";
  /** Returns the bearer token. It is called at each login, so it should cache the token until it expires. */
  token(): Promise<string>;
  readonly extensions?: Readonly<Record<string, string>>;
}

export interface KafkaLogOptions {
  /** Each is `HOST:PORT`. */
  readonly brokers: readonly string[];
  /**
   * The prefix of the topic's name and of every consumer group's, so that deployments can share a cluster. `weir` by
   * default.
   */
  readonly prefix?: string;
  /** The number of partitions. An existing topic with fewer is widened. A new one gets 24 by default. */
  readonly partitions?: number;
  /** The replication factor of a new topic. By default 3, or the number of brokers if that is less. */
  readonly replication?: number;
  readonly ssl?: boolean | ConnectionOptions;
  readonly sasl?: KafkaSasl;
  /** How long a silent member keeps its partitions. 10 seconds by default. */
  readonly sessionTimeoutMs?: number;
  /** How long an append or a read waits for Kafka to come back before it fails. A minute by default. */
  readonly outageTimeoutMs?: number;
}

export type KafkaSettings = KafkaLogOptions &
  Required<Pick<KafkaLogOptions, "prefix" | "sessionTimeoutMs" | "outageTimeoutMs">> & {
    readonly topic: string;
    /** How long the broker may hold a poll that has nothing to return. */
    readonly pollMs: number;
  };
