import { toFailure, WeirError } from "@weir/core";
import { questionsOf } from "../draft.ts";
import { draftPlan } from "../draft-plan.ts";
import type { Library } from "../knowledge.ts";
import type { Conclusion, Decider, Turn } from "../loop/decider.ts";
import type { StepResult } from "../loop/step.ts";
import { describeWrites, mainTables } from "../reply/outcomes.ts";
import { smallTalk } from "./small-talk.ts";

/** The decider that serves where no chat model is set. It acts only on a reading that accounts for every word. */
export function offlineDecider(library: Library): Decider {
  return {
    readConsent: async () => "other",
    async *decide(turn) {
      const { ctx, message, context, confirmation } = turn;
      if (confirmation?.answer === "yes") return report(confirmation.results, turn);
      if (confirmation) turn.reply.add("I have not changed anything.");
      const talk = smallTalk(message, context);
      if (talk) turn.reply.addParagraph(talk);
      if (talk || confirmation?.answer === "no") return { kind: "answer" };

      const knowledge = await library.knowledge(ctx);
      try {
        const plan = await ctx.step(
          "draft",
          async () => (await draftPlan(message, { knowledge, strategy: "grounded", input: {}, ctx })).plan,
        );
        const questions = questionsOf(plan, {}, knowledge.catalog);
        if (questions.length === 0)
          return report(yield { steps: [{ id: "result", kind: "plan", plan, input: {} }] }, turn);
        turn.reply.addParagraph(questions.map(({ prompt }) => prompt).join(" "));
        return { kind: "question" };
      } catch (error) {
        if (!(error instanceof WeirError) || error.code !== "no_plan") throw error;
        turn.reply.addParagraph(
          'I could not work out how to do that. Ask "what can you do?" to see what I can help with.',
        );
        return { kind: "decline", error: toFailure(error) };
      }
    },
  };
}

function report(results: readonly StepResult[], { reply }: Turn): Conclusion {
  const error = results.find((result) => result.error)?.error;
  const tables = mainTables(results);
  reply.addParagraph(describeWrites(results) ?? (error ? "" : "Here is what I found."));
  if (error) reply.addParagraph("I could not finish that.");
  return { kind: error ? "decline" : "answer", tables, error };
}
