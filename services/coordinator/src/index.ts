import type { CreateService } from "@weir/agent";
import { coordinator } from "./coordinator.ts";
import { discoverSavedPlan, planSaver } from "./saved-plans.ts";

export const createCoordinator: CreateService = ({ request }) => ({
  agents: [coordinator, planSaver],
  discover: (address) => discoverSavedPlan(request, address),
});
