import { type Json, type JsonObject, markInputs, ownValue, type Ports, WeirError } from "@weir/core";
import type { HttpAdapter, HttpParameter } from "@weir/messages";
import { checkedHeader } from "./checked-header.ts";
import { bodyKind, encodeBody } from "./encode-body.ts";
import { serializeParameter } from "./serialize-parameter.ts";

const PLACEHOLDER = /\{([^{}]+)\}/g;
const JSON_BODY = { mediaType: "application/json", files: [], separators: {} };

export interface HttpRequest {
  readonly url: string;
  readonly headers: Record<string, string>;
  readonly body: Uint8Array | undefined;
}

/** The names in braces in a URL. */
export function placeholdersOf(url: string): string[] {
  return [...url.matchAll(PLACEHOLDER)].map(([, name = ""]) => name);
}

/** Puts each input in its place. Whatever an input holds, it stays one value. */
export async function buildRequest(adapter: HttpAdapter, inputs: JsonObject, ports: Ports = {}): Promise<HttpRequest> {
  const body: HttpAdapter["body"] =
    adapter.body ?? (["POST", "PUT", "PATCH"].includes(adapter.method) ? JSON_BODY : undefined);
  const placeholders = placeholdersOf(adapter.url);
  const placed = { path: new Map<string, string>(), query: [] as string[], cookie: [] as string[] };
  const headers: Record<string, string> = { accept: "application/json, */*;q=0.8" };
  const fields: [string, Json][] = [];
  const forBody = body && bodyKind(body.mediaType) === "json" ? markInputs(inputs, ports) : inputs;

  for (const [input, value = null] of Object.entries(inputs)) {
    const implied: HttpParameter | undefined = placeholders.includes(input)
      ? { in: "path" }
      : body
        ? undefined
        : { in: "query" };
    const parameter = ownValue(adapter.parameters, input) ?? implied;
    if (!parameter) fields.push([input, forBody[input] ?? null]);
    if (!parameter || value === null) continue;
    const name = parameter.name ?? input;
    const text = serializeParameter(name, value, parameter);
    if (parameter.in === "path") placed.path.set(name, text);
    else if (parameter.in === "header") headers[name.toLowerCase()] = checkedHeader(name, text);
    else if (text) placed[parameter.in].push(text);
  }
  if (placed.cookie.length > 0) headers.cookie = placed.cookie.join("; ");

  const filled = fillUrl(adapter.url, placed.path);
  const url =
    placed.query.length > 0 ? `${filled}${filled.includes("?") ? "&" : "?"}${placed.query.join("&")}` : filled;
  const given = body?.input
    ? ownValue(forBody, body.input)
    : fields.length > 0
      ? Object.fromEntries(fields)
      : undefined;
  const content = given === undefined ? body?.otherwise : given;
  if (!body || content === undefined) return { url, headers, body: undefined };
  const { contentType, bytes } = await encodeBody(content, body);
  return { url, headers: { ...headers, "content-type": contentType }, body: bytes };
}

function fillUrl(template: string, values: ReadonlyMap<string, string>): string {
  const segments = template.split("/").map((segment) => {
    const filled = segment.replace(PLACEHOLDER, (_match, name: string) => {
      const value = values.get(name);
      if (value === undefined)
        throw new WeirError("invalid_input", `The URL needs a value for {${name}}, and no input gave one.`);
      return value;
    });
    // No encoding keeps these from naming another resource: URL parsers read %2E as a dot too.
    if (filled === segment || !/^\.{0,2}(?:\?|$)/.test(filled)) return filled;
    throw new WeirError(
      "invalid_input",
      `The value for ${segment} cannot be empty, "." or "..": that would be another path.`,
    );
  });
  return segments.join("/");
}
