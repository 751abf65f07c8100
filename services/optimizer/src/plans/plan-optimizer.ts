import type { ServiceDependencies } from "@weir/agent";
import { AgentResolver, type WantedAgents } from "@weir/agent";
import {
  constantJson,
  findPlanFlows,
  type JsonObject,
  type Labels,
  MAX_KNOWN_PLAN_LENGTH,
  MAX_KNOWN_PLANS,
  type Plan,
  type PlanFlow,
  type Projection,
  pinAgents,
  Recent,
  rewriteSteps,
  TRUSTED,
  WeirError,
} from "@weir/core";
import type { Pricing } from "@weir/messages";
import { usualUsage } from "@weir/models";
import type { Memory } from "../memory.ts";
import { type Choice, choose } from "../search/choose.ts";
import { explainChoice, optimisticProjectionOf, projectionOf, refusalOf } from "../search/explain-choice.ts";
import type { Goal } from "../search/goal.ts";
import { withoutStrategy } from "../strategies/strategy.ts";
import type { LearnedStrategies } from "../strategies/strategy-learner.ts";
import { applyPicks, type PinnedPlan } from "./apply-picks.ts";
import type { Evidence } from "./evidence.ts";
import { Explorer } from "./explorer.ts";
import { canCombine } from "./options-of.ts";
import { leastCallsOf, type PlanSlot, slotsOf } from "./plan-slots.ts";
import { type ResolvedPlan, resolvePlan, type Task, wantedBy } from "./resolved-plan.ts";

/** For the list price of a model that has not been measured. */
const ASSUMED_CALL = { size: 2000, maxSize: 100_000, maxTokens: 256 };

export interface Job {
  readonly tenant: string;
  readonly plan: Plan;
  readonly input: JsonObject;
  readonly goal: Goal;
  /** Those of the run. Trusted by default. */
  readonly labels?: Labels;
  readonly finished?: readonly string[];
  readonly avoid?: readonly string[];
}

/** What is cached for a plan between its runs. */
interface KnownPlan {
  readonly plan: Plan;
  readonly wanted: WantedAgents;
  readonly wantedKey: string;
  checked?: {
    readonly fingerprint: string;
    readonly resolvedPlan: ResolvedPlan;
    readonly asWritten: PinnedPlan;
    readonly mayFlow: boolean;
  };
}

interface Decision {
  readonly slots: readonly PlanSlot[];
  readonly choice: Choice;
  readonly evidence: Evidence;
  readonly refusal: string | undefined;
  pin(picks: readonly number[]): PinnedPlan;
  flowsOf(plan: Plan): PlanFlow[] | undefined;
}

/** Where the gate will ask or deny, if anywhere. */
type Flagged = { readonly flows: PlanFlow[] | undefined };

type Dependencies = Pick<ServiceDependencies, "request" | "models" | "liveAgents"> &
  Partial<Pick<ServiceDependencies, "validators">>;

export class PlanOptimizer {
  readonly #known = new Recent<KnownPlan>(MAX_KNOWN_PLANS);
  readonly #texts = new WeakMap<Plan, string>();
  readonly #explorer = new Explorer();
  readonly #resolver: AgentResolver;
  readonly #dependencies: Dependencies;
  readonly #memory: Memory;

  constructor(dependencies: Dependencies, memory: Memory) {
    this.#resolver = new AgentResolver(dependencies.request);
    this.#dependencies = dependencies;
    this.#memory = memory;
  }

  /** For a run. Throws `invalid_plan` or `budget_exceeded`. */
  async prepare(job: Job): Promise<PinnedPlan & Flagged & { readonly projection: Projection }> {
    const { slots, choice, evidence, refusal, pin, flowsOf } = await this.#decide(job, job.input);
    if (refusal) {
      const nearest = projectionOf(slots, job.goal, choice.point);
      throw new WeirError("budget_exceeded", refusal, { details: { nearest } });
    }
    const point = this.#explorer.vary(slots, choice, evidence);
    const { plan, agents } = pin(point.picks);
    const project = choice.fits === "expected" ? projectionOf : optimisticProjectionOf;
    return { plan, agents, projection: project(slots, job.goal, point), flows: flowsOf(plan) };
  }

  /** Runs nothing and changes nothing. The input may be incomplete. */
  async price(job: Job): Promise<PinnedPlan & Flagged & Pricing> {
    const { slots, choice, refusal, pin, flowsOf } = await this.#decide(job, undefined);
    const { plan, agents } = pin(choice.point.picks);
    const asTheyRan = Object.entries(job.plan.steps).filter(([name]) => job.finished?.includes(name));
    const steps = { ...plan.steps, ...Object.fromEntries(asTheyRan) };
    return {
      ...explainChoice(slots, job.goal, choice),
      ...(refusal && { refusal }),
      plan: { ...plan, steps },
      agents,
      flows: flowsOf(plan),
    };
  }

