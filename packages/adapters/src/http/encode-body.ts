import {
  asText,
  isJsonObject,
  type Json,
  type JsonObject,
  ownValue,
  unquoteMarkedNumerals,
  WeirError,
} from "@weir/core";
import type { HttpBody } from "@weir/messages";
import { serializeParameter } from "./serialize-parameter.ts";

export type BodyKind = "json" | "form" | "multipart" | "raw";

export function bodyKind(mediaType: string): BodyKind {
  if (/[/+]json\s*(?:;|$)/i.test(mediaType)) return "json";
  if (/^application\/x-www-form-urlencoded/i.test(mediaType)) return "form";
  return /^multipart\/form-data/i.test(mediaType) ? "multipart" : "raw";
}

export interface EncodedBody {
  readonly contentType: string;
  /** Bytes, so that a redirect or a new token can send them again. */
  readonly bytes: Uint8Array;
}

export async function encodeBody(value: Json, body: HttpBody): Promise<EncodedBody> {
  const contentType = body.mediaType;
  const kind = bodyKind(contentType);
  if (kind === "json") return { contentType, bytes: Buffer.from(unquoteMarkedNumerals(JSON.stringify(value))) };
  if (kind === "raw") return { contentType, bytes: fileBytes(value) };
  if (!isJsonObject(value)) throw new WeirError("invalid_input", `A body of ${contentType} needs an object of fields.`);
  const fields = presentFields(value, body);
  if (kind === "form") {
    const pairs = fields.map(([name, field]) =>
      serializeParameter(name, field, { in: "query", style: isJsonObject(field) ? "deepObject" : "form" }),
    );
    return { contentType, bytes: Buffer.from(pairs.filter(Boolean).join("&")) };
  }
  const form = new FormData();
  for (const [name, field] of fields) {
    for (const item of [field].flat()) form.append(name, body.files.includes(name) ? toFile(name, item) : asText(item));
  }
  const encoded = new Response(form);
  return {
    contentType: encoded.headers.get("content-type") ?? contentType,
    bytes: new Uint8Array(await encoded.arrayBuffer()),
  };
}

function presentFields(value: JsonObject, { separators }: HttpBody): [string, Json][] {
  return Object.entries(value).flatMap(([name, field]): [string, Json][] => {
    if (field === undefined || field === null) return [];
    const separator = ownValue(separators, name);
    return [[name, separator && Array.isArray(field) ? field.map(asText).join(separator) : field]];
  });
}

function fileBytes(file: Json): Buffer<ArrayBuffer> {
  return isJsonObject(file) && typeof file.base64 === "string"
    ? Buffer.from(file.base64, "base64")
    : Buffer.from(asText(file));
}

function toFile(field: string, file: Json): File {
  const { name = field, mediaType = "application/octet-stream" } = isJsonObject(file) ? file : {};
  return new File([fileBytes(file)], asText(name), { type: asText(mediaType) });
}
