import { useQuery } from "@tanstack/react-query";
import { canonicalJson, type Json, type JsonObject, ownValue, TURN, valueAt } from "@weir/core";
import { type Approval, type ApprovalDecision, approvalHistory } from "@weir/messages";
import {
  ActionButton,
  Badge,
  DialogButton,
  emptiedFields,
  fieldsOf,
  Grid,
  JsonTree,
  LabelBadges,
  moment,
  Problem,
  preview,
  SchemaForm,
  titleOf,
  Warning,
} from "@weir/react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { queries, weir } from "../shell/client.ts";
import { useOverview, useRole } from "../shell/overview.ts";
import { href } from "../shell/route.ts";
import { Facts } from "../ui/layout.tsx";
import { OutcomeBadge } from "./approval-history.tsx";

const OUTCOME_EVERY_MS = 1_000;

type Decision = Omit<ApprovalDecision, "approval">;
type Decide = (decision: Decision) => Promise<void>;

const NOTE = {
  type: "object",
  properties: {
    note: { type: "string", format: "textarea", title: "Why", description: "The requester and the audit see this" },
  },
};
const OUTPUTS = { type: "object", title: "What it gave", description: "Its outputs, as JSON", default: {} };

/** A card keeps its size once it is decided, so that no other moves under the pointer. */
export function ApprovalCard({
  approval,
  isOpen,
}: {
  readonly approval: Approval;
  readonly isOpen: boolean;
}): ReactNode {
  const [decided, setDecided] = useState<Decision>();
  const decide: Decide = async (decision) => {
    await weir.approvals.decide({ ...decision, approval: approval.id });
    setDecided(decision);
    void queries.invalidateQueries({ queryKey: ["approvals"] });
  };
  const { agent, reason, kind, session, requester, openedAt, expiresAt, dryRun, rules } = approval;
  const [isOverseer, isMember, { principal }] = [useRole("viewer", "developer"), useRole("member"), useOverview()];
  const mayOpenSession = isOverseer || (isMember && requester === principal?.user);
  const facts = {
    For: requester ?? "Operator",
    Asked: moment(openedAt),
    Expires: expiresAt && moment(expiresAt),
    Rules: rules.join(", ") || undefined,
    Session: mayOpenSession ? <a href={href("sessions", session)}>Open it</a> : undefined,
  };
  return (
    <article className="card stack" aria-label={`Approval for ${agent}`}>
      <div className="row wrap">
        <h2 className="title">{titleOf(agent)}</h2>
        {kind === "outcome" && <Badge tone="bad">may already have happened</Badge>}
        <LabelBadges labels={{ audience: approval.labels.audience }} />
      </div>
      <p>{reason}</p>
      <Context approval={approval} />
      <Arguments approval={approval} edits={decided?.arguments} />
      {approval.properties && Object.keys(approval.properties).length > 0 && (
        <Facts facts={{ Properties: <JsonTree value={approval.properties} /> }} />
      )}
      {dryRun?.error && <Warning>Its dry run failed: {dryRun.error}</Warning>}
      {dryRun?.result !== undefined && <Facts facts={{ "Its dry run gave": <JsonTree value={dryRun.result} /> }} />}
      <Facts facts={facts} />
      <div className="row decision">
        {decided ? (
          <Outcome approval={approval} />
        ) : isOpen ? (
          <Decisions approval={approval} decide={decide} />
        ) : (
          <span className="muted">This no longer waits.</span>
        )}
      </div>
    </article>
  );
}

