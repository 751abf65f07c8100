import { type AuditEntry, type AuditQuery, agentRegister, auditRead } from "@weir/messages";
import { Badge, Empty, moment, preview, SchemaForm, startOfDay } from "@weir/react";
import { type ReactNode, useState } from "react";
import { weir } from "../shell/client.ts";
import { href } from "../shell/route.ts";
import { PagedGrid } from "../ui/paged-grid.tsx";
import { describeArguments } from "./describe-arguments.ts";

const ENTRIES_PER_PAGE = 100;
const SHORT_DETAIL_LENGTH = 240;

const FILTER = {
  type: "object",
  properties: {
    user: { type: "string" },
    agent: { type: "string" },
    from: { type: "string", format: "date", title: "Since" },
  },
};

async function read(
  { from, ...query }: AuditQuery,
  after: string | undefined,
): Promise<{ rows: AuditEntry[]; next?: string }> {
  const { entries, next } = await weir.request(auditRead, {
    ...query,
    from: from && startOfDay(from),
    after,
    newest: ENTRIES_PER_PAGE,
  });
  return { rows: entries, next };
}

function detailOf({ agent, rule, by, model, sources, detail, arguments: given }: AuditEntry): string {
  const parts = [
    rule && `rule ${rule}`,
    by && `by ${by}`,
    model,
    sources?.length && `read ${sources.join(", ")}`,
    detail,
    // For a change to an agent, skip the arguments, since `detail` says more.
    agent === agentRegister.tag && detail ? undefined : describeArguments(given),
  ];
  return parts.filter(Boolean).join(" · ");
}

function Detail({ text }: { readonly text: string }): ReactNode {
  if (text.length <= SHORT_DETAIL_LENGTH) return text && <div className="long muted">{text}</div>;
  return (
    <details className="long muted">
      <summary>{preview(text, SHORT_DETAIL_LENGTH)}</summary>
      {text}
    </details>
  );
}

export function Audit(): ReactNode {
  const [query, setQuery] = useState<AuditQuery>({});
  return (
    <>
      <div className="inline-form">
        <SchemaForm
          schema={FILTER}
          submit="Filter"
          stale="audit"
          onSubmit={async (filled) => setQuery(filled as AuditQuery)}
        />
      </div>
      <PagedGrid<AuditEntry>
        label="Audit log"
        queryKey={["audit", query]}
        read={(after) => read(query, after)}
        empty={<Empty icon="shield" title="No entries" />}
        columns={[
          {
            name: "When",
            cell: ({ at, session }) => <a href={href("sessions", session, "streams")}>{moment(at)}</a>,
          },
          { name: "User", cell: ({ user }) => user ?? "Operator" },
          { name: "Agent", cell: ({ agent }) => agent },
          { name: "Kind", cell: ({ kind }) => kind },
          {
            name: "Result",
            cell: ({ decision, outcome = decision }) =>
              outcome && (
                <Badge tone={["done", "allow", "edit"].includes(outcome) ? "good" : outcome === "ask" ? "warn" : "bad"}>
                  {outcome}
                </Badge>
              ),
          },
          { name: "Detail", cell: (entry) => <Detail text={detailOf(entry)} /> },
        ]}
      />
    </>
  );
}
