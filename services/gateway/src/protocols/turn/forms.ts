import { isApproval, isJsonObject, type JsonObject, type OpenQuestion } from "@weir/core";
import { soleField } from "./utterance.ts";

/** A form as a protocol's client gets it. */
export function formOf(question: OpenQuestion): JsonObject {
  const { id, prompt, schema, value, dueAt } = question;
  return { id, kind: isApproval(question) ? "approval" : "form", prompt, schema, value, dueAt };
}

/** A form in words, for a client that shows only text. */
export function wordsOf(question: OpenQuestion): string {
  const { prompt, schema, value } = question;
  if (isApproval(question)) return `${prompt}\n\nThis waits for an approver (weir approvals).`;
  const shown =
    value === undefined || (isJsonObject(value) && Object.keys(value).length === 0)
      ? ""
      : `\n\n${JSON.stringify(value)}`;
  return `${prompt}${shown}${hintOf(schema)}`;
}

function hintOf({ $schema: _, ...schema }: JsonObject): string {
  if (Array.isArray(schema.enum)) return ` (${schema.enum.join(", ")})`;
  if (schema.type === "boolean") return " (yes or no)";
  const only = Object.keys(schema.properties ?? {}).length === 1 ? soleField(schema) : undefined;
  if (only && only.schema.type !== "object" && only.schema.type !== "array") return hintOf(only.schema);
  return schema.type === "object" || schema.type === "array"
    ? `\n\nAnswer in JSON that fits: ${JSON.stringify(schema)}`
    : "";
}
