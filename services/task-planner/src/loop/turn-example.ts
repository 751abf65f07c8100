import type { Json, Plan } from "@weir/core";
import { tokenize } from "@weir/search";
import { describeStep } from "../context/describe-result.ts";
import type { TaughtPlan } from "../memory.ts";
import type { StepResult, TurnStep } from "./step.ts";

const BLANK = "…";
/**
 * Matches a value such as a status or a unit, which is safe to keep in an example since it says nothing about a person.
 */
const COMMON_WORD = /^[a-z_]{1,20}$/;
const SQL_VALUE = /'((?:[^']|'')*)'|\b\d+(?:\.\d+)?\b/g;
const VALUE_TOKENS: ReadonlySet<string> = new Set(["number", "id", "code", "date", "time", "email", "url", "quote"]);

/**
 * Turns a turn into an example that a thumbs up can add to later prompts. Other users' prompts will include it, so
 * names, ids and amounts are removed.
 */
export function turnExample(message: string, results: readonly StepResult[]): TaughtPlan | undefined {
  const done = results.filter(({ status, step }) => status === "done" && step.kind !== "find");
  const [only, ...others] = done.map(({ step }) => step);
  if (!only) return undefined;
  if (only.kind === "plan" && others.length === 0) return { request: message, plan: only.plan };
  const values = new Set<string>();
  const isPrivate = (value: string): boolean => {
    const isGeneral =
      (COMMON_WORD.test(value) || /^\d{1,3}(?:\.0)?$/.test(value)) && !message.toLowerCase().includes(value);
    if (!isGeneral) values.add(value.replaceAll("%", ""));
    return !isGeneral;
  };
  const steps = done.flatMap((result) => withoutValues(result, isPrivate) ?? []);
  const calls = steps.flatMap((step) => (step.kind === "call" ? [[step.id, { agent: step.agent, inputs: {} }]] : []));
  const plan: Plan = { steps: Object.fromEntries(calls), outputs: {} };
  const text = steps.map((step) => `${step.id}: ${describeStep(step)}`).join("\n");
  const tables = [...new Set(done.flatMap(({ query }) => query?.provenance.tables ?? []))];
  return { request: blanked(message, values), plan, turn: { text, tables } };
}

function withoutValues({ step, query }: StepResult, isPrivate: (value: string) => boolean): TurnStep | undefined {
  const blank = (value: Json | undefined): Json | undefined => {
    if (typeof value === "string" || typeof value === "number") return isPrivate(String(value)) ? BLANK : value;
    if (typeof value !== "object" || value === null || "$from" in value) return value;
    if (Array.isArray(value)) return value.map(blank) as Json[];
    return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, blank(part)]));
  };
  if (step.kind === "call") return { ...step, inputs: blank(step.inputs) as typeof step.inputs };
  if (step.kind === "search") return { ...step, text: BLANK };
  const written = step.kind === "query" ? (step.request.sql ?? query?.sql?.text) : undefined;
  for (const value of Object.values(query?.sql?.parameters ?? {})) isPrivate(String(value));
  const sql = written?.replace(SQL_VALUE, (literal, text?: string) => (isPrivate(text ?? literal) ? BLANK : literal));
  return sql === undefined ? undefined : { id: step.id, when: step.when, kind: "query", request: { sql } };
}

/** The message without these values, and without anything else that looks like a value or a name. */
function blanked(message: string, values: ReadonlySet<string>): string {
  const valueWords = new Set([...values].flatMap((value) => tokenize(value).map(({ word }) => word)));
  const words = tokenize(message).map(({ kind, text, word }, at) => {
    const isValue = VALUE_TOKENS.has(kind) || valueWords.has(word) || (at > 0 && /^\p{Lu}./u.test(text));
    return isValue ? BLANK : text;
  });
  return words.join(" ").replace(/…(?: …)+/g, BLANK);
}
