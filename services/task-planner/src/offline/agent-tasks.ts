import { failureInPlainWords, type Json, type JsonObject, ownValue, type Plan, type Step } from "@weir/core";
import type { PlanQuestion } from "@weir/messages";
import { tokenize, wordClass } from "@weir/search";
import { questionsOf } from "../draft.ts";
import { descriptionOf, isText, kindTaken, takesContent, takesRemark } from "../grounded/ports.ts";
import { findValues } from "../grounded/values.ts";
import type { StepResult, TurnStep } from "../loop/step.ts";
import { mainTables } from "../reply/outcomes.ts";
import { isNeutral, overlaps } from "../text/mentions.ts";
import type { Dialogue, Outcome, Serving } from "./dialogue.ts";
import type { AgentTask } from "./memo.ts";
import { describeCall, proseOf, readable, sentence, showValue } from "./sentences.ts";

/** Runs a plan over agents, or asks for the first value that it lacks. One that writes is only prepared. */
export async function* serveTask(task: AgentTask, dialogue: Dialogue): Serving<Outcome> {
  const { catalog } = dialogue.drafting.knowledge;
  const [question] = questionsOf(task.plan, task.input, catalog);
  Object.assign(dialogue.memo, { task, last: "agents", isAsking: question !== undefined });
  if (question) return { kind: "question", text: askFor(question) };
  const calls = Object.values(task.plan.steps).map((step) => ({
    agent: catalog.forStep(step)?.name,
    inputs: constantInputs(step, task.input),
  }));
  const steps = calls.flatMap(({ agent, inputs }): TurnStep[] =>
    agent && inputs ? [{ id: dialogue.nextId(), kind: "call", agent, inputs }] : [],
  );
  const whole = (): TurnStep[] => [{ id: dialogue.nextId(), kind: "plan", plan: task.plan, input: task.input }];
  return yield* serveSteps(steps.length === calls.length ? steps : whole(), dialogue);
}

/** A call's plan, with more of its inputs given. */
export function taskWith(request: string, { plan }: { readonly plan: Plan }, values: JsonObject): AgentTask {
  const given = Object.fromEntries(Object.entries(values).map(([port, value = null]) => [port, { value }]));
  const steps = Object.entries(plan.steps).map(([name, step]) => [
    name,
    { ...step, inputs: { ...step.inputs, ...given } },
  ]);
  return { request, plan: { ...plan, steps: Object.fromEntries(steps) }, input: {} };
}

export const prefixed = (text: string, outcome: Outcome): Outcome => ({
  ...outcome,
  text: [text, outcome.text].filter(Boolean).join(" "),
});

export async function* serveSteps(steps: readonly TurnStep[], dialogue: Dialogue): Serving<Outcome> {
  const { agents } = dialogue.turn.context;
  if (steps.some((step) => step.kind === "call" && agents.get(step.agent)?.effect !== "read")) {
    return { kind: "write", text: "", steps };
  }
  return reportCalls(yield* dialogue.run(steps));
}

/** A sentence for each call: what it was given, and what came of it. */
export function reportCalls(results: readonly StepResult[]): Outcome {
  const lines = results.map((result) => {
    const { step, error, writes = [] } = result;
    const [agent, asked] = step.kind === "call" ? [step.agent, step.inputs] : ["result", {}];
    const edited = [...writes, result.failedWrite].find((write) => write?.edited);
    const inputs = edited?.inputs ?? asked;
    if (error) return describeCall(agent, inputs, { columns: [], rows: [[`not done. ${failureInPlainWords(error)}`]] });
    // An agent that titles its table has said what it did.
    if (result.title && !edited) return sentence(result.title);
    // A text is an answer as it stands, unless it has to be told from others.
    const prose = results.length === 1 && writes.length === 0 ? proseOf(result) : undefined;
    const done = edited ? "Done, with an approver's changes. " : "Done. ";
    return prose || `${writes.length > 0 ? done : ""}${describeCall(agent, inputs, result)}`;
  });
  const error = results.find((result) => result.error)?.error;
  const kind = results.some(({ status }) => status === "done") ? "answer" : "decline";
  return { kind, text: lines.join("\n\n"), tables: stacked(results), error };
}

