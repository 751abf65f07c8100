/** The fold sends one for each metered call that ends. */
export const USAGE_RECORD = "usage.record";

/**
 * A message with one of these tags goes to whichever service listens to that tag, joined or not, and fills no other
 * place. The list is part of the fold's version.
 */
export const SERVICE_TAGS: ReadonlySet<string> = new Set([
  "ask",
  "plan.proposed",
  "plan.ready",
  "plan.outcome",
  "agent.observe",
  "stats.observe",
  USAGE_RECORD,
]);

/** An output with this tag ends the run that its firing belongs to. */
export const RUN_FINISHED = "run.finished";

const SERVICE_PREFIX = /^(?:ask$|(?:plan|agent|data|stats|usage)\.)/;

/** Whether an address is a tag of Weir's own services, rather than an agent's name. */
export function isServiceAddress(address: string): boolean {
  return SERVICE_PREFIX.test(address);
}
