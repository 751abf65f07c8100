import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const ports = (name) =>
  `{"type":"object","properties":{"${name}":{"type":"integer","maximum":9223372036854775807}},"required":["${name}"]}`;

/** Answers one line of JSON-RPC as a server in a language with 64-bit integers would: `next` adds one to its `id`. */
export function answer(line) {
  const { id, method, params } = JSON.parse(line);
  const digits = /"arguments":\{"id":(\d+)\}/.exec(line)?.[1];
  const results = {
    initialize: `{"protocolVersion":"${params?.protocolVersion}","capabilities":{"tools":{}},"serverInfo":{"name":"ledger","version":"1"}}`,
    "tools/list": `{"tools":[{"name":"next","inputSchema":${ports("id")},"outputSchema":${ports("following")}}]}`,
    "tools/call": `{"content":[],"structuredContent":{"following":${BigInt(digits ?? -1) + 1n}}}`,
  };
  return id === undefined ? undefined : `{"jsonrpc":"2.0","id":${id},"result":${results[method]}}`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for await (const line of createInterface({ input: process.stdin })) if (answer(line)) console.log(answer(line));
}
