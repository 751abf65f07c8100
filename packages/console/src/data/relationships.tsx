import type { CatalogSource } from "@weir/messages";
import { Grid } from "@weir/react";
import type { ReactNode } from "react";
import { href } from "../shell/route.ts";
import { Section } from "../ui/layout.tsx";

interface Relationship {
  readonly from: ReactNode;
  readonly to: ReactNode;
  readonly how: string;
}

/** A source's keys and graph relations, or only those that touch one table. */
export function Relationships({
  source,
  table,
}: {
  readonly source: CatalogSource;
  readonly table?: string;
}): ReactNode {
  const touches = (...names: (string | undefined)[]): boolean => table === undefined || names.includes(table);
  const link = (name: string, columns: readonly string[]): ReactNode => (
    <a href={href("data", source.name, name)}>{`${name}.${columns.join(", ")}`}</a>
  );
  const keys = source.tables.flatMap(({ name, foreignKeys }) =>
    foreignKeys
      .filter((key) => touches(name, key.table))
      .map(
        (key): Relationship => ({
          from: link(name, key.columns),
          to: link(key.table, key.references),
          how: key.inferred ? "Inferred from names and values" : "A declared key",
        }),
      ),
  );
  const relations = (source.graph?.relations ?? [])
    .filter(({ from, to, edges }) => touches(from, to, edges?.table))
    .map(({ name, from, to }): Relationship => ({ from, to, how: `The graph's relation ${name}` }));
  if (keys.length + relations.length === 0) return null;
  return (
    <Section title="Relationships">
      <Grid
        label="Relationships"
        rows={[...keys, ...relations]}
        columns={[
          { name: "From", cell: ({ from }) => from },
          { name: "To", cell: ({ to }) => to },
          { name: "How it is known", cell: ({ how }) => <span className="muted">{how}</span> },
        ]}
      />
    </Section>
  );
}
