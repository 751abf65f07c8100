import type { AgentStats } from "@weir/messages";
import type { Profile } from "./profile.ts";

/** A profile as data, for an input of this size. */
export function describeProfile(profile: Profile, size: number | undefined): Omit<AgentStats, "agent" | "variant"> {
  const figure = (name: "costUsd" | "latencyMs" | "tokens" | "failed" | "quality"): AgentStats["quality"] => {
    const curve = profile[name];
    return curve && { ...curve.at(size), samples: curve.count };
  };
  return {
    costUsd: figure("costUsd"),
    latencyMs: figure("latencyMs"),
    tokens: figure("tokens"),
    failureRate: figure("failed"),
    quality: figure("quality"),
  };
}
