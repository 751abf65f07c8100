import type { Role } from "@weir/core";
import type { Overview } from "@weir/messages";
import { hasRole } from "@weir/react";
import { createContext, use } from "react";

export const OverviewContext = createContext<Overview | undefined>(undefined);

export const useOverview = (): Overview => use(OverviewContext) as Overview;

export const useRole = (...roles: Role[]): boolean => hasRole(useOverview(), ...roles);

export const SESSION_READERS: Role[] = ["member", "viewer", "developer"];

/** The section that a user starts in. */
export const homeOf = (overview: Overview): string =>
  hasRole(overview, ...SESSION_READERS) ? "sessions" : "approvals";
