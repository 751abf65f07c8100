import { type HrTime, type SpanContext, SpanKind, SpanStatusCode, TraceFlags } from "@opentelemetry/api";
import type { OTLPTraceExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import type { Resource } from "@opentelemetry/resources";
import type { Span } from "./span-of.ts";

type ReadableSpan = Parameters<OTLPTraceExporter["export"]>[0][number];

const KINDS = { internal: SpanKind.INTERNAL, server: SpanKind.SERVER, client: SpanKind.CLIENT };
const SCOPE = { name: "weir" };

const hrTimeOf = (ms: number): HrTime => [Math.floor(ms / 1000), Math.floor(ms % 1000) * 1_000_000];

/** A span as OpenTelemetry's exporters take it. A tracer cannot make it, since its ids derive from the log. */
export function readableSpan({ ids, name, kind, from, to, attributes, error }: Span, resource: Resource): ReadableSpan {
  const contextOf = (spanId: string): SpanContext => ({
    traceId: ids.traceId,
    spanId,
    traceFlags: TraceFlags.SAMPLED,
  });
  return {
    name,
    kind: KINDS[kind],
    spanContext: () => contextOf(ids.spanId),
    parentSpanContext: ids.parentId === undefined ? undefined : contextOf(ids.parentId),
    startTime: hrTimeOf(from),
    endTime: hrTimeOf(to),
    duration: hrTimeOf(to - from),
    ended: true,
    status: error === undefined ? { code: SpanStatusCode.UNSET } : { code: SpanStatusCode.ERROR, message: error },
    attributes: Object.fromEntries(Object.entries(attributes).filter(([, value]) => value !== undefined)),
    resource,
    instrumentationScope: SCOPE,
    links: [],
    events: [],
    droppedAttributesCount: 0,
    droppedEventsCount: 0,
    droppedLinksCount: 0,
  };
}
