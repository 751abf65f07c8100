import { useQuery } from "@tanstack/react-query";
import type { AuditEntry, AuditQuery } from "@weir/core";
import { type ReactNode, useState } from "react";
import { SchemaForm } from "../forms/schema-form.tsx";
import { weir } from "../shell/client.ts";
import { href } from "../shell/route.ts";
import { Badge } from "../ui/badge.tsx";
import { count, moment, preview } from "../ui/format.ts";
import { Grid } from "../ui/grid.tsx";
import { Empty, Loaded, Warning } from "../ui/states.tsx";

const MAX_ENTRIES = 2_000;

const FILTER = {
  type: "object",
  properties: {
    user: { type: "string" },
    agent: { type: "string" },
    from: { type: "string", format: "date", title: "Since" },
  },
};

async function read(query: AuditQuery, signal: AbortSignal): Promise<AuditEntry[]> {
  const entries: AuditEntry[] = [];
  for await (const entry of weir.audit(query, { signal })) if (entries.push(entry) === MAX_ENTRIES) break;
  return entries.sort((a, b) => b.at.localeCompare(a.at));
}

function detailOf({ rule, by, model, sources, detail, arguments: given }: AuditEntry): string {
  const parts = [
    rule && `rule ${rule}`,
    by && `by ${by}`,
    model,
    sources?.length && `read ${sources.join(", ")}`,
    detail,
    given && preview(given, 100),
  ];
  return parts.filter(Boolean).join(" · ");
}

export function Audit(): ReactNode {
  const [query, setQuery] = useState<AuditQuery>({});
  const audit = useQuery({
    queryKey: ["audit", query],
    queryFn: ({ signal }) => read(query, signal),
    refetchOnWindowFocus: false,
  });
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
      <Loaded query={audit}>
        {(rows) => (
          <>
            {rows.length === MAX_ENTRIES && (
              <Warning>
                Only {count(MAX_ENTRIES)} entries were read. Narrow the filter, or export them all with weir audit.
              </Warning>
            )}
            {rows.length === 0 ? (
              <Empty icon="shield" title="No entries" />
            ) : (
              <Grid<AuditEntry>
                label="Audit log"
                rows={rows}
                columns={[
                  {
                    name: "When",
                    cell: ({ at, session }) => <a href={href("sessions", session, "streams")}>{moment(at)}</a>,
                  },
                  { name: "User", cell: ({ user }) => user ?? "–" },
                  { name: "Agent", cell: ({ agent }) => agent },
                  { name: "Kind", cell: ({ kind }) => kind },
                  {
                    name: "Result",
                    cell: ({ decision, outcome = decision }) =>
                      outcome && (
                        <Badge
                          tone={
                            ["done", "allow", "edit"].includes(outcome) ? "good" : outcome === "ask" ? "warn" : "bad"
                          }
                        >
                          {outcome}
                        </Badge>
                      ),
                  },
                  { name: "Detail", cell: (entry) => <div className="long muted">{detailOf(entry)}</div> },
                ]}
              />
            )}
          </>
        )}
      </Loaded>
    </>
  );
}
