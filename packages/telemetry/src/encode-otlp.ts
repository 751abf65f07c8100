import { BinaryWriter, WireType } from "@bufbuild/protobuf/wire";
import type { Attributes, Span } from "./span-of.ts";

/** Field numbers from opentelemetry/proto/trace/v1/trace.proto and common/v1/common.proto. */
const REQUEST = { resourceSpans: 1 };
const RESOURCE_SPANS = { resource: 1, scopeSpans: 2 };
const RESOURCE = { attributes: 1 };
const SCOPE_SPANS = { scope: 1, spans: 2 };
const SCOPE = { name: 1 };
const SPAN = { traceId: 1, spanId: 2, parentId: 4, name: 5, kind: 6, start: 7, end: 8, attributes: 9, status: 15 };
const STATUS = { message: 2, code: 3 };
const KEY_VALUE = { key: 1, value: 2 };
const ANY_VALUE = { string: 1, int: 3, double: 4 };
const SPAN_KINDS = { internal: 1, server: 2, client: 3 };
const STATUS_ERROR = 2;

/** An `ExportTraceServiceRequest`. The spans are finished data, so OpenTelemetry's SDK would add only its size. */
export function encodeOtlp(resource: Attributes, spans: readonly Span[]): Uint8Array<ArrayBuffer> {
  const writer = new BinaryWriter();
  nested(writer, REQUEST.resourceSpans, () => {
    nested(writer, RESOURCE_SPANS.resource, () => writeAttributes(writer, RESOURCE.attributes, resource));
    nested(writer, RESOURCE_SPANS.scopeSpans, () => {
      nested(writer, SCOPE_SPANS.scope, () => writeText(writer, SCOPE.name, "weir"));
      for (const span of spans) nested(writer, SCOPE_SPANS.spans, () => writeSpan(writer, span));
    });
  });
  return writer.finish();
}

function writeSpan(writer: BinaryWriter, { place, name, kind, from, to, attributes, error }: Span): void {
  for (const field of ["traceId", "spanId", "parentId"] as const) {
    const id = place[field];
    if (id !== undefined) writer.tag(SPAN[field], WireType.LengthDelimited).bytes(Buffer.from(id, "hex"));
  }
  writeText(writer, SPAN.name, name);
  writer.tag(SPAN.kind, WireType.Varint).int32(SPAN_KINDS[kind]);
  writer.tag(SPAN.start, WireType.Bit64).fixed64(nanosOf(from));
  writer.tag(SPAN.end, WireType.Bit64).fixed64(nanosOf(to));
  writeAttributes(writer, SPAN.attributes, attributes);
  if (error === undefined) return;
  nested(writer, SPAN.status, () => {
    writeText(writer, STATUS.message, error);
    writer.tag(STATUS.code, WireType.Varint).int32(STATUS_ERROR);
  });
}

function writeAttributes(writer: BinaryWriter, field: number, attributes: Attributes): void {
  for (const [key, value] of Object.entries(attributes)) {
    if (value === undefined) continue;
    nested(writer, field, () => {
      writeText(writer, KEY_VALUE.key, key);
      nested(writer, KEY_VALUE.value, () => {
        if (typeof value === "string") writeText(writer, ANY_VALUE.string, value);
        else if (typeof value === "bigint") writer.tag(ANY_VALUE.int, WireType.Varint).int64(value);
        else writer.tag(ANY_VALUE.double, WireType.Bit64).double(value);
      });
    });
  }
}

function nested(writer: BinaryWriter, field: number, write: () => void): void {
  writer.tag(field, WireType.LengthDelimited).fork();
  write();
  writer.join();
}

function writeText(writer: BinaryWriter, field: number, text: string): void {
  writer.tag(field, WireType.LengthDelimited).string(text);
}

const nanosOf = (ms: number): bigint => BigInt(Math.max(0, Math.round(ms))) * 1_000_000n;
