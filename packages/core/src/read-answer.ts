import { exactNumber, parseExactJson } from "./exact-number.ts";
import { isJsonObject, type Json, type JsonObject } from "./json.ts";

const phrases = (list: string): RegExp => new RegExp(`^(?:(?:${list})(?: |$))+$`, "u");

const POLITE = "please|thanks|thank you|bitte|danke|merci|gracias|por favor";
const YES = phrases(
  "y|yes|yeah|yep|yup|sure|ok|okay|true|correct|right|that's right|confirm|confirmed|i confirm|approve|proceed|go ahead|" +
    "go for it|do it|do|sounds good|looks good|of course|ja|oui|sí|si|sim|tak|да|はい|是|是的|好|好的|네",
);
const NO = phrases(
  "n|no|nope|nah|false|don't|do not|don't do it|don't do that|not now|nein|non|não|nee|nie|нет|いいえ|不|不要|아니요",
);
const WITHDRAWAL =
  "never ?mind|nvm|forget it|forget that|forget about it|cancel|cancel that|cancel it|stop|abort|quit|skip|leave it";
const CALLED_OFF = phrases(`no|actually|oh|${WITHDRAWAL}`);

const OPENING_FILLERS = /^(?:(?:actually|wait|oh|ok|okay|no|hmm|um|well|so|and|but|also|now|first|just|sorry) )+/u;
const QUESTION =
  /^(?:(?:who|what|when|where|why|which|whose|how)\b|(?:is|are|was|were|do|does|did|can|could|will|would|should|shall|may|has|have) (?:i|we|you|it|he|she|they|there|the|my|our|this|that)\b)/u;
const COMMAND = new RegExp(
  "^(?:please|let's|don't|do not|i (?:want|need|would like|don't know|changed my mind)|i'd like|" +
    "(?:add|book|buy|cancel|change|check|close|count|create|delete|email|explain|find|forget|get|give|go|greet|help|ignore|" +
    "issue|list|look|make|open|order|pay|refund|remove|run|schedule|search|send|set|show|start|stop|summarize|take|tell|" +
    "track|translate|try|update|write) \\S+|" +
    "\\S+ (?:me|us|my|our|all|every))(?: |$)",
  "u",
);
const SMALL_TALK = new RegExp(
  `^(?:(?:${WITHDRAWAL})(?: |$)|(?:hi|hello|hey|help|bye|not sure|no idea|${POLITE})$)`,
  "u",
);
const NUMBER = /^[#$€£]?(-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)\.?$/u;

/** Lower case, with one space between words and no punctuation. */
const wordsOf = (text: string): string =>
  text
    .toLowerCase()
    .replaceAll("’", "'")
    .replace(/[\s,.!;:。！，、]+/gu, " ")
    .trim();

/**
 * The value that a chat message gives to a form, or undefined where the message is not plainly an answer to it, such
 * as a question, a command, "never mind", or a yes with a condition. The caller then closes the form, and takes the
 * message as a new turn. Limits such as `minimum` are left to whoever checks the value.
 *
 * @example
 * readAnswer("Yes, please", { type: "boolean" }); // true
 * readAnswer("yes, but only half", { type: "boolean" }); // undefined
 */
export function readAnswer(message: string, schema: JsonObject): Json | undefined {
  const text = message.trim();
  const choices = choicesOf(schema);
  if (text === "") return undefined;
  if (choices.length > 0) return choices.find(({ names }) => names.includes(wordsOf(text)))?.value;
  const types = [schema.type ?? (schema.properties ? "object" : "string")].flat();
  return types.map((type) => readAs(type, text, schema)).find((value) => value !== undefined);
}

function readAs(type: Json, text: string, schema: JsonObject): Json | undefined {
  switch (type) {
    case "boolean":
      return readYesOrNo(text);
    case "number":
    case "integer":
      return readNumber(text, type);
    case "string":
      return readText(text, schema);
    case "array":
      return readList(text, isJsonObject(schema.items) ? schema.items : {});
    case "object":
      return readFields(text, schema);
    default:
      return undefined;
  }
}

function choicesOf({ enum: values, oneOf }: JsonObject): { value: Json; names: string[] }[] {
  const listed = Array.isArray(values) ? values.map((value: Json) => ({ const: value })) : oneOf;
  return (Array.isArray(listed) ? (listed as readonly Json[]) : []).flatMap((choice) => {
    if (!isJsonObject(choice) || choice.const === undefined) return [];
    return { value: choice.const, names: [choice.const, choice.title ?? choice.const].map(String).map(wordsOf) };
  });
}

function readYesOrNo(text: string): boolean | undefined {
  const words = wordsOf(wordsOf(text).replace(new RegExp(`\\b(?:${POLITE})\\b`, "gu"), ""));
  if (YES.test(words)) return true;
  return NO.test(words) || (CALLED_OFF.test(words) && !/^(?:actually|oh)$/.test(words)) ? false : undefined;
}

function readNumber(text: string, type: "number" | "integer"): number | string | undefined {
  const numeral = NUMBER.exec(text)?.[1]?.replaceAll(",", "");
  return numeral === undefined || (type === "integer" && /\.\d*[1-9]/.test(numeral)) ? undefined : exactNumber(numeral);
}

function readText(text: string, { format }: JsonObject): string | undefined {
  const quoted = /^["“](.+)["”]$/su.exec(text)?.[1];
  if (quoted !== undefined) return quoted;
  // An address, a date or an id has no space in it.
  if (typeof format === "string" && /^(?:email|uri|uuid|date|time)/.test(format))
    return /^\S*[\d@:]\S*$/.test(text) ? text : undefined;
  const words = wordsOf(text);
  const opening = words.replace(OPENING_FILLERS, "");
  const isMovingOn = /[?？¿](?:\s|$)/u.test(text) || [QUESTION, COMMAND, SMALL_TALK].some((kind) => kind.test(opening));
  return isMovingOn ? undefined : text;
}

function readList(text: string, item: JsonObject): Json | undefined {
  const spelled = parseJson(text);
  if (Array.isArray(spelled)) return spelled;
  const items = text.split(",").map((part) => readAnswer(part, item));
  return items.every((value) => value !== undefined) ? items : undefined;
}

function readFields(text: string, schema: JsonObject): Json | undefined {
  const spelled = parseJson(text);
  if (isJsonObject(spelled)) return spelled;
  const only = soleField(schema);
  const value = only && readAnswer(text, only.schema);
  return only && value !== undefined ? { [only.name]: value } : undefined;
}

/** The field that plain text fills: a form's only required one, or its only one. */
export function soleField(schema: JsonObject): { readonly name: string; readonly schema: JsonObject } | undefined {
  const fields = Object.entries(isJsonObject(schema.properties) ? schema.properties : {});
  const required = fields.filter(([name]) => Array.isArray(schema.required) && schema.required.includes(name));
  const [only, ...others] = required.length > 0 ? required : fields;
  return only && others.length === 0 ? { name: only[0], schema: isJsonObject(only[1]) ? only[1] : {} } : undefined;
}

/** Parses JSON text, or gives undefined where it is not JSON. */
export function parseJson(text: string): Json | undefined {
  try {
    return parseExactJson(text);
  } catch {
    return undefined;
  }
}
