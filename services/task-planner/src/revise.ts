import { agentsOfPlan, type Plan, rewriteSteps, unpinStep } from "@weir/core";
import type { planRevise } from "@weir/messages";
import { overlap } from "@weir/search";
import type { z } from "zod";
import type { Entry } from "./catalog.ts";
import { problemsOf, questionsOf } from "./draft.ts";
import { agentsToShow, type Drafting, groundRequest, mayUseModel } from "./draft-plan.ts";
import { analyzeRequest } from "./grounded/analyze-request.ts";
import { planWithModel } from "./model/plan-with-model.ts";

/** How alike two agents' descriptions must be for one to stand in for the other: by cosine, or by shared words. */
const MIN_SIMILARITY = { meaning: 0.7, words: 0.6 } as const;

type Revision = z.output<typeof planRevise.request>;

/** A new plan for a run in progress, or undefined. A failed step is replaced, and never merely dropped. */
export async function revise(revision: Revision, drafting: Drafting): Promise<Plan | undefined> {
  const { request, failed, finished, input } = revision;
  const { knowledge, ctx } = drafting;
  const plan = rewriteSteps(revision.plan, (step) => (step.capability === undefined ? step : unpinStep(step)));
  const isRunnable = (other: Plan): boolean =>
    problemsOf(other, knowledge.catalog).length === 0 && questionsOf(other, input, knowledge.catalog).length === 0;
  const avoid = failed.agents;
  const broken = agentsOfPlan(plan).findLast((agent) => agent === avoid.at(-1));
  const substitutes = broken === undefined ? [] : await findSubstitutes(broken, avoid, drafting);
  const swaps = substitutes.map(({ name }) =>
    rewriteSteps(plan, (step) => (step.agent === broken ? { ...unpinStep(step), agent: name } : step)),
  );
  const swapped = swaps.find(isRunnable);
  if (swapped || request === undefined) return swapped;

  const grounded = await groundRequest(request, drafting, avoid);
  const rewired = grounded.isSound ? grounded.guess?.plan : undefined;
  const usesSubstitute = rewired && substitutes.some(({ name }) => agentsOfPlan(rewired).includes(name));
  if (usesSubstitute && isRunnable(rewired)) return { ...rewired, onFailure: plan.onFailure };
  if (!mayUseModel(drafting)) return undefined;

  const steps = Object.entries(plan.steps).filter(([name]) => Object.hasOwn(finished, name));
  const prompt = {
    request,
    agents: agentsToShow(grounded, knowledge),
    given: Object.keys(input),
    finished: { plan: { ...plan, steps: Object.fromEntries(steps), outputs: {} }, results: finished },
  };
  return planWithModel(prompt, knowledge.catalog, ctx);
}

/**
 * Agents that do the same job as a failed one, best first. A writing agent qualifies only if it has the same
 * capability.
 */
async function findSubstitutes(broken: string, avoid: readonly string[], { knowledge }: Drafting): Promise<Entry[]> {
  const original = knowledge.catalog.get(broken);
  if (!original) return [];
  const { matches } = await analyzeRequest(original.text, knowledge);
  return [...matches.values()]
    .filter(({ entry, meaning }) => {
      const { name, capability, effect } = entry.agent;
      const isAlike =
        meaning >= MIN_SIMILARITY.meaning || overlap([...entry.terms], [...original.terms]) >= MIN_SIMILARITY.words;
      const sharesCapability = capability !== undefined && capability === original.agent.capability;
      const areReads = effect === "read" && original.agent.effect === "read";
      return !avoid.includes(name) && (sharesCapability || (isAlike && areReads));
    })
    .sort((a, b) => b.share - a.share)
    .map(({ entry }) => entry);
}
