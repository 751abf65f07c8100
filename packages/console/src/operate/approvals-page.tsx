import { type Approval, type ApprovalDecision, canonicalJson, type Json, type JsonObject } from "@weir/core";
import { type ReactNode, useState } from "react";
import { SchemaForm } from "../forms/schema-form.tsx";
import { queries, weir } from "../shell/client.ts";
import { href } from "../shell/route.ts";
import { ActionButton } from "../ui/action.tsx";
import { Badge, LabelBadges } from "../ui/badge.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import { moment } from "../ui/format.ts";
import { Grid } from "../ui/grid.tsx";
import { Facts, PageHeader } from "../ui/layout.tsx";
import { Empty, Loaded, Warning } from "../ui/states.tsx";
import { JsonTree } from "../values/json-tree.tsx";
import { useApprovals } from "./use-approvals.ts";

type Decide = (decision: Omit<ApprovalDecision, "approval">) => Promise<void>;

const NOTE = {
  type: "object",
  properties: {
    note: { type: "string", format: "textarea", title: "Why", description: "The requester and the audit see this" },
  },
};
const OUTPUTS = { type: "object", title: "What it gave", description: "Its outputs, as JSON", default: {} };

export default function ApprovalsPage(): ReactNode {
  // The list across sessions is about a second behind, and must not offer again what has been decided here.
  const [decided, setDecided] = useState<readonly string[]>([]);
  const decideOn =
    ({ id }: Approval): Decide =>
    async (decision) => {
      await weir.approvals.decide({ ...decision, approval: id });
      setDecided((earlier) => [...earlier, id]);
      queries.setQueryData(["approvals"], (all?: Approval[]) => all?.filter((other) => other.id !== id));
    };
  return (
    <>
      <PageHeader title="Approvals" about="Actions that policy holds until a person decides" />
      <div className="page">
        <Loaded query={useApprovals()}>
          {(all) => {
            const open = all.filter(({ id }) => !decided.includes(id));
            if (open.length > 0)
              return open.map((approval) => (
                <Request key={approval.id} approval={approval} decide={decideOn(approval)} />
              ));
            return (
              <Empty icon="shield" title="Nothing waits for you">
                An action appears here when a rule asks about it, or when untrusted data would steer a write.
              </Empty>
            );
          }}
        </Loaded>
      </div>
    </>
  );
}

function Request({ approval, decide }: { readonly approval: Approval; readonly decide: Decide }): ReactNode {
  const { agent, reason, kind, session, requester, openedAt, expiresAt, origins, dryRun, rules } = approval;
  const facts = {
    For: requester ?? "Operator",
    Asked: moment(openedAt),
    Expires: expiresAt && moment(expiresAt),
    Rules: rules.join(", ") || undefined,
    Session: <a href={href("sessions", session)}>{session}</a>,
  };
  return (
    <section className="card stack" aria-label={`Approval for ${agent}`}>
      <div className="row wrap">
        <h2 className="title">{agent}</h2>
        {kind === "outcome" && <Badge tone="bad">may already have happened</Badge>}
        <LabelBadges labels={approval.labels} />
      </div>
      <p>{reason}</p>
      <Grid
        label={`Arguments of ${agent}`}
        rows={Object.entries(approval.arguments)}
        columns={[
          { name: "Argument", cell: ([port]) => <span className="mono">{port}</span> },
          {
            name: "Value",
            cell: ([, value]) => <JsonTree value={value} />,
          },
          {
            name: "Came from",
            cell: ([port]) => (
              <span className="row">
                {origins[port]?.from} <LabelBadges labels={origins[port]?.labels ?? {}} />
              </span>
            ),
          },
        ]}
      />
      {approval.properties && Object.keys(approval.properties).length > 0 && (
        <Facts facts={{ Properties: <JsonTree value={approval.properties} /> }} />
      )}
      {dryRun?.error && <Warning>Its dry run failed: {dryRun.error}</Warning>}
      {dryRun?.result !== undefined && <Facts facts={{ "Its dry run gave": <JsonTree value={dryRun.result} /> }} />}
      <Facts facts={facts} />
      <Decisions approval={approval} decide={decide} />
    </section>
  );
}

function Decisions({ approval, decide }: { readonly approval: Approval; readonly decide: Decide }): ReactNode {
  const isAction = approval.kind === "action";
  const ports = { type: "object", properties: approval.ports };
  const asObject = (value: Json): JsonObject => value as JsonObject;
  /** The audit says which arguments a person edited, so only those are sent. */
  const changed = (edited: Json): JsonObject =>
    Object.fromEntries(
      Object.entries(asObject(edited)).filter(
        ([port, value]) => canonicalJson(value) !== canonicalJson(approval.arguments[port] ?? null),
      ),
    );
  return (
    <div className="row wrap">
      <ActionButton
        label={isAction ? "Allow" : "Do it again"}
        look="primary"
        icon="check"
        act={() => decide({ decision: "allow" })}
      />
      {isAction ? (
        <DialogButton label="Edit" title="Allow it with other arguments">
          {() => (
            <SchemaForm
              schema={ports}
              value={approval.arguments}
              submit="Allow with these"
              onSubmit={(edited) => decide({ decision: "edit", arguments: changed(edited) })}
            />
          )}
        </DialogButton>
      ) : (
        <DialogButton label="It did happen">
          {() => (
            <SchemaForm
              schema={OUTPUTS}
              submit="Record it as done"
              onSubmit={(outputs) => decide({ decision: "done", outputs: asObject(outputs) })}
            />
          )}
        </DialogButton>
      )}
      <DialogButton label="Reject" look="danger">
        {() => (
          <SchemaForm
            schema={NOTE}
            submit="Reject"
            onSubmit={(filled) => decide({ ...asObject(filled), decision: "reject" })}
          />
        )}
      </DialogButton>
    </div>
  );
}
