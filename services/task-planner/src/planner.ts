import type { Context, ServiceDependencies } from "@weir/agent";
import type { RunEnd, TurnInput } from "@weir/core";
import { type JsonObject, RUN_FINISHED } from "@weir/core";
import { type Ask, type PlanProposed, type planDraft, planPrice } from "@weir/messages";
import type { z } from "zod";
import { questionsOf } from "./draft.ts";
import { type Drafting, draftPlan, mayUseModel } from "./draft-plan.ts";
import { Library } from "./knowledge.ts";
import type { Decider } from "./loop/decider.ts";
import { askInRounds, takeTurn } from "./loop/take-turn.ts";
import { modelDecider } from "./model/model-decider.ts";
import { offlineDecider } from "./offline/offline-decider.ts";
import { propose } from "./propose.ts";
import { revise } from "./revise.ts";

type DraftRequest = z.output<typeof planDraft.request>;
type DraftReply = z.input<typeof planDraft.reply>;

/** What the task planner's agents do. */
export class Planner {
  readonly library: Library;
  readonly #strategy: Drafting["strategy"];

  constructor(dependencies: ServiceDependencies) {
    this.library = new Library(dependencies);
    this.#strategy = dependencies.strategy;
  }

  takeTurn(input: TurnInput, ctx: Context): Promise<RunEnd> {
    return takeTurn(input, this.library, this.#modelDecider(ctx) ?? offlineDecider(this.library), ctx);
  }

  /** Gives a plan for the optimizer, or the run's end where the request was served in rounds. */
  async ask(ask: Ask, ctx: Context): Promise<{ "plan.proposed": PlanProposed } | { [RUN_FINISHED]: RunEnd }> {
    const decider = ask.mode === "incremental" && this.#modelDecider(ctx);
    if (decider) return { [RUN_FINISHED]: await askInRounds(ask, this.library, decider, ctx) };
    return { "plan.proposed": await propose(ask, this.library, this.#strategy, ctx) };
  }

  async draft({ request, input, budget }: DraftRequest, ctx: Context): Promise<DraftReply> {
    const drafting = await this.#prepare(input, ctx);
    const draft = await draftPlan(request, { ...drafting, showsGuess: true });
    const { plan, projection, refusal, flows } = await ctx.request(planPrice, { plan: draft.plan, input, budget });
    const questions = questionsOf(draft.plan, input, drafting.knowledge.catalog);
    return { plan, projection, questions, strategy: draft.strategy, leftOut: draft.leftOut?.slice(), refusal, flows };
  }

  async revise(revision: Parameters<typeof revise>[0], ctx: Context): ReturnType<typeof revise> {
    return revise(revision, await this.#prepare(revision.input, ctx));
  }

  #modelDecider(ctx: Context): Decider | undefined {
    return mayUseModel({ strategy: this.#strategy, ctx }) ? modelDecider(() => this.library.accepted(ctx)) : undefined;
  }

  async #prepare(input: JsonObject, ctx: Context): Promise<Drafting> {
    return { knowledge: await this.library.knowledge(ctx), strategy: this.#strategy, input, ctx };
  }
}
