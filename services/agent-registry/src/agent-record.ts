import { agentsOfPlan, canonicalJson, didYouMean, type Json, parse, WeirError } from "@weir/core";
import {
  type AgentChange,
  type AgentRegistration,
  DerivedAdapterSchema,
  PlanAdapterSchema,
  type RegisteredAgent,
} from "@weir/messages";
import { changedFields } from "./changed-fields.ts";

export interface AgentRecord {
  readonly name: string;
  /** The versions that exist are `first` to `latest`. */
  readonly first: number;
  readonly latest: number;
  /** The current version, which after a rollback is not the latest. */
  readonly version: number;
  readonly definition: AgentRegistration;
  readonly disabled: boolean;
  readonly pending?: AgentRegistration;
}

/** What stays of a removed agent, so that a version number never stands for two definitions. */
export interface RemovedRecord {
  readonly name: string;
  readonly latest: number;
  readonly definition?: undefined;
}

export type StoredRecord = AgentRecord | RemovedRecord;

/** `record` is the same object as before where nothing changed. */
export interface Revised {
  readonly record: AgentRecord;
  readonly status: AgentChange["status"];
}

/** What registering a definition does to an agent's record. */
export function revise(known: StoredRecord | undefined, definition: AgentRegistration, hold: boolean): Revised {
  const version = (known?.latest ?? 0) + 1;
  const next = { name: definition.name, latest: version, version, definition };
  if (known?.definition === undefined)
    return { record: { ...next, first: version, disabled: false }, status: "created" };
  if (isSame(known.definition, definition)) {
    return { record: known.pending ? { ...known, pending: undefined } : known, status: "unchanged" };
  }
  if (!hold) return { record: { ...known, ...next, pending: undefined }, status: "updated" };
  return { record: isSame(known.pending, definition) ? known : { ...known, pending: definition }, status: "held" };
}

function isSame(a: AgentRegistration | undefined, b: AgentRegistration): boolean {
  return canonicalJson(a) === canonicalJson(b);
}

export function changeOf({ record, status }: Revised, before: AgentRegistration | undefined): AgentChange {
  const changed = before && status === "updated" ? changedFields(before as Json, record.definition as Json) : [];
  return { name: record.name, version: record.version, status, ...(changed.length > 0 && { changed }) };
}

export function agentOf(
  record: AgentRecord,
  version = record.version,
  definition = record.definition,
): RegisteredAgent {
  return { ...definition, version, disabled: record.disabled, ...(record.pending && { held: true }) };
}

/** A derived agent cannot run while an agent that it is derived from is disabled, however far back. */
export function withBaseState(agent: RegisteredAgent, records: ReadonlyMap<string, StoredRecord>): RegisteredAgent {
  const seen = new Set<string>();
  for (let { adapter }: AgentRegistration = agent; adapter?.kind === "derived" && !agent.disabled; ) {
    const base = records.get(String(adapter.base));
    if (base?.definition === undefined || seen.has(base.name)) break;
    if (base.disabled) return { ...agent, disabled: true, disabledWith: base.name };
    seen.add(base.name);
    adapter = base.definition.adapter;
  }
  return agent;
}

/** Refuses a batch, before any of it is written, for what its schema cannot see. */
export function checkDefinitions(definitions: readonly AgentRegistration[]): void {
  const seen = new Map<string, AgentRegistration>();
  for (const definition of definitions) {
    const { name, inputs, listen = {}, adapter } = definition;
    const what = `The agent "${name}"`;
    if (seen.has(name) && !isSame(seen.get(name), definition)) {
      throw new WeirError("invalid_agent", `${what} is defined twice, in different ways. Rename or drop one.`);
    }
    seen.set(name, definition);
    const stray = Object.keys(listen).find((port) => !Object.hasOwn(inputs, port));
    if (stray !== undefined) {
      const hint = didYouMean(stray, Object.keys(inputs));
      throw new WeirError("invalid_agent", `${what} listens on "${stray}", which is not an input.${hint}`);
    }
    if (adapter?.kind === "derived") parse(DerivedAdapterSchema, adapter, { what, code: "invalid_agent" });
    if (adapter?.kind === "plan") parse(PlanAdapterSchema, adapter, { what, code: "invalid_agent" });
  }
}

/** The agents that a saved plan or a derived agent names. */
export function dependenciesOf({ adapter }: AgentRegistration): string[] {
  if (adapter?.kind === "derived") return [DerivedAdapterSchema.parse(adapter).base];
  return adapter?.kind === "plan" ? agentsOfPlan(PlanAdapterSchema.parse(adapter).plan) : [];
}
