import { type Plan, type PlanInput, WeirError } from "@weir/core";
import {
  type AgentChange,
  agentList,
  agentShow,
  PlanAdapterSchema,
  type PlanDraft,
  planDismiss,
  planDraft,
  planFeedback,
  planForget,
  planLearn,
  planSave,
  planUnanswered,
  type RegisteredAgent,
  type ReplyOf,
  type Requester,
  type RequestOf,
  type RequestOptions,
  type UnansweredQuestion,
} from "@weir/messages";

type CallOptions = Pick<RequestOptions, "signal" | "onProgress">;

export type SavedPlan = Pick<RegisteredAgent, "name" | "version" | "description" | "inputs" | "outputs"> & {
  readonly plan: Plan;
};

export interface PlansApi {
  /**
   * Plans and prices a request, and runs nothing. Throws `no_plan` where no agent serves it.
   *
   * @example const { plan, projection, questions } = await weir.plan({ request: "Greet Ada in French" });
   */
  plan(options: RequestOf<typeof planDraft> & CallOptions): Promise<PlanDraft>;
  readonly plans: {
    /** Teaches the planner from plans that were accepted. A request that it knows gets the new plan. */
    learn(
      examples: readonly { readonly request: string; readonly plan: PlanInput }[],
      options?: CallOptions,
    ): Promise<ReplyOf<typeof planLearn>>;
    /** A thumbs up or down on a run that came from a request, by the run's id. */
    feedback(options: RequestOf<typeof planFeedback>): Promise<ReplyOf<typeof planFeedback>>;
    /** The questions of the last 30 days that were declined or voted down, the most frequent first. */
    unanswered(): Promise<UnansweredQuestion[]>;
    /** Takes a question off that list. */
    dismiss(options: RequestOf<typeof planDismiss>): Promise<ReplyOf<typeof planDismiss>>;
    /** Forgets what was learned from one request, or from all. */
    forget(options?: RequestOf<typeof planForget>): Promise<ReplyOf<typeof planForget>>;
    /** Checks a plan and registers it as an agent. */
    save(options: RequestOf<typeof planSave>): Promise<AgentChange>;
    list(): Promise<SavedPlan[]>;
    show(options: RequestOf<typeof agentShow>): Promise<SavedPlan>;
  };
}

export function plansApi(request: Requester): PlansApi {
  return {
    plan: ({ signal, onProgress, ...draft }) => request(planDraft, draft, { signal, onProgress, budget: draft.budget }),
    plans: {
      learn: (examples, options) => request(planLearn, { examples: [...examples] }, options),
      feedback: (options) => request(planFeedback, options),
      unanswered: () => request(planUnanswered, {}),
      dismiss: (options) => request(planDismiss, options),
      forget: (options = {}) => request(planForget, options),
      save: (options) => request(planSave, options),
      list: async () => (await request(agentList, { kind: "plan" })).map(toSavedPlan),
      show: async (options) => toSavedPlan(await request(agentShow, options)),
    },
  };
}

function toSavedPlan({ name, version, description, inputs, outputs, adapter }: RegisteredAgent): SavedPlan {
  const saved = PlanAdapterSchema.safeParse(adapter);
  if (!saved.success) throw new WeirError("not_found", `"${name}" is an agent, but not a saved plan.`);
  return { name, version, description, inputs, outputs, plan: saved.data.plan };
}
