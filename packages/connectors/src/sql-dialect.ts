import type { CatalogTable } from "@weir/messages";

export type SqlDialect = "sqlite" | "postgres" | "mysql" | "duckdb";

export interface SqlSyntax {
  /** Any text, as one identifier. */
  quote(name: string): string;
  /** The placeholder of the parameter at this position, from 1. Use each once, in order. */
  placeholder(position: number): string;
}

const doubleQuote = (name: string): string => `"${name.replaceAll('"', '""')}"`;
/** For SQLite too, which takes a misspelt name in double quotes for a string. */
export const backtick = (name: string): string => `\`${name.replaceAll("`", "``")}\``;

export const SQL_DIALECTS: Readonly<Record<SqlDialect, SqlSyntax>> = {
  sqlite: { quote: backtick, placeholder: () => "?" },
  mysql: { quote: backtick, placeholder: () => "?" },
  postgres: { quote: doubleQuote, placeholder: (position) => `$${position}` },
  duckdb: { quote: doubleQuote, placeholder: (position) => `$${position}` },
};

/** How a native query names a table. */
export function tableReference(dialect: SqlDialect, table: Pick<CatalogTable, "name" | "path">): string {
  return (table.path ?? [table.name]).map(SQL_DIALECTS[dialect].quote).join(".");
}
