import type { JsonObject } from "@weir/core";
import type { Link } from "./links.ts";
import type { ChosenAgent, RequestText } from "./values.ts";

export interface PlanSkeleton {
  readonly request: string;
  readonly input: JsonObject;
  readonly analysis: RequestText;
  readonly steps: readonly ChosenAgent[];
  readonly links: readonly ReadonlyMap<string, Link>[];
}
