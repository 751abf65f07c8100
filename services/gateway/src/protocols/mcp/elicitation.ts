import { isApproval, isJsonObject, type Json, type JsonObject, type OpenQuestion, valueAt } from "@weir/core";

import { isConfirmation } from "../turn/forms.ts";

const WRAPPER = "answer";
const PLAIN_TYPES: readonly unknown[] = ["string", "number", "integer", "boolean"];
const KEYWORDS = ["type", "title", "description", "enum", "default", "minimum", "maximum", "minLength", "maxLength"];

function isPlain(field: Json | undefined): field is JsonObject {
  return (
    isJsonObject(field) && PLAIN_TYPES.includes(field.type) && (field.enum === undefined || field.type === "string")
  );
}

/** A form as `elicitation/create` asks it, which takes only a flat object of plain fields. */
export function elicitationOf(question: OpenQuestion): JsonObject | undefined {
  const { prompt, schema, value } = question;
  const { properties, required } =
    schema.type === "object" ? schema : { properties: { [WRAPPER]: schema }, required: [WRAPPER] };
  const fields = Object.entries(isJsonObject(properties) ? properties : {});
  if (isApproval(question) || fields.length === 0 || !fields.every(([, field]) => isPlain(field))) return undefined;
  const known = (field: JsonObject): JsonObject =>
    Object.fromEntries(KEYWORDS.map((keyword) => [keyword, field[keyword]]));
  const shown = fields.map(([name, field]) => [name, known(field as JsonObject)]);
  return {
    message: value === undefined || isConfirmation(question) ? prompt : `${prompt}\n\n${JSON.stringify(value)}`,
    requestedSchema: { type: "object", properties: Object.fromEntries(shown), required },
  };
}

export function answerOfElicited({ schema }: OpenQuestion, content: Json | undefined): Json {
  return (schema.type === "object" ? content : valueAt(content, [WRAPPER])) ?? null;
}
