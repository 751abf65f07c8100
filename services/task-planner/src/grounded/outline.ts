import type { JsonObject } from "@weir/core";
import type { Link } from "./links.ts";
import type { Chosen, Wording } from "./values.ts";

export interface Outline {
  readonly request: string;
  readonly input: JsonObject;
  readonly reading: Wording;
  readonly steps: readonly Chosen[];
  readonly links: readonly ReadonlyMap<string, Link>[];
}
