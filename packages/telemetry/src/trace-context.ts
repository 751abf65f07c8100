import { createHash, randomBytes } from "node:crypto";

/** https://www.w3.org/TR/trace-context/ */
export interface TraceContext {
  readonly traceId: string;
  /** The current span's id. Undefined if the trace has no span yet. */
  readonly spanId: string | undefined;
  readonly sampled: boolean;
}

/** The ids of one span, its parent and its trace. */
export interface SpanIds extends TraceContext {
  readonly spanId: string;
  readonly parentId: string | undefined;
}

const TRACEPARENT = /^(?!ff)[\da-f]{2}-(?!0{32})([\da-f]{32})-(?!0{16})([\da-f]{16})-([\da-f]{2})(?:$|-)/;

const digest = (name: string): string => createHash("sha256").update(name).digest("hex");

/** Parses a `traceparent` header. A malformed one is ignored, as the standard requires. */
export function parseTraceparent(header: string | undefined): TraceContext | undefined {
  const [, traceId, spanId, flags = ""] = TRACEPARENT.exec(header ?? "") ?? [];
  return traceId === undefined ? undefined : { traceId, spanId, sampled: (Number.parseInt(flags, 16) & 1) === 1 };
}

export const traceparentOf = ({ traceId, spanId, sampled }: SpanIds): string =>
  `00-${traceId}-${spanId}-0${Number(sampled)}`;

/**
 * The trace with this name. Its id derives from the name, so a process that takes over a session continues its traces.
 */
export function traceNamed(name: string, ratio: number): TraceContext {
  const traceId = digest(name).slice(-32);
  return { traceId, spanId: undefined, sampled: Number.parseInt(traceId.slice(-8), 16) < ratio * 2 ** 32 };
}

export function spanNamed(name: string, { traceId, spanId: parentId, sampled }: TraceContext): SpanIds {
  return { traceId, spanId: digest(name).slice(0, 16), parentId, sampled };
}

/** The span of a request that has just arrived. */
export function spanOfRequest(header: string | undefined, ratio: number): SpanIds {
  const name = randomBytes(16).toString("hex");
  return spanNamed(name, parseTraceparent(header) ?? traceNamed(name, ratio));
}
