/** At most about `maxChars` of a text, with a note of how much is missing. */
export function clip(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  const kept = text.slice(0, maxChars).replace(/[\ud800-\udbff]$/, "");
  return `${kept}… [${text.length - kept.length} more characters]`;
}

/** Text as it is, and any other value as JSON. */
export function asText(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value ?? null);
}

export const oneLine = (text: string, maxChars: number): string => clip(text.replace(/\s+/g, " ").trim(), maxChars);

/** Joins the parts that are not empty. */
export const joined = (parts: readonly (string | false | undefined)[], separator = " "): string =>
  parts.filter(Boolean).join(separator);
