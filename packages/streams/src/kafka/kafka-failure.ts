import { messageOf, WeirError } from "@weir/core";

const CHECK_RIGHTS = "Give this user rights to the topics and the groups that start with the prefix.";

const CREATE_IT_YOURSELF = "Create the topic yourself, with the settings that the cluster allows.";

/** Advice for each Kafka error that a retry cannot fix. */
const REMEDIES: Readonly<Record<string, string>> = {
  KafkaJSSASLAuthenticationError: "Check the SASL mechanism, and the user name and password or the token.",
  UNSUPPORTED_SASL_MECHANISM: "Choose a SASL mechanism that the brokers have enabled.",
  TOPIC_AUTHORIZATION_FAILED: CHECK_RIGHTS,
  GROUP_AUTHORIZATION_FAILED: CHECK_RIGHTS,
  CLUSTER_AUTHORIZATION_FAILED: CHECK_RIGHTS,
  INVALID_REPLICATION_FACTOR: "Ask for no more replicas than there are brokers.",
  INVALID_SESSION_TIMEOUT: "Choose a session timeout between the brokers' group.min and group.max.session.timeout.ms.",
  MESSAGE_TOO_LARGE: "Raise the topic's max.message.bytes to 1 MiB or more.",
  POLICY_VIOLATION: CREATE_IT_YOURSELF,
  INVALID_CONFIG: CREATE_IT_YOURSELF,
  INVALID_PARTITIONS: "Ask for a number of partitions that the cluster allows.",
};

interface KafkaError {
  readonly name?: string;
  /** The protocol's name for the error. */
  readonly type?: string;
  readonly partition?: number;
  readonly cause?: unknown;
  readonly errors?: readonly unknown[];
}

/** The error that kafkajs has wrapped in its retries and aggregates. */
export function rootCauseOf(error: unknown): KafkaError {
  const outer: KafkaError = error ?? {};
  const inner = outer.errors?.[0] ?? outer.cause;
  return inner && inner !== error ? rootCauseOf(inner) : outer;
}

export const remedyOf = ({ type, name }: KafkaError): string | undefined => REMEDIES[type ?? name ?? ""];

/** The error to report at once, or undefined if the failure may be transient. */
export function permanentFailure(error: unknown): WeirError | undefined {
  if (error instanceof WeirError) return error.retryable ? undefined : error;
  const root = rootCauseOf(error);
  if (root instanceof WeirError) return permanentFailure(root);
  const remedy = remedyOf(root);
  return remedy
    ? new WeirError("log_refused", `Kafka refused: ${messageOf(root)}. ${remedy}`, { cause: error })
    : undefined;
}

export function unavailable(brokers: readonly string[], cause: unknown): WeirError {
  const remedy = "Check that the brokers run, and the address and TLS settings.";
  const message = `Kafka at ${brokers.join(",")} does not answer: ${messageOf(rootCauseOf(cause))}. ${remedy}`;
  return new WeirError("log_unavailable", message, { cause, retryable: true });
}

export function truncated(partition: number, offset: number): WeirError {
  const why =
    "Retention has deleted it, or the topic was made anew. Keep the archiver running, and raise retention.ms. See: weir repair";
  return new WeirError("log_truncated", `Partition ${partition} does not hold offset ${offset}. ${why}`, {
    details: { partition, offset },
  });
}
