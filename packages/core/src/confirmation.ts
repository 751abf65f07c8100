import { z } from "zod";
import { canonicalJson, isJsonObject, type Json, JsonObjectSchema, JsonSchema, ownValue } from "./json.ts";

/** The built-in rule under which a write that a planner chose waits for the person who asked. */
export const CONFIRM_WRITE = "confirm-write";

/** The code of the failure that carries an `ActionToConfirm` as its details. */
export const CONFIRMATION_REQUIRED = "confirmation_required";

const ActionSchema = z.object({ agent: z.string(), arguments: JsonObjectSchema });
export type ConfirmedAction = z.infer<typeof ActionSchema>;

/**
 * Flags work that a planner chose, so that its writes need confirming. Every call that the work makes inherits the
 * flag.
 */
export const PlannedSchema = z.object({
  /**
   * What an unconfirmed write does: wait for the person's answer, or fail with `confirmation_required`. With "preview"
   * nothing runs at all: unless the gate denies the call, it fails with `previewed`.
   */
  unconfirmed: z.enum(["ask", "fail", "preview"]),
  /** The writes that the person has confirmed. An entry covers one write in a run. Only a service may give these. */
  confirmed: z.array(ActionSchema).optional(),
});
export type Planned = z.infer<typeof PlannedSchema>;

/** All that a person is shown of a write. `arguments` are as the handler would get them, with their defaults. */
export const ActionToConfirmSchema = ActionSchema.extend({
  /** The agent's description. */
  description: z.string(),
  /** The descriptions of its inputs, by name. One often gives a unit. */
  hints: z.record(z.string(), z.string()).optional(),
  costUsd: z.number().optional(),
  /** What the agent's dry run gave. */
  preview: JsonSchema.optional(),
});
export type ActionToConfirm = z.infer<typeof ActionToConfirmSchema>;

/** The code of the failure that carries a `Preview` as its details. */
export const ACTION_PREVIEWED = "previewed";

export const PreviewSchema = z.object({ action: ActionToConfirmSchema, needsConfirmation: z.boolean() });
export type Preview = z.infer<typeof PreviewSchema>;

/** Identifies an action by its agent and arguments. One confirmation covers only actions with the same key. */
export const actionKey = (action: ConfirmedAction): string => canonicalJson([action.agent, action.arguments]);

const MAX_SENTENCE_LENGTH = 200;

/** An argument, or a part of one. It has either a `text` or `parts`. */
export interface ActionFact {
  readonly label: string;
  readonly text?: string;
  readonly parts: readonly ActionFact[];
  /** The first sentence of the input's description. */
  readonly hint?: string;
}

export interface ActionSummary {
  readonly title: string;
  /** The first sentence of the agent's description. */
  readonly purpose: string;
  /** Every argument in full, and then what a dry run gave. */
  readonly facts: readonly ActionFact[];
}

/** An action in an end user's words, with line breaks and invisible characters spelled out. */
export function summarizeAction(action: ActionToConfirm): ActionSummary {
  const { agent, description, arguments: args, hints = {}, preview } = action;
  const facts = Object.entries(args).flatMap(([name, value]) => {
    const hint = ownValue(hints, name);
    return factsOf([[labelOf(name), value]]).map((fact) => ({ ...fact, hint: hint && firstSentence(hint) }));
  });
  return {
    title: labelOf(agent),
    purpose: firstSentence(description),
    facts: [...facts, ...factsOf([["Expected result", preview ?? undefined]])],
  };
}

function firstSentence(text: string): string {
  const [sentence = ""] = text.trim().split(/(?<=[.!?])\s|\n/, 1);
  return inert(sentence.slice(0, MAX_SENTENCE_LENGTH));
}

function factsOf(values: readonly [string, Json | undefined][]): ActionFact[] {
  return values.flatMap(([label, value]) => {
    if (value === undefined) return [];
    const parts = factsOf(partsOf(value));
    return { label, parts, text: parts.length === 0 ? textOf(value) : undefined };
  });
}

/**
 * Words an action for an end user, as text that also reads well as Markdown. No argument is left out or cut short,
 * and none can add a line, an image or a tag of its own.
 *
 * @example
 * describeAction({ agent: "issue-refund", description: "Refunds an order.", arguments: { orderId: 7 } });
 * // "Issue refund: Refunds an order.\n- Order id: 7"
 */
export function describeAction(action: ActionToConfirm): string {
  const { title, purpose, facts } = summarizeAction(action);
  const cost = action.costUsd ? [`- Cost of this step: $${Number(action.costUsd.toPrecision(3))}`] : [];
  return [purpose ? `${title}: ${purpose}` : title, ...facts.flatMap(linesOf), ...cost].join("\n");
}

function linesOf({ label, text, parts }: ActionFact): string[] {
  if (text !== undefined) return [`- ${label}: ${text}`];
  return [`- ${label}:`, ...parts.flatMap(linesOf).map((line) => `  ${line}`)];
}

/** The fields of an object, or the items of a list that holds objects. */
function partsOf(value: Json): [string, Json | undefined][] {
  if (isJsonObject(value)) return Object.entries(value).map(([name, part]) => [labelOf(name), part]);
  const items = Array.isArray(value) ? (value as readonly Json[]) : [];
  return items.some(isJsonObject) ? items.map((item, at) => [`Item ${at + 1}`, item]) : [];
}

/** `orderId`, `order_id` and `order-id` all give "Order id". */
function labelOf(name: string): string {
  const words = name
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .replace(/[\s_.-]+/g, " ")
    .trim()
    .toLowerCase();
  return inert(words.charAt(0).toUpperCase() + words.slice(1));
}

function textOf(value: Json): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  const isPlain = typeof value === "string" && value !== "" && value === value.trim() && value === inert(value);
  return isPlain ? value : inert(JSON.stringify(value));
}

/** Escapes line breaks, invisible characters, and whatever would open a tag or a link in Markdown. */
function inert(text: string): string {
  const spelt = (found: string): string => `\\u${(found.codePointAt(0) ?? 0).toString(16).padStart(4, "0")}`;
  return text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]|<(?=[a-z/!?])|(?<=\])[([]/giu, spelt);
}
