import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { BinaryReader, WireType } from "@bufbuild/protobuf/wire";
import { onTestFinished } from "vitest";

/** A protobuf message's fields by number, each as a list. */
function fieldsOf(bytes: Uint8Array) {
  const fields = {};
  for (const reader = new BinaryReader(bytes); reader.pos < reader.len; ) {
    const [number, type] = reader.tag();
    const value =
      type === WireType.Varint
        ? Number(reader.int64())
        : Buffer.from(type === WireType.LengthDelimited ? reader.bytes() : reader.skip(type));
    fields[number] = [...(fields[number] ?? []), value];
  }
  return fields;
}

function spanOf(bytes: Uint8Array) {
  const span = fieldsOf(bytes);
  const attributes = span[9].map(fieldsOf).map(({ 1: [key], 2: [any] }) => {
    const { 1: text, 3: integer, 4: double } = fieldsOf(any);
    return [String(key), text ? String(text[0]) : (integer?.[0] ?? double[0].readDoubleLE())];
  });
  const [traceId, id, parent] = [1, 2, 4].map((field) => span[field]?.[0].toString("hex"));
  const [from, to] = [7, 8].map((field) => Number(span[field][0].readBigUInt64LE() / 1_000_000n));
  const error = span[15] && fieldsOf(span[15][0])[2]?.[0].toString();
  return { traceId, id, parent, name: String(span[5][0]), from, to, error, attributes: Object.fromEntries(attributes) };
}

/** Takes OTLP over HTTP until the test ends. */
export async function startCollector() {
  const spans: ReturnType<typeof spanOf>[] = [];
  const server = createServer(async (request, response) => {
    const body = await buffer(request);
    collector.requests.push({ headers: request.headers, body });
    if (collector.status === 200 && request.url === "/v1/traces")
      spans.push(...fieldsOf(fieldsOf(fieldsOf(body)[1][0])[2][0])[2].map(spanOf));
    response.writeHead(collector.status).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const collector = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    status: 200,
    requests: [],
    spans,
    named: (name: string) => spans.find((span) => span.name === name),
    /** The names from the top of a trace down to this span. */
    pathTo(name: string): string[] {
      const path = [];
      for (let span = collector.named(name); span; ) {
        const { parent, traceId } = span;
        path.unshift(span.name);
        span = spans.find((other) => other.id === parent && other.traceId === traceId);
      }
      return path;
    },
  };
  return collector;
}
