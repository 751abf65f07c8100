import type { ChatMessage } from "@weir/models";
import { terms } from "@weir/search";
import type { StepResult } from "../loop/step.ts";

const MAX_SUGGESTIONS = 3;

/**
 * Follow-up questions to suggest after a query: the data planner's questions about the same tables, except those whose
 * words the user has all used in one message. `history` ends with this turn.
 */
export function nextQuestions(results: readonly StepResult[], history: readonly ChatMessage[]): string[] | undefined {
  const asked = history.filter(({ role }) => role === "user").map(({ content }) => new Set(terms(content)));
  const isNew = (question: string): boolean => !asked.some((said) => terms(question).every((term) => said.has(term)));
  const questions = results.at(-1)?.query?.related?.filter(isNew) ?? [];
  return questions.length > 0 ? questions.slice(0, MAX_SUGGESTIONS) : undefined;
}
