import type { Context } from "@weir/agent";
import { type Plan, WeirError } from "@weir/core";
import { type Ask, AskSchema, type PlanProposed } from "@weir/messages";
import { z } from "zod";
import { askForValues, missingValuesError, type Proposal, review } from "./ask-user.ts";
import type { Catalog } from "./catalog.ts";
import { problemsOf, questionsOf } from "./draft.ts";
import { type Drafting, draftPlan, mayUseModel } from "./draft-plan.ts";
import type { Library } from "./knowledge.ts";
import { editRequest, mayEdit } from "./text/edit-request.ts";

/** The session's latest request, which a follow-up may modify. */
const PreviousSchema = z.object({
  request: z.string(),
  input: AskSchema.shape.input,
  /** The agents of its plan that write. */
  writers: z.array(z.string()),
});

/** The plan for a request, once the person has reviewed it and given the values that it lacks. */
export async function propose(
  ask: Ask,
  library: Library,
  strategy: Drafting["strategy"],
  ctx: Context,
): Promise<PlanProposed> {
  const last =
    !mayUseModel({ strategy, ctx }) && mayEdit(ask.request)
      ? await ctx.step("previous", () => PreviousSchema.safeParse(ctx.state.get("previous")).data ?? null)
      : null;
  const edited = last ? editRequest(last.request, ask.request) : undefined;
  const previous = edited === undefined ? undefined : last;
  const input = { ...previous?.input, ...ask.input };
  const catalog = await library.catalog(ctx);
  // A draft is recorded only where a person may be asked about it, since their answer must meet the same plan.
  const mayAsk = ask.mode === "interactive" || ask.onMissing !== "fail";
  const redraft = (request: string, round: number): Promise<Plan> => {
    const draft = async (): Promise<Plan> => {
      const knowledge = await library.knowledge(ctx, round === 0 ? catalog : undefined);
      return (await draftPlan(request, { knowledge, strategy, input, ctx })).plan;
    };
    return mayAsk ? ctx.step(`draft-${round}`, draft) : draft();
  };
  const asked = edited ?? ask.request;
  let proposal: Proposal = { request: asked, plan: await redraft(asked, 0) };
  const memory = library.memory(ctx);

  const repeated = writersOf(proposal.plan, catalog).filter((agent) => previous?.writers.includes(agent));
  const notice =
    repeated.length > 0 ? `As a follow-up, this would have ${repeated.join(" and ")} act again.` : undefined;
  if (notice && ask.onMissing === "fail") throw new WeirError("no_plan", `${notice} Say the whole request to do that.`);
  if (ask.mode === "interactive" || notice) {
    const reviewed = await review(proposal, {
      ctx,
      redraft,
      notice,
      problemsOf: async (plan) => problemsOf(plan, catalog),
    });
    if (!reviewed) throw new WeirError("cancelled", "The plan was rejected.");
    await ctx.step("learn", () => memory.teach([reviewed], "accepted"));
    proposal = reviewed;
  }
  const { request, plan } = proposal;
  const questions = questionsOf(plan, input, catalog);
  if (questions.length > 0 && ask.onMissing === "fail") throw missingValuesError(questions);
  if (questions.length > 0) Object.assign(input, await askForValues(questions, ctx));

  ctx.state.set("previous", { request, input, writers: writersOf(plan, catalog) });
  if (ctx.run) await memory.noteRun(ctx.run.id, ctx.session.id, { request, plan });
  // Do not replan on failure in interactive mode, since the user approved this particular plan.
  const onFailure = plan.onFailure ?? (ask.mode === "interactive" ? "stop" : "replan");
  return { request, input, plan: { ...plan, onFailure } };
}

function writersOf(plan: Plan, catalog: Catalog): string[] {
  const agents = Object.values(plan.steps).flatMap((step) => catalog.forStep(step)?.agent ?? []);
  return [...new Set(agents.filter(({ effect }) => effect !== "read").map(({ name }) => name))];
}
