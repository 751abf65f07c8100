import { WeirError } from "@weir/core";
import type { Reading } from "../grounded/read-question.ts";
import type { Linked } from "../link/link-question.ts";
import { usesOf } from "../query/query-tree.ts";
import type { TranslateOptions, Translation } from "../translation.ts";
import { promptFor } from "./prompt.ts";
import { readReply } from "./read-reply.ts";
import { unheldQuestion } from "./resolve-value.ts";
import { verifyQuery } from "./verify-query.ts";

const MAX_REPAIRS = 2;
const MAX_ANSWER_TOKENS = 500;

/** Has the model write a query, and tells it what is wrong with that until it is sound or the repairs are used up. */
export async function askModel(
  linked: Linked,
  draft: Reading | undefined,
  options: TranslateOptions,
): Promise<Translation> {
  const messages = promptFor(linked, draft);
  const tried = new Set<string>();
  let outcome: Translation = { kind: "declined", reason: "The model gave no query. Ask in other words, or write SQL." };
  while (tried.size <= MAX_REPAIRS) {
    const answer = await options.model.chat({ messages: [...messages], maxTokens: MAX_ANSWER_TOKENS, temperature: 0 });
    const { kind, text } = readReply(answer.text);
    if (kind !== "query" && outcome.kind === "question") break;
    if (kind === "question") return { kind, question: text || "What exactly do you mean?" };
    if (kind === "declined") return { kind, reason: `Cannot answer that from ${linked.source.name}. ${text}`.trim() };
    if (tried.has(text)) break;
    tried.add(text);

    const attempt = await tryQuery(text, linked, options);
    outcome = attempt.outcome;
    if (attempt.problem === undefined) break;
    messages.push(
      { role: "assistant", content: text },
      { role: "user", content: `${attempt.problem} Reply with the corrected query.` },
    );
  }
  return outcome;
}

/** What comes of a query if it is the last, and what to tell the model where it should not be. */
async function tryQuery(
  written: string,
  { source }: Linked,
  options: TranslateOptions,
): Promise<{ outcome: Translation; problem?: string }> {
  try {
    const verdict = await verifyQuery(written, source, options);
    if (verdict.kind === "sound") {
      const { query, notes } = verdict;
      return {
        outcome: { kind: "query", source: source.name, query, strategy: "model", uses: usesOf(verdict), notes },
      };
    }
    const { field, text, examples } = verdict;
    const question = unheldQuestion(field, text, examples);
    const problem = `${question} If none means the same, test another column, or reply CANNOT.`;
    return { outcome: { kind: "question", question }, problem };
  } catch (error) {
    if (!(error instanceof WeirError) || !["bad_query", "read_only"].includes(error.code)) throw error;
    const reason = `Cannot answer: the model wrote no query that ${source.name} accepts. ${error.message} Ask in other words, or write SQL.`;
    return { outcome: { kind: "declined", reason }, problem: error.message };
  }
}
