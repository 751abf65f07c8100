import type { CatalogSource, SourceSummary, SyncReport } from "@weir/messages";
import {
  ActionButton,
  ConfirmButton,
  count,
  errorText,
  Grid,
  Icon,
  LabelBadges,
  Loaded,
  moment,
  Problem,
  plural,
  Warning,
} from "@weir/react";
import { type ReactNode, useState } from "react";
import { weir } from "../shell/client.ts";
import { useRole } from "../shell/overview.ts";
import { go, href } from "../shell/route.ts";
import { BackLink, Facts, Section } from "../ui/layout.tsx";
import { AskData } from "./ask-data.tsx";
import type { CatalogPath } from "./catalog-tree.tsx";
import { DESCRIPTION, Editable, Notes } from "./editable.tsx";
import { Metrics } from "./metrics.tsx";
import { Relationships } from "./relationships.tsx";
import { TableDetails } from "./table-details.tsx";
import { useSource } from "./use-source.ts";

interface SourceDetailsProps extends CatalogPath {
  readonly source: string;
  readonly summary?: SourceSummary;
}

export function SourceDetails({ source: name, table, column, summary }: SourceDetailsProps): ReactNode {
  return (
    <>
      <BackLink href={href("data", ...(table ? [name] : []))}>{table ? name : "All sources"}</BackLink>
      <Loaded query={useSource(name)}>
        {(source) =>
          table ? (
            <TableDetails key={table} source={source} name={table} column={column} />
          ) : (
            <Source source={source} summary={summary} />
          )
        }
      </Loaded>
    </>
  );
}

function Source({ source, summary }: { readonly source: CatalogSource; readonly summary?: SourceSummary }): ReactNode {
  const { name, description, connection, tables, labels, owner } = source;
  const [report, setReport] = useState<SyncReport>();
  const [maySync, mayRemove] = [useRole("developer"), useRole()];
  return (
    <>
      <div className="stack">
        <div className="row wrap">
          <h2 className="title">{name}</h2>
          <LabelBadges labels={labels ?? {}} />
          <span className="grow" />
          {maySync && (
            <ActionButton
              label="Sync"
              icon="sync"
              stale="sources"
              act={() => weir.sources.sync({ sources: [name] }).then(setReport)}
            />
          )}
          {mayRemove && (
            <ConfirmButton
              label="Remove"
              question={`Take ${name} out of the catalog? Its data is not touched.`}
              stale="sources"
              act={() => weir.sources.remove(name).then(() => go("data"))}
            />
          )}
        </div>
        <Editable
          subject={`the source ${name}`}
          fields={{ description: DESCRIPTION }}
          value={{ description }}
          save={(changed) => weir.sources.edit({ ...changed, name })}
        >
          <Notes {...source} />
        </Editable>
        <Facts
          facts={{
            Kind: connection.kind,
            Rows: summary && count(summary.rows),
            Synced: summary && moment(summary.syncedAt),
            Owner: owner,
            Address: connection.url || undefined,
          }}
        />
        {report && <Synced report={report} />}
      </div>
      {connection.kind !== "described" && <AskData source={name} />}
      <Section title={plural(tables.length, "table")}>
        <Grid
          label="Tables"
          rows={tables}
          columns={[
            { name: "Table", cell: (table) => <a href={href("data", name, table.name)}>{table.name}</a> },
            { name: "Rows", isFigure: true, cell: ({ rows }) => (rows === undefined ? "–" : count(rows)) },
            { name: "Columns", isFigure: true, cell: ({ columns }) => columns.length },
            { name: "Description", cell: (table) => <div className="long muted">{table.description}</div> },
          ]}
        />
      </Section>
      {connection.kind !== "text" && <Metrics source={source} />}
      <Relationships source={source} />
    </>
  );
}

function Synced({ report }: { readonly report: SyncReport }): ReactNode {
  const changes = report.sources
    .flatMap((source) => source.changes)
    .map(
      ({ change, table, column }) =>
        `${[table, column].filter(Boolean).join(".")}: ${change === "data" ? "new data" : change}`,
    );
  return (
    <>
      {report.failed.length === 0 && (
        <div className="notice good" role="status">
          <Icon name="check" />
          <span>{changes.length === 0 ? "Synced. Nothing had changed." : `Synced. ${changes.join("; ")}.`}</span>
        </div>
      )}
      <SyncProblems report={report} />
    </>
  );
}

export function SyncProblems({ report: { sources, failed } }: { readonly report: SyncReport }): ReactNode {
  const warnings = sources.flatMap(({ warnings, breaks, unreadable }) => [
    ...warnings,
    ...breaks.map(({ name, needs }) => `"${name}" needs ${needs}, which is gone or has changed.`),
    ...unreadable.map(({ table, error }) => `${table} could not be read: ${errorText(error)}`),
  ]);
  return (
    <>
      {failed.map(({ name, error }) => (
        <Problem key={name} error={error} />
      ))}
      {warnings.map((warning) => (
        <Warning key={warning}>{warning}</Warning>
      ))}
    </>
  );
}
