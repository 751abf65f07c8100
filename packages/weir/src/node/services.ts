import type { CreateService } from "@weir/agent";

/** The services that are made of agents. Each is loaded only by a process that runs it. */
export const SERVICES = {
  "agent-registry": async () => (await import("@weir/agent-registry")).createAgentRegistry,
  "data-registry": async () => (await import("@weir/data-registry")).createDataRegistry,
  "task-planner": async () => (await import("@weir/task-planner")).createTaskPlanner,
  "data-planner": async () => (await import("@weir/data-planner")).createDataPlanner,
  optimizer: async () => (await import("@weir/optimizer")).createOptimizer,
  coordinator: async () => (await import("@weir/coordinator")).createCoordinator,
  "agent-factory": async () => (await import("@weir/agent-factory")).createAgentFactory,
} satisfies Record<string, () => Promise<CreateService>>;

export type ServiceName = keyof typeof SERVICES | "archiver";

export const SERVICE_NAMES = [...Object.keys(SERVICES), "archiver"] as ServiceName[];
