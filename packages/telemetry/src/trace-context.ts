import { createHash, randomBytes } from "node:crypto";

/** https://www.w3.org/TR/trace-context/ */
export interface TraceContext {
  readonly traceId: string;
  /** Undefined above the first span of a trace. */
  readonly spanId: string | undefined;
  readonly sampled: boolean;
}

/** Where one span stands in its trace. */
export interface SpanPlace extends TraceContext {
  readonly spanId: string;
  readonly parentId: string | undefined;
}

const TRACEPARENT = /^(?!ff)[\da-f]{2}-(?!0{32})([\da-f]{32})-(?!0{16})([\da-f]{16})-([\da-f]{2})(?:$|-)/;

const digest = (name: string): string => createHash("sha256").update(name).digest("hex");

/** A malformed header is passed over, as the standard asks. */
export function parseTraceparent(header: string | undefined): TraceContext | undefined {
  const [, traceId, spanId, flags = ""] = TRACEPARENT.exec(header ?? "") ?? [];
  return traceId === undefined ? undefined : { traceId, spanId, sampled: (Number.parseInt(flags, 16) & 1) === 1 };
}

export const traceparentOf = ({ traceId, spanId, sampled }: SpanPlace): string =>
  `00-${traceId}-${spanId}-0${Number(sampled)}`;

/** Ids derive from names, so a process that takes a session over continues its traces. */
export function traceNamed(name: string, ratio: number): TraceContext {
  const traceId = digest(name).slice(-32);
  return { traceId, spanId: undefined, sampled: Number.parseInt(traceId.slice(-8), 16) < ratio * 2 ** 32 };
}

export function spanNamed(name: string, { traceId, spanId: parentId, sampled }: TraceContext): SpanPlace {
  return { traceId, spanId: digest(name).slice(0, 16), parentId, sampled };
}

/** The span of a request that has just arrived. */
export function spanOfRequest(header: string | undefined, ratio: number): SpanPlace {
  const name = randomBytes(16).toString("hex");
  return spanNamed(name, parseTraceparent(header) ?? traceNamed(name, ratio));
}
