import { messageOf, WeirError } from "@weir/core";

export type SourceErrorCode =
  "unreachable" | "tls_failed" | "wrong_password" | "permission_denied" | "not_found" | "read_only" | "bad_query";

const NETWORK_CODES = /^(?:ECONN\w+|ENOTFOUND|EAI_AGAIN|ETIMEDOUT|E\w+UNREACH|EPIPE)$/;

const TLS_CODES = /CERT|SSL|TLS|SELF_SIGNED|^UNABLE_TO_|^EPROTO$/;
/** Most drivers wrap a failure of TLS in an error of their own, and keep only its text. */
const TLS_WORDS = /\b(?:SSL|TLS)\b|certificate|secure connection|insecure transport|no encryption/;

const MESSAGES: Readonly<Record<SourceErrorCode, (source: string, reason: string) => string>> = {
  unreachable: (source, reason) =>
    `The source "${source}" cannot be reached (${reason}). Check the host and port, and that the server is running.`,
  tls_failed: (source, reason) =>
    `TLS with the source "${source}" failed (${reason}). Check that the server offers TLS, and the sslmode and CA file in the URL.`,
  wrong_password: (source, reason) =>
    `The source "${source}" refused the user name or password (${reason}). Add it again with the right ones.`,
  permission_denied: (source, reason) =>
    `The user of the source "${source}" lacks a permission (${reason}). Grant it read access.`,
  not_found: (source, reason) => `The source "${source}" has no such database (${reason}). Check the name in its URL.`,
  read_only: (source, reason) => `A query may only read, and "${source}" refused this one (${reason}).`,
  bad_query: (_source, reason) => reason,
};

/** A driver's error, worded the same way for every kind of source. */
export function sourceError(given: SourceErrorCode, source: string, cause: unknown): WeirError {
  if (cause instanceof WeirError) return cause;
  const errorCode = (given === "unreachable" || given === "wrong_password") && isTlsError(cause) ? "tls_failed" : given;
  const reason = messageOf(cause).trim() || codeOf(cause);
  const brief = errorCode === "bad_query" ? reason : reason.replace(/\.?(?:\n[\s\S]*)?$/, "");
  return new WeirError(errorCode, MESSAGES[errorCode](source, brief), { retryable: errorCode === "unreachable" });
}

export function codeOf(error: unknown): string {
  return String((error as { code?: unknown } | null | undefined)?.code ?? "");
}

export function isNetworkError(error: unknown): boolean {
  return NETWORK_CODES.test(codeOf(error));
}

/** A connection that is cut, even in the midst of a handshake, may be an outage, and is worth trying again. */
export function isTlsError(error: unknown): boolean {
  if (TLS_CODES.test(codeOf(error))) return true;
  return !isNetworkError(error) && TLS_WORDS.test(messageOf(error)) && !/disconnected before/.test(messageOf(error));
}
