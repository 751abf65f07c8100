import { groupBy, isJsonObject, WeirError } from "@weir/core";
import { namesOf } from "../plan/columns.ts";
import { inputOf, type PlanOf, type Row } from "../plan/plan.ts";
import { batches, DATA_NOTICE, rowWriter } from "./prompt-rows.ts";
import type { QueryModel, Tally } from "./query-model.ts";

const ROWS_PER_CALL = 100;
/** Limits a partial answer's length. Several must fit one batch, or merging them would never end. */
const MAX_ANSWER_CHARACTERS = 1200;
const MAX_CITATIONS = 10;
const MAX_ANSWER_TOKENS = 600;

/** A row, or the model's summary of several rows, with the rows that it is based on. */
interface Excerpt {
  readonly text: string;
  readonly citations: readonly string[];
}

/** One answer from all the rows. A comparison first answers for each group, and then weighs those answers. */
export async function summarize(
  plan: PlanOf<"summarize" | "compare">,
  rows: readonly Row[],
  model: QueryModel,
  tally: Tally,
): Promise<Row[]> {
  if (rows.length === 0) return [];
  const input = inputOf(plan);
  const write = rowWriter(input, plan.reads, tally);
  const cited = namesOf(input).indexOf("citation");
  const groupOf = plan.kind === "compare" ? rowWriter(input, [plan.by]) : () => "";
  const excerpts = rows.map((row, at) => ({
    group: groupOf(row),
    text: write(row),
    citations: [String(row[cited] ?? `row ${at + 1}`)],
  }));
  const groups = groupBy(excerpts, ({ group }) => group);
  tally.rows += rows.length;
  model.allow([...groups.values()].reduce((calls, group) => calls + split(group).length, 0));

  const findings: Excerpt[] = [];
  for (const [label, group] of groups) {
    const finding = await summarizeInRounds(plan.instruction, group, model, tally);
    findings.push(label ? { ...finding, text: `${label} (${group.length} rows): ${finding.text}` } : finding);
  }
  const { text, citations } =
    plan.kind === "compare"
      ? await summarizeInRounds(`Compare the groups: ${plan.instruction}`, findings, model, tally)
      : (findings[0] as Excerpt);
  return [[text, citations.join("; ")]];
}

function split(excerpts: readonly Excerpt[]): Excerpt[][] {
  const left = [...excerpts];
  return batches(
    excerpts.map(({ text }) => text),
    ROWS_PER_CALL,
  ).map((batch) => left.splice(0, batch.length));
}

async function summarizeInRounds(
  instruction: string,
  excerpts: readonly Excerpt[],
  model: QueryModel,
  tally: Tally,
): Promise<Excerpt> {
  const answers: Excerpt[] = [];
  for (const batch of split(excerpts)) {
    const ask = (): Promise<Excerpt | undefined> => answerFrom(instruction, batch, model, tally);
    const answer = (await ask()) ?? (model.hasRoomFor(1) ? await ask() : undefined);
    if (answer) answers.push(answer);
    else model.leaveUnanswered(batch.length, tally);
  }
  const [first] = answers;
  if (!first)
    throw new WeirError("invalid_model_output", "The model gave no usable answer from these rows. Use a stronger one.");
  return answers.length === 1 ? first : summarizeInRounds(instruction, answers, model, tally);
}

async function answerFrom(
  instruction: string,
  batch: readonly Excerpt[],
  model: QueryModel,
  tally: Tally,
): Promise<Excerpt | undefined> {
  const system = `Answer from the numbered rows alone, in a few sentences, and say so if they do not tell.
Reply as {"answer": "...", "rows": [the numbers of the rows that show it best]}. ${DATA_NOTICE}`;
  const numbered = batch.map(({ text }, index) => `${index + 1}. ${text}`);
  const properties = {
    answer: { type: "string", maxLength: MAX_ANSWER_CHARACTERS },
    rows: { type: "array", items: { type: "integer" }, maxItems: MAX_CITATIONS },
  };
  const reply = await model.askOnce(
    {
      messages: [
        { role: "system", content: system },
        { role: "user", content: `${numbered.join("\n")}\n\n${instruction}` },
      ],
      schema: { type: "object", properties, required: ["answer", "rows"] },
      maxTokens: MAX_ANSWER_TOKENS,
    },
    tally,
  );
  if (!isJsonObject(reply)) return undefined;
  const citations = (reply.rows as number[]).flatMap((number) => batch[number - 1]?.citations ?? []);
  return { text: String(reply.answer), citations: [...new Set(citations)].slice(0, MAX_CITATIONS) };
}