/** Results with the same columns make one table. */
function stacked(results: readonly StepResult[]): Outcome["tables"] {
  const tables = mainTables(results);
  const [first] = tables;
  const isAlike =
    first && tables.every(({ columns, truncated }) => !truncated && columns.join() === first.columns.join());
  return isAlike ? [{ ...first, rows: tables.flatMap(({ rows }) => rows) }] : tables;
}

/** A step's inputs, where it is a plain call that needs nothing from another step. */
export function constantInputs(
  { inputs, agent: _agent, capability: _capability, ...more }: Step,
  input: JsonObject,
): JsonObject | undefined {
  const values = Object.entries(inputs).map(([port, binding]) => {
    const given = "value" in binding ? binding.value : ownValue(input, binding.from.replace(/^input\./, ""));
    return [port, binding.transform ? undefined : given] as const;
  });
  const isPlain = Object.keys(more).length === 0 && values.every(([, value]) => value !== undefined);
  return isPlain ? Object.fromEntries(values) : undefined;
}

function askFor({ name, schema }: PlanQuestion): string {
  const about = descriptionOf(schema).replace(/\.$/, "");
  const options = Array.isArray(schema.enum) ? schema.enum.map((option) => showValue(option)) : [];
  const choice =
    options.length > 0 ? ` It can be ${new Intl.ListFormat("en", { type: "disjunction" }).format(options)}.` : "";
  const subject = /^the /i.test(about) ? `t${about.slice(1)}` : `the ${readable(name)}${about && ` (${about})`}`;
  return `What is ${subject}?${choice}`;
}

function stepFedBy({ steps }: Plan, name: string): { step: Step; port: string } | undefined {
  return Object.values(steps).flatMap((step) =>
    Object.entries(step.inputs).flatMap(([port, binding]) =>
      "from" in binding && binding.from === `input.${name}` ? { step, port } : [],
    ),
  )[0];
}

/**
 * The task with a message as the value that it lacks, if the message is that and no more. Words of no known form could be
 * a new request, so they count only with `takesWords`, once no other reading is left.
 */
export function withAnswer(
  task: AgentTask,
  message: string,
  { drafting }: Dialogue,
  takesWords: boolean,
): AgentTask | undefined {
  const { catalog } = drafting.knowledge;
  const [question] = questionsOf(task.plan, task.input, catalog);
  const fed = question && stepFedBy(task.plan, question.name);
  const entry = fed && catalog.forStep(fed.step);
  if (!question || !fed || !entry) return undefined;
  const { port } = fed;
  const answered = (value: Json): AgentTask => ({
    ...task,
    // A follow-up edits the request, so the answer joins it.
    request: `${task.request.replace(/[\s.?!]+$/, "")} ${readable(port)} ${typeof value === "string" && takesWords ? `"${value}"` : String(value)}`,
    input: { ...task.input, [question.name]: value },
  });
  if (takesWords) {
    const isFree = isText(question.schema) && !question.schema.enum && !kindTaken(port, question.schema);
    const isSentence = tokenize(message).some(({ word }) => wordClass(word) && !/^(?:of|the)$/.test(word));
    const fits = isFree && !message.includes("?") && (!isSentence || takesContent(port) || takesRemark(port));
    return fits ? answered(message.trim()) : undefined;
  }
  // The question named the input, so the answer is read as if it did too.
  const lead = `so ${readable(port)} `;
  const wanted = lead + message.replace(/^(?:it(?:'s| is)|that(?:'s| is))\s+/i, "");
  const requestText = { wanted, clauses: [{ text: wanted, start: 0, end: wanted.length }], today: drafting.today };
  const candidate = findValues(requestText, [{ step: { entry, clause: 0 }, ports: [port] }])[0]?.get(port);
  const isAll = tokenize(wanted).every(
    (token) =>
      token.start < lead.length ||
      lead.includes(` ${token.word} `) ||
      isNeutral(token) ||
      candidate?.spans.some((span) => overlaps(span, token)),
  );
  return candidate && isAll && candidate.mention?.kind !== "phrase" ? answered(candidate.value) : undefined;
}
