import type { CatalogColumn, CatalogSource } from "@weir/messages";
import { Badge, count, Empty, Grid, LabelBadges, plural, preview, Warning } from "@weir/react";
import type { ReactNode } from "react";
import { weir } from "../shell/client.ts";
import { href } from "../shell/route.ts";
import { Section } from "../ui/layout.tsx";
import { ColumnDetails, emptyShare } from "./column-details.tsx";
import { DESCRIPTION, Editable, Notes, SYNONYMS } from "./editable.tsx";
import { Relationships } from "./relationships.tsx";

interface TableDetailsProps {
  readonly source: CatalogSource;
  readonly name: string;
  readonly column?: string;
}

function valuesOf({ profile, sensitive, type }: CatalogColumn): string {
  if (!profile) return sensitive ? "Never sampled" : "";
  const { min, max, values } = profile;
  if (type !== "text" && min !== undefined && max !== undefined) return `${min} to ${max}`;
  return preview(
    values
      .slice(0, 4)
      .map(({ value }) => value)
      .join(", "),
    70,
  );
}

export function TableDetails({ source, name, column }: TableDetailsProps): ReactNode {
  const table = source.tables.find((each) => each.name === name);
  if (!table) return <Empty icon="table" title={`${source.name} has no table "${name}"`} />;
  const chosen = table.columns.find((each) => each.name === column);
  const sampled = table.columns.find(({ profile }) => profile)?.profile?.sampled ?? Number.POSITIVE_INFINITY;
  const isSample = sampled < (table.rows ?? 0);
  return (
    <>
      <div className="stack">
        <div className="row wrap">
          <h2 className="title">{`${source.name}.${name}`}</h2>
          <Badge>{table.rows === undefined ? table.kind : plural(table.rows, "row")}</Badge>
          <LabelBadges labels={table.labels ?? {}} />
        </div>
        <Editable
          subject={`the table ${name}`}
          fields={{ description: DESCRIPTION, synonyms: SYNONYMS }}
          value={{ description: table.description, synonyms: table.synonyms }}
          save={(changed) => weir.sources.edit({ name: source.name, tables: { [name]: changed } })}
        >
          <Notes {...table} />
        </Editable>
        {isSample && <p className="muted">The figures below are of a sample of {plural(sampled, "row")}.</p>}
        {table.warnings?.map((warning) => (
          <Warning key={warning}>{warning}</Warning>
        ))}
      </div>
      {chosen && <ColumnDetails key={chosen.name} source={source.name} table={name} column={chosen} />}
      <Section title={plural(table.columns.length, "column")}>
        <Grid<CatalogColumn>
          label="Columns"
          rows={table.columns}
          columns={[
            {
              name: "Column",
              cell: (each) => (
                <span className="row">
                  <a href={href("data", source.name, name, each.name)}>{each.name}</a>
                  {table.primaryKey.includes(each.name) && <Badge tone="accent">key</Badge>}
                  {each.sensitive && <Badge tone="warn">sensitive</Badge>}
                </span>
              ),
            },
            { name: "Type", cell: ({ type }) => type },
            {
              name: isSample ? "Distinct in the sample" : "Distinct",
              isFigure: true,
              cell: ({ profile }) => (profile ? count(profile.distinct) : "–"),
            },
            { name: "Empty", isFigure: true, cell: ({ profile }) => (profile ? emptyShare(profile) : "–") },
            { name: "Values", cell: (each) => <div className="long muted">{valuesOf(each)}</div> },
            {
              name: "Description",
              cell: ({ description }) => <div className="long muted">{preview(description)}</div>,
            },
          ]}
        />
      </Section>
      <Relationships source={source} table={name} />
    </>
  );
}
