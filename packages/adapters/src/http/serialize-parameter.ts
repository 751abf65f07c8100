import { asText, isJsonObject, type Json } from "@weir/core";
import type { HttpParameter } from "@weir/messages";

const DELIMITERS: Readonly<Record<string, string>> = {
  spaceDelimited: "%20",
  pipeDelimited: "%7C",
  tabDelimited: "%09",
};

/** Percent-encodes all but the unreserved characters, so that a value cannot end its place in a URL. */
function encodeValue(value: Json | undefined): string {
  const encoded = encodeURIComponent(Buffer.from(asText(value)).toString());
  return encoded.replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
}

/**
 * A value as it stands in a path, a query, a header or a cookie.
 *
 * @see https://spec.openapis.org/oas/v3.1.0#style-examples
 */
export function serializeParameter(name: string, given: Json, parameter: HttpParameter): string {
  const named = parameter.in === "query" || parameter.in === "cookie";
  const style = parameter.style ?? (named ? "form" : "simple");
  const explode = parameter.explode ?? style === "form";
  const encode = parameter.in === "header" ? asText : encodeValue;
  const value = style === "json" ? JSON.stringify(given) : given;
  const key = encodeValue(name);

  if (style === "deepObject") return deepPairs(key, value).join("&");
  const fields = isJsonObject(value) ? Object.entries(value).map((field) => field.map(encode)) : undefined;
  const items = (explode ? fields?.map((field) => field.join("=")) : fields?.flat()) ?? [value].flat().map(encode);
  if (style === "label") return `.${items.join(explode ? "." : ",")}`;
  if (style !== "matrix" && !named) return items.join(",");

  const pairs = explode
    ? items.map((item) => (fields ? item : `${key}=${item}`))
    : [`${key}=${items.join(DELIMITERS[style] ?? ",")}`];
  if (style === "matrix") return `;${pairs.join(";")}`;
  return pairs.join(parameter.in === "cookie" ? "; " : "&");
}

function deepPairs(key: string, value: Json | undefined): string[] {
  if (typeof value !== "object" || value === null) return [`${key}=${encodeValue(value ?? "")}`];
  return Object.entries(value).flatMap(([field, part]) => deepPairs(`${key}%5B${encodeValue(field)}%5D`, part));
}
