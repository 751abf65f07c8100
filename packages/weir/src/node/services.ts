import type { CreateService } from "@weir/agent";
import { createAgentFactory } from "@weir/agent-factory";
import { createAgentRegistry } from "@weir/agent-registry";
import { createCoordinator } from "@weir/coordinator";
import { createDataPlanner } from "@weir/data-planner";
import { createDataRegistry } from "@weir/data-registry";
import { createOptimizer } from "@weir/optimizer";
import { createTaskPlanner } from "@weir/task-planner";

/** The services that are made of agents. Every process loads these modules, so they import what is heavy on first use. */
export const SERVICES = {
  "agent-registry": createAgentRegistry,
  "data-registry": createDataRegistry,
  "task-planner": createTaskPlanner,
  "data-planner": createDataPlanner,
  optimizer: createOptimizer,
  coordinator: createCoordinator,
  "agent-factory": createAgentFactory,
} satisfies Record<string, CreateService>;

export type ServiceName = keyof typeof SERVICES | "archiver";

export const SERVICE_NAMES = [...Object.keys(SERVICES), "archiver"] as ServiceName[];