  async #decide(job: Job, checkedInput: JsonObject | undefined): Promise<Decision> {
    const { resolvedPlan, asWritten, mayFlow } = await this.#check(job, checkedInput);
    const evidence = await this.#gather(job, resolvedPlan);
    const slots = slotsOf(resolvedPlan, job.input, job.finished ?? [], evidence);
    const choice = choose(slots, job.goal);
    const { steps = Infinity } = job.goal.budget;
    const calls = leastCallsOf(slots, choice.point.picks);
    const tooLong =
      calls > steps
        ? `The plan takes at least ${calls} steps, and the budget allows ${steps}. Raise that limit.`
        : undefined;
    return {
      slots,
      choice,
      evidence,
      refusal: choice.fits ? tooLong : refusalOf(slots, job.goal, choice.point),
      pin: (picks) => (resolvedPlan.isOpen ? applyPicks(resolvedPlan, slots, picks, job.goal) : asWritten),
      flowsOf: (plan) => {
        const { labels = TRUSTED } = job;
        if (!mayFlow && labels.audience === undefined) return undefined;
        const { validators = new Map() } = this.#dependencies;
        const flows = findPlanFlows(plan, { agents: resolvedPlan.agents, validators, labels });
        return flows.length > 0 ? flows : undefined;
      },
    };
  }

  /** A plan is verified again only when it, the names of its inputs or its agents have changed. */
  async #check(
    { tenant, plan: given }: Job,
    input: JsonObject | undefined,
  ): Promise<NonNullable<KnownPlan["checked"]>> {
    const meet = (): KnownPlan => {
      const plan = rewriteSteps(given, withoutStrategy);
      const wanted = wantedBy(plan);
      return { plan, wanted, wantedKey: JSON.stringify([tenant, wanted]) };
    };
    const text = this.#texts.get(given) ?? JSON.stringify(given);
    this.#texts.set(given, text);
    const key = JSON.stringify([tenant, input && Object.keys(input)]) + text;
    const known = key.length > MAX_KNOWN_PLAN_LENGTH ? meet() : this.#known.get(key, meet);
    const resolved = await this.#resolver.resolve(known.wantedKey, tenant, known.wanted);
    if (known.checked?.fingerprint !== resolved.fingerprint) {
      const resolvedPlan = resolvePlan(known.plan, resolved, input);
      const asWritten = {
        plan: constantJson(known.plan),
        agents: constantJson(pinAgents(known.plan, resolvedPlan.agents)),
      };
      const mayFlow = resolvedPlan.agents.some(
        ({ effect, labels }) => effect !== "read" || labels?.audience !== undefined,
      );
      known.checked = { fingerprint: resolved.fingerprint, resolvedPlan, asWritten, mayFlow };
    }
    return known.checked;
  }

  async #gather({ tenant, goal, avoid = [] }: Job, resolvedPlan: ResolvedPlan): Promise<Evidence> {
    const { isOpen, subjects, tasks, subPlans } = resolvedPlan;
    const profileOf = await this.#memory.statistics.read(tenant, subjects, isOpen ? "exact" : "rough");
    const live = isOpen ? await this.#dependencies.liveAgents() : undefined;
    const isAvailable: Evidence["isAvailable"] = ({ agent, spec }) =>
      !avoid.includes(agent) && (spec.adapter !== undefined || live?.has(agent) !== false);
    const learner = new Map<Task, LearnedStrategies | undefined>();
    for (const task of isOpen ? [tasks, ...subPlans.values()].flat() : []) {
      const agents = task.candidates.filter(canCombine).filter(isAvailable);
      learner.set(task, await this.#memory.learner.about(tenant, agents, profileOf));
    }
    const modelCost = (model: string, size = ASSUMED_CALL.size): number | undefined => {
      const { models } = this.#dependencies;
      if (!models.names.includes(model)) return undefined;
      const content = "x".repeat(Math.min(size, ASSUMED_CALL.maxSize));
      const call = { messages: [{ role: "user", content }], maxTokens: ASSUMED_CALL.maxTokens } as const;
      return usualUsage(models.get(model), call).costUsd;
    };
    return { tenant, goal, nowMs: Date.now(), learner, profileOf, isAvailable, modelCost };
  }
}
