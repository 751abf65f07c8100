import { createInterface } from "node:readline/promises";
import type { Session } from "@weir/client";
import { isJsonObject, type Json, type JsonObject, type OpenQuestion, valueAt, WeirError } from "@weir/core";
import { jsonOrText } from "./run-flags.ts";
import { showValue } from "./show-run.ts";
import { escapeControls } from "./terminal.ts";

export type Form = Pick<OpenQuestion, "id" | "prompt" | "schema" | "value">;

export const canAskPerson = (): boolean => process.stdin.isTTY === true && process.stderr.isTTY === true;

/** What someone typed, as the type that the schema wants. */
export function answerFromText(text: string, schema: JsonObject): Json {
  if (schema.type === "string") return text;
  if (schema.type === "boolean" && /^(?:y|yes|n|no)$/i.test(text)) return /^y/i.test(text);
  if ((schema.type === "number" || schema.type === "integer") && text.trim() !== "" && Number.isFinite(Number(text)))
    return Number(text);
  return jsonOrText(text);
}

/** Asks a form at the terminal, field by field, until the answer is accepted or the question is no longer open. */
export async function askPerson(
  session: Session,
  { id, prompt, schema, value }: Form,
  signal: AbortSignal,
): Promise<void> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  terminal.on("SIGINT", () => process.emit("SIGINT"));
  const ask = async (label: string, field: JsonObject, given: Json | undefined): Promise<Json | undefined> => {
    const fallback = given ?? field.default;
    const choices = Array.isArray(field.enum)
      ? ` (${field.enum.join(", ")})`
      : field.type === "boolean"
        ? " (y/n)"
        : "";
    const text = await terminal.question(
      escapeControls(`${label}${choices}${fallback === undefined ? "" : ` [${JSON.stringify(fallback)}]`}> `),
      { signal },
    );
    return text === "" ? fallback : answerFromText(text, field);
  };
  const fill = async (): Promise<Json> => {
    if (!isJsonObject(schema.properties)) return (await ask("", schema, undefined)) ?? null;
    const fields: [string, Json | undefined][] = [];
    for (const [name, field] of Object.entries(schema.properties))
      fields.push([name, await ask(name, field as JsonObject, valueAt(value, [name]))]);
    return Object.fromEntries(fields.filter(([, filled]) => filled !== undefined));
  };
  try {
    process.stderr.write(escapeControls(`\n${prompt}\n${value === undefined ? "" : `${showValue(value)}\n`}`));
    for (;;) {
      try {
        await session.answer({ question: id, value: await fill() });
        return;
      } catch (error) {
        if (signal.aborted || (error instanceof WeirError && error.code === "not_found")) return;
        if (!(error instanceof WeirError && error.code === "invalid_input")) throw error;
        process.stderr.write(escapeControls(`${error.message}\n`));
      }
    }
  } finally {
    terminal.close();
  }
}