/** The arguments as they were asked for, or as they were allowed once `edits` are given. */
function Arguments({ approval, edits = {} }: { readonly approval: Approval; readonly edits?: JsonObject }): ReactNode {
  const { agent, id, origins, ports } = approval;
  const asked: JsonObject = approval.arguments;
  const isUntrusted = (port: string): boolean => ownValue(origins, port)?.labels.trusted === false;
  const name = (port: string): ReactNode => (
    <>
      {titleOf(port)}
      <p className="lines muted small">{preview(valueAt(ports, [port, "description"]), 60)}</p>
    </>
  );
  const origin = (port: string): ReactNode => (
    <span className="row wrap lines">
      {Object.hasOwn(edits, port) ? "your edit" : originOf(origins[port]?.from)}
      <LabelBadges labels={{ ...origins[port]?.labels, trusted: isUntrusted(port) ? false : undefined }} />
    </span>
  );
  return (
    <>
      <Grid
        label={`Arguments of ${agent}, ${id}`}
        rows={Object.entries({ ...asked, ...edits })}
        columns={[
          { name: "Argument", cell: ([port]) => name(port) },
          { name: "Value", cell: ([, value = null]) => <JsonTree value={value} /> },
          { name: "Came from", cell: ([port]) => origin(port) },
        ]}
      />
      {(!approval.labels.trusted || Object.keys(asked).some(isUntrusted)) && (
        <p className="muted small">
          Untrusted text, such as a document or a database's rows, may have influenced this. Check it against what was
          asked for.
        </p>
      )}
    </>
  );
}

const originOf = (from: string | undefined): string | undefined =>
  from === TURN ? "the assistant" : from === "user" ? "the requester" : from;

/** Shows the requester's messages, since an approver may not be allowed to open the session itself. */
function Context({ approval: { request, conversation, requester } }: { readonly approval: Approval }): ReactNode {
  const said = conversation ?? (request === undefined ? [] : [request]);
  if (said.length === 0) return null;
  return (
    <div className="stack tight">
      <span className="muted small">{conversation ? `What ${requester ?? "the operator"} said` : "The request"}</span>
      <ol className="quotes lines">
        {said.map((text, at) => (
          <li key={at} className={text === request ? undefined : "muted"}>
            {text}
          </li>
        ))}
      </ol>
    </div>
  );
}

function Outcome({ approval: { id, session, firing } }: { readonly approval: Approval }): ReactNode {
  const { data, error } = useQuery({
    queryKey: ["outcome", id],
    queryFn: () => weir.request(approvalHistory, { session }),
    select: ({ decisions }) => decisions.find((past) => past.firing === firing),
    refetchInterval: ({ state }) =>
      !state.data?.decisions.find((past) => past.firing === firing)?.outcome && OUTCOME_EVERY_MS,
  });
  // Used to move the focus to the card once its buttons are gone. Otherwise keyboard navigation would restart at the
  // top of the page.
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => element.current?.focus({ preventScroll: true }), []);
  return (
    <div ref={element} role="status" tabIndex={-1}>
      {data ? <OutcomeBadge past={data} /> : <Problem error={error} />}
    </div>
  );
}

function Decisions({ approval, decide }: { readonly approval: Approval; readonly decide: Decide }): ReactNode {
  const isAction = approval.kind === "action";
  const ports = { type: "object", properties: approval.ports };
  const asObject = (value: Json): JsonObject => value as JsonObject;
  /** The audit says which arguments a person edited, so only those are sent. */
  const allowEdited = async (edited: Json): Promise<void> => {
    const [emptied] = emptiedFields(fieldsOf(ports), approval.arguments, edited);
    if (emptied) throw new Error(`${emptied.label} is empty. Give it a value, or reject the request.`);
    const changed = Object.entries(asObject(edited)).filter(
      ([port, value]) => canonicalJson(value) !== canonicalJson(approval.arguments[port] ?? null),
    );
    await decide(
      changed.length > 0 ? { decision: "edit", arguments: Object.fromEntries(changed) } : { decision: "allow" },
    );
  };
  return (
    <>
      <ActionButton
        label={isAction ? "Allow" : "Do it again"}
        look="primary"
        icon="check"
        act={() => decide({ decision: "allow" })}
      />
      {isAction ? (
        <DialogButton label="Edit" title="Allow it with other arguments">
          {() => (
            <SchemaForm schema={ports} value={approval.arguments} submit="Allow with these" onSubmit={allowEdited} />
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
    </>
  );
}
