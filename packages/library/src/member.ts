import {
  type Agent,
  type AgentDefinition,
  type CallOptions,
  type CallResult,
  type Context,
  isAgent,
} from "@weir/agent";
import { type Json, type JsonObject, WeirError } from "@weir/core";
import type { z } from "zod";

export type Ports = Readonly<Record<string, z.ZodType>>;
export type Outputs = Record<string, Json>;

/** An agent that a pattern calls: what `defineAgent` gave, or the name and ports of one that is hosted elsewhere. */
export type Member = Pick<Agent, "name" | "inputs" | "outputs"> & Partial<Pick<Agent, "spec" | "members">>;

/** The options of `defineAgent` that every agent of the library takes too. */
export type AgentOptions = Omit<AgentDefinition<Ports, Ports>, "inputs" | "outputs" | "process" | "dryRun" | "thread">;

/** Failures that end the whole pattern, such as a spent budget. Asking another member would not help. */
const FATAL_CODES: ReadonlySet<string> = new Set(["budget_exceeded", "cancelled", "confirmation_required"]);

/** Calls an agent. Its failure is a result, unless the whole work must end. */
export async function attempt(
  ctx: Context,
  agent: string,
  inputs: JsonObject,
  options?: CallOptions,
): Promise<CallResult> {
  const result = await ctx.tryCall(agent, inputs, options);
  if (!result.ok && FATAL_CODES.has(result.error.code)) throw WeirError.from(result.error);
  return result;
}

/** Calls a member with those of the values that it has inputs for. */
export function tryMember(ctx: Context, member: Member, values: object, options?: CallOptions): Promise<CallResult> {
  const wanted = Object.entries(values).filter(([port]) => Object.hasOwn(member.inputs, port));
  return attempt(ctx, member.name, Object.fromEntries(wanted), options);
}

/** As `tryMember`, but it throws the member's failure. */
export async function callMember(ctx: Context, member: Member, values: object): Promise<Outputs> {
  const result = await tryMember(ctx, member, values);
  if (!result.ok) throw WeirError.from(result.error);
  return result.outputs;
}

/** The outputs of the calls that succeeded. Throws the first failure where none did. */
export function successfulOutputs(results: readonly CallResult[]): Outputs[] {
  const outputs = results.flatMap((result) => (result.ok ? [result.outputs] : []));
  const [first] = results;
  if (outputs.length === 0 && first?.ok === false) throw WeirError.from(first.error);
  return outputs;
}

/** The inputs of all these members, except those that the pattern supplies itself. */
export function inputsOf(members: readonly Member[], ...fed: string[]): Ports {
  const all = members.toReversed().flatMap((member) => Object.entries(member.inputs));
  return Object.fromEntries(all.filter(([port]) => !fed.includes(port)));
}

export function outputsOf(members: readonly Member[]): Ports {
  return Object.fromEntries(members.toReversed().flatMap((member) => Object.entries(member.outputs)));
}

export const namesOf = (members: readonly Member[]): string[] => [...new Set(members.map(({ name }) => name))];

/** The agent options that let a pattern call these members and no others, and that host those defined in code. */
export function calling(members: readonly Member[]): Pick<AgentOptions, "calls" | "members"> {
  return { calls: namesOf(members), members: members.filter(isAgent) };
}
