import * as agentRegistry from "./agent-registry.ts";
import * as dataPlanner from "./data-planner.ts";
import * as dataRegistry from "./data-registry.ts";
import type { RequestType } from "./define-request.ts";
import * as governance from "./governance.ts";
import * as keys from "./keys.ts";
import * as operations from "./operations.ts";
import * as optimizer from "./optimizer.ts";
import * as overview from "./overview.ts";
import * as planning from "./planning.ts";

function isRequestType(value: unknown): value is RequestType {
  return typeof value === "object" && value !== null && "tag" in value && "reply" in value;
}

/** Every request that Weir's services answer, by tag. */
export const REQUEST_TYPES: ReadonlyMap<string, RequestType> = new Map(
  [agentRegistry, dataRegistry, dataPlanner, planning, optimizer, governance, operations, keys, overview]
    .flatMap((module): unknown[] => Object.values(module))
    .filter(isRequestType)
    .map((type) => [type.tag, type]),
);
