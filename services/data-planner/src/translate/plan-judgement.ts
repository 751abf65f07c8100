import { isJsonObject, WeirError } from "@weir/core";
import { commonValues } from "../criteria/column-to-ask.ts";
import { nameInPlan } from "../criteria/plan-criteria.ts";
import { addressOf, type ColumnAddress, type Plan, type Query, scan, type TableAddress } from "../plan/plan.ts";
import type { QueryContext } from "../query-context.ts";
import { nameColumnsOf } from "../values/stored-values.ts";

const EVIDENCE_ROWS = 24;

export const hasProse = (address: TableAddress): boolean =>
  address.table.columns.filter(({ type, sensitive }) => type === "text" && !sensitive).length >
  nameColumnsOf(address).length;

/**
 * Plans a question that needs judgement rather than calculation: a model answers from the most relevant rows. If the
 * question is about one kind of row, the model separates that kind from the rest and compares the two.
 */
export async function planJudgement(
  question: string,
  target: TableAddress,
  queryContext: QueryContext,
): Promise<Query> {
  if (!hasProse(target))
    throw new WeirError("bad_query", `${target.table.name} holds no prose to judge. Write a SELECT.`);
  const readable = target.table.columns.filter(({ sensitive, type }) => !sensitive && type !== "binary");
  const namesOf = (columns: typeof readable): string[] => columns.map((column) => nameInPlan({ ...target, column }));
  const texts = namesOf(readable.filter(({ type }) => type === "text"));
  const evidence: Plan = {
    kind: "retrieve",
    query: question,
    reads: texts,
    count: EVIDENCE_ROWS,
    inputs: [scan(target, target.table.name, readable)],
  };
  const reads = namesOf(readable.filter(({ name }) => !target.table.primaryKey.includes(name)));
  const notes = [
    `A model drew this answer from the ${EVIDENCE_ROWS} rows of ${addressOf(target)} that bear on the question most.`,
  ];

  const subject = await subjectOf(question, nameColumnsOf(target), queryContext);
  if (!subject) return { plan: { kind: "summarize", instruction: question, reads, inputs: [evidence] }, notes };
  const adds = [{ name: "group", type: "text", choices: [subject.kind, `not ${subject.kind}`] }] as const;
  const grouped: Plan = {
    kind: "annotate",
    task: "classify",
    instruction: "",
    reads: [nameInPlan(subject.column)],
    adds,
    inputs: [evidence],
  };
  return { plan: { kind: "compare", instruction: question, reads, by: "group", inputs: [grouped] }, notes };
}

async function subjectOf(
  question: string,
  columns: readonly ColumnAddress[],
  { model }: QueryContext,
): Promise<{ kind: string; column: ColumnAddress } | undefined> {
  if (columns.length === 0) return undefined;
  const listed = columns.map(({ column }) => `${column.name}: ${JSON.stringify(commonValues(column, 3))}`);
  const content = `A table has these columns, each with some of its values:\n${listed.join("\n")}
Question: ${question}
Copy the subject of the question, in two or three of its own words, and name the column that holds such things.
Reply as {"subject": "...", "column": "..."}.`;
  const properties = {
    subject: { type: "string", maxLength: 60 },
    column: { enum: columns.map(({ column }) => column.name) },
  };
  const schema = { type: "object", properties, required: ["subject", "column"] };
  const reply = await model.askOnce({ messages: [{ role: "user", content }], schema, maxTokens: 80 });
  if (!isJsonObject(reply)) return undefined;
  const kind = String(reply.subject).trim();
  const column = columns.find((address) => address.column.name === reply.column);
  // Ignore a kind that the question does not mention, since the model invented it.
  return column && kind !== "" && question.toLowerCase().includes(kind.toLowerCase()) ? { kind, column } : undefined;
}
