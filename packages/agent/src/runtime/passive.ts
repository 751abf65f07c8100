import { type Firing, isServiceAddress, SERVICE_TAGS, type SessionState } from "@weir/core";

/** Whether this process may run a firing, or fail it as unserved. */
export type FiringFilter = (state: SessionState, firing: Firing) => boolean;

/**
 * Selects the firings that a passive process runs: requests to services made since `beganAt`, everything that those
 * call, and the services' own bookkeeping. Earlier registry writes are included, since a later write must not overtake
 * them.
 */
export function requestsSince(beganAt: number): FiringFilter {
  return (state, firing) => {
    let root = firing;
    while (root.parent) root = state.firings.get(root.parent.firing) as Firing;
    if (root.run !== undefined || !isServiceAddress(root.agent)) return false;
    return root.openedAt >= beganAt || SERVICE_TAGS.has(root.agent) || state.settings?.purpose === "system";
  };
}
