/** The keys of a `$ref` within its own document, such as `#/$defs/Pet` (RFC 6901). */
export function pointerPath(reference: string): string[] {
  const decode = (key: string): string =>
    key.replace(/(?:%[0-9a-f]{2})+/gi, (bytes) => Buffer.from(bytes.replaceAll("%", ""), "hex").toString());
  return reference
    .split("/")
    .slice(1)
    .map((key) => decode(key).replaceAll("~1", "/").replaceAll("~0", "~"));
}
