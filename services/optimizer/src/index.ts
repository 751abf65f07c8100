import { type Agent, type Context, type CreateService, defineAgent, describedAs, serve, userDigest } from "@weir/agent";
import {
  type Budget,
  DEFAULT_TENANT,
  KnownPlanSchema,
  messageOf,
  USAGE_RECORD,
  type Usage,
  WeirError,
} from "@weir/core";
import {
  PlanProposedSchema,
  planChoose,
  planPrice,
  StatsReportSchema,
  statsRecord,
  statsShow,
  UsageRecordSchema,
  usageAdd,
  usageErase,
  usageOfTenants,
  usageReport,
} from "@weir/messages";
import { z } from "zod";
import { type Memory, openMemory } from "./memory.ts";
import { choosePhysical } from "./plans/choose-physical.ts";
import { PlanOptimizer } from "./plans/plan-optimizer.ts";
import { type Goal, goalOf } from "./search/goal.ts";
import { describeProfile } from "./stats/describe-profile.ts";
import { isExample } from "./stats/measurements.ts";
import { strategyAgent } from "./strategies/strategy-agent.ts";
import { UsageStore } from "./usage/usage-store.ts";

export { agree, answerKey } from "./strategies/answer-key.ts";
export { withoutStrategy } from "./strategies/strategy.ts";

/** Runs wait for the registry together, so many are under way at once. */
const PLANS_AT_ONCE = 4096;
/** The first plan for a capability waits while its strategies are learned. */
const PLAN_TIMEOUT_MS = 10 * 60_000;
/** A lost usage record cannot be recovered, so storing one is retried for long enough to outlast a full disk. */
const USAGE_RETRIES = 100;
/** When old usage records are expired. A short CLI command ends before the first sweep. */
const EXPIRY_MS = { first: 10_000, every: 60 * 60_000 };

export const createOptimizer: CreateService = (dependencies) => {
  const memory = openMemory(dependencies);
  const usageStore = new UsageStore(dependencies.store);
  let timer: NodeJS.Timeout | undefined;
  let expiring: Promise<void> | undefined;
  const expireAfter = (ms: number): void => {
    timer = setTimeout(() => {
      expireAfter(EXPIRY_MS.every);
      expiring = usageStore.expire().catch((error: unknown) => {
        dependencies.logger.warn(`Old usage records will be expired later: ${messageOf(error)}`);
      });
    }, ms).unref();
  };
  return {
    agents: [
      ...planningAgents(new PlanOptimizer(dependencies, memory), memory),
      strategyAgent(memory, dependencies.liveAgents),
      ...statisticsAgents(memory),
      ...usageAgents(usageStore, memory),
    ],
    start: async () => expireAfter(EXPIRY_MS.first),
    async close() {
      clearTimeout(timer);
      await Promise.all([expiring, memory.statistics.flush()]);
    },
  };
};

function goalIn({ run, session }: Context, budget?: Budget, spent?: Usage): Goal {
  return goalOf(budget ?? run?.budget ?? session.budget ?? {}, spent ?? (budget ? undefined : run?.usage));
}

function planningAgents(optimizer: PlanOptimizer, { statistics }: Memory): Agent[] {
  return [
    defineAgent({
      name: "plan.proposed",
      description: "Verifies a plan, chooses how to run it, and refuses a budget that it cannot meet",
      inputs: { proposed: describedAs(PlanProposedSchema.extend({ plan: KnownPlanSchema }), {}) },
      outputs: { "plan.ready": z.unknown() },
      listen: { proposed: { include: ["plan.proposed"] } },
      concurrency: PLANS_AT_ONCE,
      timeoutMs: PLAN_TIMEOUT_MS,
      async process({ proposed }, ctx) {
        const job = {
          tenant: ctx.session.tenant,
          plan: proposed.plan,
          input: proposed.input,
          goal: goalIn(ctx),
          labels: ctx.labels,
        };
        const { plan, agents, projection, flows } = await optimizer.prepare(job);
        for (const flow of flows ?? []) ctx.progress(flow, ["plan.flagged"]);
        const { budget, spent } = job.goal;
        const isLimited = (budget.costUsd ?? budget.latencyMs) !== undefined;
        return { "plan.ready": { ...proposed, plan, agents, projection, spent: isLimited ? spent : undefined } };
      },
    }),
    serve(planPrice, ({ budget, spent, ...job }, ctx) =>
      optimizer.price({ ...job, tenant: ctx.session.tenant, goal: goalOf(budget, spent), labels: ctx.labels }),
    ),
    serve(planChoose, ({ slots, budget, spent }, ctx) =>
      choosePhysical(statistics, ctx.session.tenant, slots, goalIn(ctx, budget, spent)),
    ),
  ];
}

function statisticsAgents({ statistics, examples }: Memory): Agent[] {
  return [
    defineAgent({
      name: "stats.observe",
      description: "Learns from what the steps of a run took, and from verdicts on them",
      inputs: { report: describedAs(StatsReportSchema, {}) },
      listen: { report: { include: ["stats.observe"] } },
      async process({ report: { observations } }, { session }) {
        if (observations.some(isExample)) await examples.keep(session, observations);
        statistics.observe(session.tenant, observations);
      },
    }),
    serve(statsRecord, async ({ observations }, { session }) => {
      await examples.keep(session, observations);
      await statistics.record(session.tenant, observations);
      return { recorded: observations.length };
    }),
    serve(statsShow, async ({ subjects, inputSize }, { session }) => {
      const profileOf = await statistics.read(session.tenant, subjects, "exact");
      return subjects.map((subject) => ({ ...subject, ...describeProfile(profileOf(subject), inputSize) }));
    }),
  ];
}

function usageAgents(usageStore: UsageStore, { results, examples }: Memory): Agent[] {
  return [
    defineAgent({
      name: USAGE_RECORD,
      description: "Keeps what each metered call spent",
      inputs: { record: describedAs(UsageRecordSchema, {}) },
      listen: { record: { include: [USAGE_RECORD] } },
      retries: USAGE_RETRIES,
      process: ({ record }, ctx) => usageStore.add(ctx.session, `${ctx.session.id}/${ctx.idempotencyKey}`, record),
    }),
    serve(usageAdd, async (spend, { session, idempotencyKey }) => {
      await usageStore.add(session, `${session.id}/${idempotencyKey}`, {
        ...spend,
        at: Date.now(),
        overcharged: false,
      });
      return {};
    }),
    serve(usageErase, async ({ userSha256 }, { session: { tenant } }) => {
      const isMeant = (user: string): boolean => userDigest(user) === userSha256;
      await usageStore.eraseUser(tenant, isMeant);
      await examples.eraseUser(tenant, isMeant);
      await results.clear(tenant);
      return null;
    }),
    serve(usageReport, (period, { session }) => usageStore.report(session.tenant, period)),
    serve(usageOfTenants, (period, { session }) => {
      if (session.tenant === DEFAULT_TENANT) return usageStore.report(undefined, period);
      throw new WeirError(
        "forbidden",
        `Only an admin of the tenant "${DEFAULT_TENANT}" may see what other tenants spend.`,
      );
    }),
  ];
}
