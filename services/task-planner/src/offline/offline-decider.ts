import type { Library } from "../knowledge.ts";
import type { Conclusion, Decider, Turn } from "../loop/decider.ts";
import { reportCalls, serveTask, withAnswer } from "./agent-tasks.ts";
import { choiceIn, serveChoice } from "./choose-reading.ts";
import { Dialogue, type Outcome, type Serving } from "./dialogue.ts";
import { switchFocus } from "./focus.ts";
import { looksBack } from "./rows.ts";
import { quoted } from "./sentences.ts";
import { servePart } from "./serve-part.ts";
import { smallTalk } from "./small-talk.ts";
import { normalizeMessage, splitMessage } from "./split-message.ts";

/** The most requests in one message. Each takes up to two of the turn's rounds. */
const MAX_PARTS = 4;
const UNCHANGED = "I have not changed anything.";
const WITHDRAWN =
  /^\W*(?:never ?mind|forget (?:it|that)|cancel|stop|no)\W*$|^\W*(?:please )?(?:don['’]?t|do not)\b[^,;.?]*[.!]?$/i;

/**
 * The decider that is used when no chat model is configured. It acts only on a reading that accounts for every word.
 */
export function offlineDecider(library: Library): Decider {
  return {
    readConsent: async () => "other",
    async *decide(turn) {
      const { ctx, message, context, confirmation, reply } = turn;
      const dialogue = new Dialogue(turn, await library.knowledge(ctx, turn.context.catalog));
      const asked = dialogue.memo.isAsking ? dialogue.memo.task : undefined;
      const { waiting, unsure } = dialogue.memo;
      Object.assign(dialogue.memo, { isAsking: false, waiting: undefined, unsure: undefined });
      const end = (outcomes: readonly Outcome[]): Conclusion => {
        // "Yes" answers only a question that this reply asks.
        if (!outcomes.some(({ offersReadings }) => offersReadings)) dialogue.memo.unsure = undefined;
        return { ...conclude(outcomes, turn), memo: dialogue.stored };
      };
      if (confirmation?.answer === "yes") return end([reportCalls(confirmation.results)]);
      if (confirmation?.answer === "no" || WITHDRAWN.test(message))
        return end([{ kind: "answer", text: `All right. ${UNCHANGED}` }]);
      if (confirmation) reply.addParagraph(UNCHANGED);

      const choice = unsure && choiceIn(message, unsure.choices);
      if (unsure && choice !== undefined) return end([yield* serveChoice(unsure, choice, dialogue)]);
      const answered = asked && withAnswer(asked, message, dialogue, false);
      if (!answered && /^\W*(?:yes|yep|sure|confirm)\W*$/i.test(message)) {
        return end([{ kind: "answer", text: "Nothing is waiting for a confirmation." }]);
      }
      const talk = answered ? undefined : smallTalk(message, context);
      if (talk) return end([{ kind: "answer", text: talk }]);
      let outcomes = answered
        ? [yield* serveTask(answered, dialogue)]
        : yield* serveInFocus(normalizeMessage(message), waiting, dialogue);
      const worded =
        asked && outcomes.every(({ kind }) => kind === "decline") && withAnswer(asked, message, dialogue, true);
      if (worded) outcomes = [yield* serveTask(worded, dialogue)];

      const steps = outcomes.flatMap((outcome) => outcome.steps ?? []);
      const before = end(outcomes);
      if (steps.length === 0) return before;
      // The code after this `yield` runs only if a policy waives the confirmation.
      const after = end([reportCalls(yield* dialogue.run(steps))]);
      return { ...after, tables: [...(before.tables ?? []), ...(after.tables ?? [])], citations: before.citations };
    },
  };
}

/** Switches to the row that a message names, if it names one, and then serves the rest. */
async function* serveInFocus(message: string, waiting: string | undefined, dialogue: Dialogue): Serving<Outcome[]> {
  const { outcome, rest } = yield* switchFocus(message, waiting, dialogue);
  return [...(outcome ? [outcome] : []), ...(rest ? yield* serveMessage(rest, dialogue) : [])];
}

/** Serves each request in a message, or says that it did not. */
async function* serveMessage(message: string, dialogue: Dialogue): Serving<Outcome[]> {
  const verbs = new Set(dialogue.drafting.knowledge.catalog.entries.flatMap((entry) => [...entry.verbs]));
  const parts = splitMessage(message, verbs);
  if (parts.length > MAX_PARTS)
    return [{ kind: "decline", text: `Please ask for at most ${MAX_PARTS} things at a time.` }];
  // Try the whole message first: its parts may feed each other, or be one question, as in "Which guests are new and who
  // invited them?"
  const { unanswered } = dialogue.memo;
  const whole = yield* servePart(message, dialogue, true);
  if (whole.kind !== "decline" || parts.length === 1) return [whole];

  // The failed try at the whole message is not an earlier question that its parts could refer to.
  dialogue.memo.unanswered = unanswered;
  const outcomes: Outcome[] = [];
  for (const [at, part] of parts.entries()) {
    // A part that refers back must wait if an earlier part failed, or is a write that has not been confirmed yet.
    const isBlocked = (looksBack(part) || /\bthat\b/i.test(part)) && outcomes.some(({ kind }) => kind !== "answer");
    const outcome: Outcome =
      isBlocked || dialogue.memo.isAsking
        ? { kind: "decline", text: "Please ask for it once the rest is done." }
        : yield* servePart(part, dialogue, at === 0);
    outcomes.push(
      outcome.kind === "decline"
        ? { ...outcome, text: `I cannot do this part: ${quoted(part)}. ${outcome.text}` }
        : outcome,
    );
  }
  return outcomes;
}

/** Writes the outcomes into the reply. */
function conclude(outcomes: readonly Outcome[], { reply }: Turn): Conclusion {
  const passages = outcomes.flatMap(({ passage }) => passage ?? []);
  for (const { text, passage } of outcomes)
    reply.addParagraph(passage ? `${text} [${passages.indexOf(passage) + 1}]` : text);
  const kind =
    (["question", "answer"] as const).find((each) => outcomes.some((outcome) => outcome.kind === each)) ?? "decline";
  const suggestions = outcomes.flatMap((outcome) => outcome.suggestions ?? []);
  if (outcomes.length === 1 && outcomes[0]?.isUnread && suggestions.length === 0) {
    reply.add(' Ask "what can you do?" to see what I can help with.');
  }
  return {
    kind,
    tables: outcomes.flatMap(({ tables = [] }) => tables),
    citations: passages.map((passage, at) => ({ ...passage, ref: at + 1 })),
    suggestions: suggestions.length > 0 ? suggestions : undefined,
    error: kind === "decline" ? outcomes.find(({ error }) => error)?.error : undefined,
  };
}
