import { WeirError } from "@weir/core";
import type { Member } from "./member.ts";

/** The most that any limit of a pattern may be set to. It keeps one firing within the steps that it may record. */
const HIGHEST_LIMIT = 100_000;

/** A fault in how an agent of the library is put together. It is thrown at once, not at the first run. */
export function definitionError(name: string, why: string): WeirError {
  return new WeirError("invalid_agent", `The agent "${name}" ${why}`);
}

export function checkLimits(name: string, ceilings: Readonly<Record<string, number>>, least = 1): void {
  for (const [option, value] of Object.entries(ceilings)) {
    if (Number.isInteger(value) && value >= least && value <= HIGHEST_LIMIT) continue;
    throw definitionError(name, `needs a whole number from ${least} to ${HIGHEST_LIMIT} for ${option}, not ${value}.`);
  }
}

export function checkPorts(name: string, member: Member, side: "inputs" | "outputs", ...ports: string[]): void {
  const lacking = ports.find((port) => !Object.hasOwn(member[side], port));
  if (lacking === undefined) return;
  const has = Object.keys(member[side]).join(", ") || "none";
  throw definitionError(name, `needs "${lacking}" among the ${side} of "${member.name}", which are: ${has}.`);
}

const withTheirMembers = (members: readonly Member[]): Member[] =>
  members.flatMap((member) => [member, ...withTheirMembers(member.members ?? [])]);

/** Refuses members that write, for a pattern that calls them repeatedly and discards most answers. */
export function checkRepeatable(name: string, members: readonly Member[]): void {
  if (members.length === 0) throw definitionError(name, "needs at least one agent to call.");
  const writer = withTheirMembers(members).find(({ spec }) => spec !== undefined && spec.effect !== "read");
  if (writer)
    throw definitionError(name, `would repeat "${writer.name}", which writes. Act on the result in a later step.`);
}
