import type { Labels } from "@weir/core";
import type { ReactNode } from "react";

export type Tone = "plain" | "accent" | "good" | "warn" | "bad";

export function Badge({ tone = "plain", children }: { readonly tone?: Tone; readonly children: ReactNode }): ReactNode {
  return <span className={`badge ${tone}`}>{children}</span>;
}

export function LabelBadges({ labels: { trusted, audience } }: { readonly labels: Partial<Labels> }): ReactNode {
  return (
    <>
      {trusted !== undefined && <Badge tone={trusted ? "plain" : "warn"}>{trusted ? "trusted" : "untrusted"}</Badge>}
      {audience && <Badge tone="warn">only for {audience.join(", ") || "no one"}</Badge>}
    </>
  );
}
