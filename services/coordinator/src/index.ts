import { type CreateService, serve } from "@weir/agent";
import { planStop } from "@weir/messages";
import { coordinator, planRunner } from "./coordinator.ts";
import { discoverSavedPlan, planSaver } from "./saved-plans.ts";

export const createCoordinator: CreateService = ({ switches }) => ({
  agents: [
    coordinator,
    planRunner,
    planSaver,
    serve(planStop, ({ stopped }, ctx) => switches.stop(ctx.session.tenant, stopped)),
  ],
  discover: discoverSavedPlan,
});
