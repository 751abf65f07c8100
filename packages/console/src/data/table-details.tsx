import type { CatalogColumn, CatalogSource, ColumnProfile } from "@weir/messages";
import { Badge, count, Empty, Grid, LabelBadges, Meter, percent, plural, preview, Warning } from "@weir/react";
import type { ReactNode } from "react";
import { href } from "../shell/route.ts";
import { Facts, Section } from "../ui/layout.tsx";
import { Relationships } from "./relationships.tsx";

const COMMON_VALUES = 12;

interface TableDetailsProps {
  readonly source: CatalogSource;
  readonly name: string;
  readonly column?: string;
}

const emptyShare = ({ nulls, sampled }: ColumnProfile): string => percent(nulls / (sampled || 1));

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
        {table.description && <p className="lines">{table.description}</p>}
        {isSample && <p className="muted">The figures below are of a sample of {plural(sampled, "row")}.</p>}
        {table.warnings?.map((warning) => (
          <Warning key={warning}>{warning}</Warning>
        ))}
      </div>
      {chosen && <Profile column={chosen} />}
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
          ]}
        />
      </Section>
      <Relationships source={source} table={name} />
    </>
  );
}

function Profile({
  column: { name, type, nativeType, description, profile, labels },
}: {
  readonly column: CatalogColumn;
}): ReactNode {
  const figures = profile && {
    "Rows read": count(profile.sampled),
    "Distinct among them": count(profile.distinct),
    Empty: emptyShare(profile),
    Least: profile.min,
    Greatest: profile.max,
  };
  return (
    <Section title={`Profile of ${name}`} actions={<LabelBadges labels={labels ?? {}} />}>
      <div className="card stack">
        {description && <p className="lines">{description}</p>}
        <Facts facts={{ Type: nativeType ?? type, ...figures }} />
        <div className="fields">
          {profile?.values.slice(0, COMMON_VALUES).map(({ value, meaning, count: seen }) => (
            <Meter
              key={String(value)}
              isGoal
              label={preview(meaning ? `${value} (${meaning})` : value, 40)}
              used={seen}
              limit={profile.sampled}
              format={count}
            />
          ))}
        </div>
      </div>
    </Section>
  );
}
