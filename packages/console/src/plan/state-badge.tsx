import type { ReactNode } from "react";
import { Badge } from "../ui/badge.tsx";
import { LOOKS, type RunState, type StepState } from "./step-state.ts";

export function StateBadge({ state }: { readonly state: RunState | StepState }): ReactNode {
  return <Badge tone={LOOKS[state].tone}>{LOOKS[state].label}</Badge>;
}
