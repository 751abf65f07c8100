import { approvalHistory, type PastApproval } from "@weir/messages";
import { Badge, Empty, moment, preview, titleOf } from "@weir/react";
import type { ReactNode } from "react";
import { weir } from "../shell/client.ts";
import { PagedGrid } from "../ui/paged-grid.tsx";
import { describeArguments } from "./describe-arguments.ts";

export function OutcomeBadge({ past: { decision, outcome } }: { readonly past: PastApproval }): ReactNode {
  if (decision === "reject" || decision === "fail") return <Badge>Rejected</Badge>;
  const decided = decision === "edit" ? "Edited" : decision === "done" ? "Recorded" : "Allowed";
  if (outcome === undefined) return <Badge tone="warn">{decided}, and not done yet</Badge>;
  if (outcome === "done") return <Badge tone="good">{decided}, and done</Badge>;
  return <Badge tone="bad">{`${decided}, but it failed: ${titleOf(outcome).toLowerCase()}`}</Badge>;
}

async function read(after: string | undefined): Promise<{ rows: PastApproval[]; next?: string }> {
  const { decisions, next } = await weir.request(approvalHistory, { after });
  return { rows: decisions, next };
}

export function ApprovalHistory(): ReactNode {
  return (
    <PagedGrid<PastApproval>
      label="Decisions"
      queryKey={["approval history"]}
      read={read}
      empty={<Empty icon="shield" title="You have decided nothing yet" />}
      columns={[
        { name: "When", cell: ({ at }) => moment(at) },
        { name: "For", cell: ({ user }) => user ?? "Operator" },
        { name: "Action", cell: ({ agent }) => agent },
        {
          name: "Arguments",
          cell: (past) => <div className="long muted">{preview(describeArguments(past.arguments), 400)}</div>,
        },
        { name: "Outcome", cell: (past) => <OutcomeBadge past={past} /> },
        { name: "Note", cell: ({ detail }) => detail },
      ]}
    />
  );
}
