import type { CatalogColumn, CatalogTable } from "@weir/messages";

/** A description that the source itself holds, such as a comment on a column. */
export function commented(comment: string | null | undefined): Pick<CatalogColumn, "description" | "describedBy"> {
  return comment ? { description: comment, describedBy: "source" } : {};
}

/** A table in the default schema goes by its own name, and any other by `schema.name`. */
export function qualifiedName(schema: string, name: string, defaultSchema: string | null | undefined): string {
  return schema === defaultSchema ? name : `${schema}.${name}`;
}

/** The share of a table's rows that makes a sample of this size. */
export function sampleShare({ rows = 0, kind }: CatalogTable, maxRows: number): number {
  return kind === "view" ? 1 : Math.min(1, maxRows / rows);
}
