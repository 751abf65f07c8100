import { Badge } from "@weir/react";
import type { ReactNode } from "react";
import { LOOKS, type RunState, type StepState } from "./step-state.ts";

export function StateBadge({ state }: { readonly state: RunState | StepState }): ReactNode {
  return <Badge tone={LOOKS[state].tone}>{LOOKS[state].label}</Badge>;
}
