import {
  isJsonObject,
  isOptionalPort,
  type Json,
  type JsonObject,
  ownValue,
  type Ports,
  parseExactJson,
  type RegisteredAgent,
  valueAt,
  WeirError,
} from "@weir/core";
import { z } from "zod";

/** What a client says to a model. */
export interface Utterance {
  readonly text?: string;
  /** Values for the inputs of the same names. */
  readonly data?: JsonObject;
  /** The conversation so far, this message included, where the client keeps it. */
  readonly history?: readonly { readonly role: string; readonly content: string }[];
}

/** The content of a chat message, as OpenAI and AG-UI both write it. */
export const ContentSchema = z
  .union([z.string(), z.array(z.object({ type: z.literal("text"), text: z.string() }))], {
    error: "only text is taken",
  })
  .nullish()
  .transform((content) => (Array.isArray(content) ? content.map(({ text }) => text).join("\n") : (content ?? "")));

const HISTORY_PORT = "messages";
const YES_OR_NO: Readonly<Record<string, boolean>> = { yes: true, no: false };

const takesText = ({ type, enum: choices }: JsonObject): boolean =>
  type === undefined
    ? !Array.isArray(choices) || choices.some((choice) => typeof choice === "string")
    : [type].flat().includes("string");

function jsonOf(text: string): Json | undefined {
  try {
    return parseExactJson(text);
  } catch {
    return undefined;
  }
}

/** Text as a value of a schema: itself, or the JSON that it spells. Whoever takes the value checks it. */
export function valueOfText(text: string, schema: JsonObject): Json {
  if (takesText(schema)) return text;
  if (schema.type === "boolean") return ownValue(YES_OR_NO, text.trim().toLowerCase()) ?? jsonOf(text) ?? text;
  const value = jsonOf(text);
  const only = soleField(schema);
  if (isJsonObject(value) || !only) return value ?? text;
  return { [only.name]: valueOfText(text, only.schema) };
}

/** The field that plain text fills: a form's only required one, or its only one. */
export function soleField(schema: JsonObject): { readonly name: string; readonly schema: JsonObject } | undefined {
  const fields = Object.entries(isJsonObject(schema.properties) ? schema.properties : {});
  const required = fields.filter(([name]) => Array.isArray(schema.required) && schema.required.includes(name));
  const [only, ...others] = required.length > 0 ? required : fields;
  return only && others.length === 0 ? { name: only[0], schema: isJsonObject(only[1]) ? only[1] : {} } : undefined;
}

const lacking = (ports: Ports, given: JsonObject): string[] =>
  Object.entries(ports).flatMap(([name, port]) =>
    isOptionalPort(port) || ownValue(given, name) !== undefined ? [] : [name],
  );

function inputsOfText(text: string, ports: Ports, given: JsonObject): JsonObject {
  const spelled = jsonOf(text);
  const names = isJsonObject(spelled) ? Object.keys(spelled) : [];
  if (names.length > 0 && names.every((name) => Object.hasOwn(ports, name))) return spelled as JsonObject;
  const required = lacking(ports, given);
  const isFree = (name: string): boolean => !Object.hasOwn(given, name) && takesText(ports[name] as JsonObject);
  // An agent that has the conversation already has the text.
  const optional = Object.hasOwn(given, HISTORY_PORT) ? [] : Object.keys(ports).filter(isFree);
  const [name, ...others] = required.length > 0 ? required : optional;
  return name === undefined || others.length > 0 ? {} : { [name]: valueOfText(text, ports[name] as JsonObject) };
}

/** An agent's inputs. The text fills the one that is left, or is a JSON object of them. */
export function inputsOf(
  { name, inputs: ports }: Pick<RegisteredAgent, "name" | "inputs">,
  { text, data, history }: Utterance,
): JsonObject {
  const takesHistory = valueAt(ports, [HISTORY_PORT, "type"]) === "array";
  const conversation = history ?? (text ? [{ role: "user", content: text }] : undefined);
  const given = { ...(takesHistory && conversation && { [HISTORY_PORT]: conversation }), ...data };
  const inputs = { ...given, ...(text ? inputsOfText(text, ports, given) : {}) };
  const missing = lacking(ports, inputs);
  if (missing.length === 0) return inputs;
  const example = `{${missing.map((port) => `${JSON.stringify(port)}: ...`).join(", ")}}`;
  throw new WeirError(
    "invalid_input",
    `"${name}" needs ${missing.join(", ")}. Send its inputs as a JSON object: ${example}`,
  );
}
