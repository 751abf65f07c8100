import { isApproval, isJsonObject, type JsonObject, type OpenQuestion, soleField, TURN } from "@weir/core";

/** Whether it asks the user to confirm a write. Its prompt then says all that there is to know. */
export const isConfirmation = ({ kind, agent }: OpenQuestion): boolean => kind === "confirm" || agent === TURN;

/** The question to show to the user. A form comes before an approval, since a message cannot decide an approval. */
export const firstForUser = (questions: readonly OpenQuestion[]): OpenQuestion | undefined =>
  questions.find((question) => !isApproval(question)) ?? questions[0];

/** A form as a protocol's client gets it. */
export function formOf(question: OpenQuestion): JsonObject {
  const { id, prompt, schema, dueAt } = question;
  const kind = isConfirmation(question) ? "confirm" : isApproval(question) ? "approval" : "form";
  return { id, kind, prompt, schema, value: valueOfForm(question), dueAt };
}

/** What a form shows beside its prompt. For a confirmation, that is the actions. */
export function valueOfForm({ kind, agent, value }: OpenQuestion): OpenQuestion["value"] {
  if (kind === "confirm") return { actions: [value ?? null] };
  return agent === TURN && isJsonObject(value) ? { actions: value.actions ?? [] } : value;
}

/** A form in words, for a client that shows only text. */
export function formAsText(question: OpenQuestion): string {
  const { prompt, schema, value } = question;
  if (isConfirmation(question)) return prompt;
  if (isApproval(question)) return `${prompt}\n\nThis waits for an approver.`;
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
