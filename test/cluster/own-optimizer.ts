import { agentResolve, agentsOfPlan, defineAgent, PlanProposedSchema, pinAgents, z } from "weir";

/** A user's optimizer, which takes the plan as it is, and gives a projection that no other would. */
export const optimizer = defineAgent({
  name: "flat-rate-optimizer",
  inputs: { proposed: PlanProposedSchema },
  outputs: { "plan.ready": z.unknown() },
  listen: { proposed: { include: ["plan.proposed"] } },
  async process({ proposed }, ctx) {
    const { agents } = await ctx.request(agentResolve, {
      agents: agentsOfPlan(proposed.plan).map((name) => ({ name })),
    });
    const projection = { costUsd: 0, latencyMs: 4242, quality: 1 };
    return { "plan.ready": { ...proposed, agents: pinAgents(proposed.plan, agents), projection } };
  },
});
