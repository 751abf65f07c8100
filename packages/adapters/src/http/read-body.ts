import { isUtf8 } from "node:buffer";
import { decodeLeniently } from "@weir/connectors";
import { type Json, parseJson, WeirError } from "@weir/core";

const MAX_RESPONSE_BYTES = 64 * 1024 * 1024;

/** A response as a value: parsed JSON, text, `{ mediaType, base64 }` for other bytes, or null for none. */
export async function readBody(response: Response): Promise<Json> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_RESPONSE_BYTES) {
      throw new WeirError("too_large", `The response is over ${MAX_RESPONSE_BYTES} bytes. Ask for a page of it.`);
    }
    chunks.push(chunk);
  }
  if (size === 0) return null;
  const bytes = Buffer.concat(chunks);
  const mediaType = response.headers.get("content-type") ?? "";
  const textual = /^text\/|json|xml|yaml/i.test(mediaType) || (isUtf8(bytes) && !bytes.includes(0));
  if (!textual) return { mediaType, base64: bytes.toString("base64") };
  const text = decodeLeniently(bytes, isUtf8(bytes) ? "utf-8" : /charset="?([\w-]+)/i.exec(mediaType)?.[1]);
  const mayBeJson = /json/i.test(mediaType) || /^\s*[{[]/.test(text);
  return (mayBeJson ? parseJson(text) : undefined) ?? (mayBeJson && text.trim() === "null" ? null : text);
}
