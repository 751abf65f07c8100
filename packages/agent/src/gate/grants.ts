import { type Grant, highestRisk, isServiceAddress, type SessionSettings } from "@weir/core";
import type { Context } from "../context.ts";
import type { Attempt } from "../factory/attempt.ts";

type Names = string[] | undefined;

const narrowed = (a: Names, b: Names): Names => (a && b ? a.filter((name) => b.includes(name)) : (a ?? b));

/**
 * The permissions that this attempt passes to its calls: its agent's declared `calls`, and the sources and risk allowed
 * by its chain of callers.
 */
export function grantOf({ hosted, firing, factory }: Attempt): Grant | undefined {
  const { spec, hosting } = hosted.agent;
  const mustDeclare = factory.policy?.requiresDeclarations && !hosting.relay && !isServiceAddress(firing.agent);
  const none = mustDeclare ? [] : undefined;
  const calls = spec.calls ?? none;
  const sources = narrowed(firing.grant?.sources, spec.sources ?? none);
  if (!calls && !sources && !spec.riskTier && !firing.grant) return undefined;
  return { calls, sources, riskTier: highestRisk(firing.grant?.riskTier, spec.riskTier) };
}

/** The session as a handler sees it: with only the sources that its callers have granted. */
export function sessionAsGranted({ session, firing, factory }: Attempt): Context["session"] {
  const settings = session.state.settings as SessionSettings;
  const seen = { id: session.id, ...settings };
  if (firing.grant?.sources) seen.sources = narrowed(settings.sources, firing.grant.sources);
  const { switches } = factory;
  return switches?.isAnyOff ? { ...seen, disabledSources: switches.of(settings.tenant).sources } : seen;
}
