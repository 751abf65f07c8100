import { createInterface } from "node:readline/promises";
import type { Session } from "@weir/client";
import {
  isJsonObject,
  type Json,
  type JsonObject,
  type OpenQuestion,
  readAnswer,
  valueAt,
  WeirError,
} from "@weir/core";
import { jsonOrText } from "./flag-parsers.ts";
import { showValue } from "./show-run.ts";
import { escapeControls, tell } from "./terminal.ts";

export type Form = Pick<OpenQuestion, "id" | "kind" | "prompt" | "schema" | "value">;

/** Shows a prompt, and gives the line that is typed. `field` is the schema of the value that it asks for, if any. */
export type ReadLine = (prompt: string, field?: JsonObject) => Promise<string>;

/** Typed for a field, it leaves the field out. */
const CLEAR = "-";

export const canAskPerson = (): boolean => process.stdin.isTTY === true && process.stderr.isTTY === true;

/** The values of a `oneOf` of constants, each with what a person sees of it. */
function titledChoices({ oneOf }: JsonObject): { value: Json; title: string }[] {
  return (Array.isArray(oneOf) ? (oneOf as readonly Json[]) : []).flatMap((choice) =>
    isJsonObject(choice) && choice.const !== undefined
      ? { value: choice.const, title: showValue(choice.title ?? choice.const) }
      : [],
  );
}

/** What someone typed, as the type that the schema wants. A list may be JSON, or items between commas. */
export function answerFromText(text: string, schema: JsonObject): Json {
  if (schema.type === "string") return text;
  if (schema.type === "boolean") return readAnswer(text, schema) ?? text;
  if ((schema.type === "number" || schema.type === "integer") && text.trim() !== "" && Number.isFinite(Number(text)))
    return Number(text);
  if (schema.type === "array" && !text.trimStart().startsWith("[")) {
    const items = text.split(",").flatMap((item) => item.trim() || []);
    return items.map((item) => answerFromText(item, isJsonObject(schema.items) ? schema.items : {}));
  }
  return jsonOrText(text);
}

async function askField(
  readLine: ReadLine,
  name: string,
  field: JsonObject,
  given: Json | undefined,
): Promise<Json | undefined> {
  const fallback = given ?? field.default;
  const choices = titledChoices(field);
  for (const [at, { title }] of choices.entries()) tell(`  ${at + 1}. ${title}`);
  const hint = Array.isArray(field.enum) ? ` (${field.enum.join(", ")})` : field.type === "boolean" ? " (y/n)" : "";
  const shown = choices.findIndex(({ value }) => value === fallback) + 1 || JSON.stringify(fallback);
  const label = typeof field.title === "string" ? field.title : name;
  for (;;) {
    const text = await readLine(
      escapeControls(`${label}${hint}${fallback === undefined ? "" : ` [${shown}]`}> `),
      field,
    );
    if (text === "") return fallback;
    if (text === CLEAR && fallback !== undefined) return field.type === "array" ? [] : undefined;
    if (choices.length === 0) return answerFromText(text, field);
    const chosen = choices[Number(text) - 1];
    if (chosen) return chosen.value;
    tell(`Type a number from 1 to ${choices.length}.`);
  }
}

async function fill(readLine: ReadLine, { kind, schema, value }: Form): Promise<Json> {
  // Only a plain yes confirms a write, so an empty line or any other words decline it.
  if (kind === "confirm") return readAnswer(await readLine("(y/N)> ", schema), schema) === true;
  if (!isJsonObject(schema.properties)) return (await askField(readLine, "", schema, undefined)) ?? null;
  const fields: [string, Json | undefined][] = [];
  for (const [name, field] of Object.entries(schema.properties))
    fields.push([name, await askField(readLine, name, isJsonObject(field) ? field : {}, valueAt(value, [name]))]);
  return Object.fromEntries(fields.filter(([, filled]) => filled !== undefined));
}

/** Asks a form field by field, until `send` accepts the value or finds that the form is no longer open. */
export async function askForm(readLine: ReadLine, form: Form, send: (value: Json) => Promise<unknown>): Promise<void> {
  const { kind, prompt, schema, value } = form;
  const isInFields = isJsonObject(value) && Object.keys(value).every((name) => valueAt(schema, ["properties", name]));
  tell(`\n${prompt}${value === undefined || isInFields || kind === "confirm" ? "" : `\n${showValue(value)}`}`);
  for (;;) {
    try {
      await send(await fill(readLine, form));
      return;
    } catch (error) {
      if (error instanceof WeirError && error.code === "not_found") return;
      if (!(error instanceof WeirError && error.code === "invalid_input")) throw error;
      tell(error.message);
    }
  }
}

class NotAnAnswer extends Error {}

/**
 * As `askForm`, within a conversation. A question, a command or "never mind" goes into no field: the form is left
 * unanswered, and that line is given back as the user's next message.
 */
export async function askInConversation(
  readLine: ReadLine,
  form: Form,
  send: (value: Json) => Promise<unknown>,
): Promise<string | undefined> {
  const readValue: ReadLine = async (prompt, field = {}) => {
    const text = await readLine(prompt);
    // A list of choices takes a number, so any words at all are a message.
    const isValue =
      titledChoices(field).length > 0
        ? /^\s*(?:\d+|-)\s*$/.test(text)
        : [field, ...(form.kind === "confirm" ? [] : [{}])].some((schema) => readAnswer(text, schema) !== undefined);
    if (text.trim() === "" || isValue) return text;
    throw new NotAnAnswer(text);
  };
  try {
    await askForm(readValue, form, send);
    return undefined;
  } catch (error) {
    if (error instanceof NotAnAnswer) return error.message;
    throw error;
  }
}

/** Asks an agent's question at the terminal. */
export async function askPerson(session: Session, form: Form, signal: AbortSignal): Promise<void> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  terminal.on("SIGINT", () => process.emit("SIGINT"));
  try {
    const readLine: ReadLine = (prompt) => terminal.question(prompt, { signal });
    await askForm(readLine, form, (value) => session.answer({ question: form.id, value }));
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    terminal.close();
  }
}
