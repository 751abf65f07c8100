import { type Firing, isServiceAddress, SERVICE_TAGS, type SessionState } from "@weir/core";

/** Whether this process may run a firing, or fail it as unserved. */
export type FiringFilter = (state: SessionState, firing: Firing) => boolean;

/**
 * The firings that a passive process runs: requests to services made since it began, with all that they call, and the
 * services' own bookkeeping. Earlier registry writes are among them, since a later write must not overtake one.
 */
export function requestsSince(beganAt: number): FiringFilter {
  return (state, firing) => {
    let root = firing;
    while (root.parent) root = state.firings.get(root.parent.firing) as Firing;
    if (root.run !== undefined || !isServiceAddress(root.agent)) return false;
    return root.openedAt >= beganAt || SERVICE_TAGS.has(root.agent) || state.settings?.purpose === "system";
  };
}
