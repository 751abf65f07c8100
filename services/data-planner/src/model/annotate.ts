import { isJsonObject, type Json, type JsonObject } from "@weir/core";
import type { ColumnType } from "@weir/messages";
import { inputOf, type ModelColumn, type PlanOf, type Row } from "../plan/plan.ts";
import { batches, DATA_NOTICE, MAX_BATCH_ROWS, rowWriter } from "./prompt-rows.ts";
import type { Prompt, QueryModel, Tally } from "./query-model.ts";

const CALLS_AT_ONCE = 4;
/** Rows in each batch: on the first try, and on the retry. */
const BATCH_SIZES = [MAX_BATCH_ROWS, 4];
const TOKENS_PER_VALUE = { text: 80, other: 16 };

type Annotate = PlanOf<"annotate">;

const TASKS: Readonly<Record<Annotate["task"], string>> = {
  filter: "For each numbered row, say whether this is true of it",
  join: "For each numbered row, say whether this is true of its two parts",
  classify: "Give each numbered row the label that fits it best",
  cluster: "Put each numbered row in the group that fits it best",
  extract: "From each numbered row, take this, or null where the row does not say",
  "top-k": "Rate each numbered row from 0 to 100 by this",
};

const JSON_TYPES: Partial<Record<ColumnType, string>> = { integer: "integer", number: "number", boolean: "boolean" };

/**
 * Adds the model's columns to each row. Equal rows are asked about once, many in one call. Rows that get no usable
 * answer are asked about again in smaller batches, and then fail the query unless it may be partial.
 */
export async function annotate(plan: Annotate, rows: readonly Row[], model: QueryModel, tally: Tally): Promise<Row[]> {
  const lines = rows.map(rowWriter(inputOf(plan), plan.reads, tally));
  const questionOf = (line: string): unknown => [plan.task, plan.instruction, schemaOf(plan), line];
  const answers = new Map<string, Json | undefined>();
  for (const line of new Set(lines)) answers.set(line, await model.cachedAnswer(questionOf(line)));
  tally.rows += lines.length;
  tally.cached += lines.filter((line) => answers.get(line) !== undefined).length;

  const askAbout = async (batch: readonly string[]): Promise<void> => {
    const reply = await model.ask(promptFor(plan, batch), tally);
    if (!isJsonObject(reply)) return;
    // Null is a valid answer only for an extraction, where it means that the row lacks the field. Otherwise it counts
    // as unanswered.
    for (const [index, line] of batch.entries())
      answers.set(line, plan.task === "extract" ? reply[index + 1] : (reply[index + 1] ?? undefined));
    const usable = batch.filter((line) => answers.get(line) !== undefined);
    await model.cacheAnswers(usable.map((line) => ({ question: questionOf(line), answer: answers.get(line) as Json })));
  };
  for (const size of BATCH_SIZES) {
    const waiting = batches(
      [...answers].flatMap(([line, answer]) => (answer === undefined ? [line] : [])),
      size,
    );
    if (size === MAX_BATCH_ROWS) model.allow(waiting.length);
    else if (!model.hasRoomFor(waiting.length)) break;
    for (let next = 0; next < waiting.length; next += CALLS_AT_ONCE) {
      await Promise.all(waiting.slice(next, next + CALLS_AT_ONCE).map(askAbout));
    }
  }
  model.leaveUnanswered(lines.filter((line) => answers.get(line) === undefined).length, tally);

  return rows.map((row, index) => {
    const answer = answers.get(lines[index] as string) ?? null;
    return [...row, ...plan.adds.map(({ name }) => (isJsonObject(answer) ? (answer[name] ?? null) : answer))];
  });
}

function valueSchema({ type, choices }: ModelColumn): JsonObject {
  return choices ? { enum: [...choices, null] } : { type: [JSON_TYPES[type] ?? "string", "null"] };
}

function objectSchema(properties: readonly (readonly [string, JsonObject])[]): JsonObject {
  return {
    type: "object",
    properties: Object.fromEntries(properties),
    required: properties.map(([name]) => name),
    additionalProperties: false,
  };
}

function schemaOf({ adds }: Annotate): JsonObject {
  const [only] = adds;
  return only && adds.length === 1
    ? valueSchema(only)
    : objectSchema(adds.map((added) => [added.name, valueSchema(added)]));
}

function shapeOf({ type, choices, description }: ModelColumn): string {
  if (choices) return `one of ${JSON.stringify(choices)}`;
  return `${type === "boolean" ? "true or false" : `a ${JSON_TYPES[type] ? "number" : type}`}${description ? ` (${description})` : ""}`;
}

function promptFor(plan: Annotate, batch: readonly string[]): Prompt {
  const { task, instruction, adds } = plan;
  const shape =
    adds.length === 1
      ? adds.map(shapeOf)
      : `an object with ${adds.map((added) => `"${added.name}": ${shapeOf(added)}`).join(", ")}`;
  const system = [
    `${TASKS[task]}${instruction ? `: ${instruction}` : "."}`,
    `Reply with a JSON object that has each row's number as a key, and as its value ${shape}.`,
    DATA_NOTICE,
  ];
  const tokens = adds.reduce((sum, { type }) => sum + TOKENS_PER_VALUE[type === "text" ? "text" : "other"], 0);
  return {
    messages: [
      { role: "system", content: system.join("\n") },
      { role: "user", content: batch.map((line, index) => `${index + 1}. ${line}`).join("\n") },
    ],
    schema: objectSchema(batch.map((_, index) => [`${index + 1}`, schemaOf(plan)])),
    maxTokens: (batch.length + 1) * tokens,
  };
}
