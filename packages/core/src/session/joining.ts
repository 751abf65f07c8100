import { type AgentSpec, isOptionalPort, isStreamingPort } from "../agent-spec.ts";
import { WeirError } from "../errors.ts";
import { type JsonObject, ownValue } from "../json.ts";
import { didYouMean } from "../nearest-name.ts";
import { isServiceAddress } from "../service-tags.ts";
import type { TagFilter } from "../tags.ts";
import type { Joining } from "./record.ts";

export interface JoinOverrides {
  readonly scope?: string;
  /** Replaces the agent's own rules, port by port. */
  readonly listen?: Readonly<Record<string, TagFilter>>;
  readonly properties?: JsonObject;
}

/** Builds the content of a join record from an agent's spec. A required input with no listen rule is never filled. */
export function joiningOf(spec: AgentSpec & { readonly version?: number }, overrides: JoinOverrides = {}): Joining {
  const listen = { ...spec.listen, ...overrides.listen };
  const unknown = Object.keys(listen).find((port) => !Object.hasOwn(spec.inputs, port));
  if (unknown !== undefined) {
    throw new WeirError(
      "invalid_input",
      `"${spec.name}" has no input "${unknown}".${didYouMean(unknown, Object.keys(spec.inputs))}`,
    );
  }
  const listens = Object.keys(listen).length > 0 && !isServiceAddress(spec.name);
  const ports = Object.entries(spec.inputs).filter(
    ([port, schema]) => Object.hasOwn(listen, port) || !isOptionalPort(schema),
  );
  const someAreLists = ports.some(([, schema]) => schema.type === "array");
  const places = ports.map(([port, schema]) => ({
    port,
    filter: ownValue(listen, port) ?? { include: [] },
    optional: isOptionalPort(schema),
    gathers: schema.type === "array" || !someAreLists,
    streaming: isStreamingPort(schema),
  }));
  return {
    agent: spec.name,
    version: spec.version,
    scope: overrides.scope ?? "",
    pairing: spec.pairing ?? "zip",
    places: listens ? places : [],
    properties: overrides.properties as Joining["properties"],
  };
}
