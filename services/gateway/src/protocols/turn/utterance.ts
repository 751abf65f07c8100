import {
  isJsonObject,
  isOptionalPort,
  type Json,
  type JsonObject,
  ownValue,
  type Ports,
  parseJson,
  readAnswer,
  soleField,
  valueAt,
  WeirError,
} from "@weir/core";
import type { RegisteredAgent } from "@weir/messages";

/** What a client says to a model. */
export interface Utterance {
  readonly text?: string;
  /** Values for the inputs of the same names. */
  readonly data?: JsonObject;
  /** The conversation so far, this message included, where the client keeps it. */
  readonly history?: readonly ChatMessage[];
  /** True if the session already holds that conversation. */
  readonly isContinued?: boolean;
}

const HISTORY_PORT = "messages";

const takesText = ({ type, enum: choices }: JsonObject): boolean =>
  type === undefined
    ? !Array.isArray(choices) || choices.some((choice) => typeof choice === "string")
    : [type].flat().includes("string");

/** Converts text to a value for a schema: the text itself, or the JSON in it. The receiver validates it. */
export function valueOfText(text: string, schema: JsonObject): Json {
  if (takesText(schema)) return text;
  if (schema.type === "boolean") return readAnswer(text, schema) ?? text;
  const value = parseJson(text);
  const only = soleField(schema);
  if (isJsonObject(value) || !only) return value ?? text;
  return { [only.name]: valueOfText(text, only.schema) };
}

const lacking = (ports: Ports, given: JsonObject): string[] =>
  Object.entries(ports).flatMap(([name, port]) =>
    isOptionalPort(port) || ownValue(given, name) !== undefined ? [] : [name],
  );

function inputsOfText(text: string, ports: Ports, given: JsonObject): JsonObject {
  const spelled = parseJson(text);
  const names = isJsonObject(spelled) ? Object.keys(spelled) : [];
  if (names.length > 0 && names.every((name) => Object.hasOwn(ports, name))) return spelled as JsonObject;
  const required = lacking(ports, given);
  const isFree = (name: string): boolean => !Object.hasOwn(given, name) && takesText(ports[name] as JsonObject);
  // An agent that gets the history already has the text, so it need not fill an optional input.
  const optional = Object.hasOwn(given, HISTORY_PORT) ? [] : Object.keys(ports).filter(isFree);
  const [name, ...others] = required.length > 0 ? required : optional;
  return name === undefined || others.length > 0 ? {} : { [name]: valueOfText(text, ports[name] as JsonObject) };
}

/**
 * An agent's inputs from a message. The text fills the one input that is left, or is parsed as a JSON object of inputs.
 */
export function inputsOf(
  { name, inputs: ports }: Pick<RegisteredAgent, "name" | "inputs">,
  { text, data, history }: Utterance,
): JsonObject {
  const takesHistory = valueAt(ports, [HISTORY_PORT, "type"]) === "array";
  const conversation =
    history?.map((message) => ({ ...message })) ?? (text ? [{ role: "user", content: text }] : undefined);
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

export interface ChatMessage {
  readonly role: "system" | "user" | "assistant";
  readonly content: string;
}
