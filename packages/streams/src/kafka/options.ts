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
  /** Asked at each login, so it should keep a token for as long as that is good. */
  token(): Promise<string>;
  readonly extensions?: Readonly<Record<string, string>>;
}

export interface KafkaLogOptions {
  /** Each is `HOST:PORT`. */
  readonly brokers: readonly string[];
  /** Starts the name of the topic and of every consumer group, so that deployments can share a cluster. `weir` unless said. */
  readonly prefix?: string;
  /** A topic that has fewer is given more. A new one gets 24 unless said. */
  readonly partitions?: number;
  /** For a new topic. Unless said, 3, or the number of brokers if that is less. */
  readonly replication?: number;
  readonly ssl?: boolean | ConnectionOptions;
  readonly sasl?: KafkaSasl;
  /** How long a silent member keeps its partitions. 10 seconds unless said. */
  readonly sessionTimeoutMs?: number;
  /** How long an append or a read waits for Kafka to come back before it fails. A minute unless said. */
  readonly outageTimeoutMs?: number;
}

export type KafkaSettings = KafkaLogOptions &
  Required<Pick<KafkaLogOptions, "prefix" | "sessionTimeoutMs" | "outageTimeoutMs">> & {
    readonly topic: string;
    /** How long the broker may hold a poll that has nothing to return. */
    readonly pollMs: number;
  };
