import { toFailure, WeirError } from "@weir/core";
import type { CatalogTable } from "@weir/messages";
import type { DescribeOptions, Description } from "./connector.ts";

/** Whether a failure is the whole source's, so that trying its other tables is of no use. */
export function stopsSync(error: unknown): boolean {
  return (
    error instanceof WeirError && ["unreachable", "tls_failed", "wrong_password", "cancelled"].includes(error.code)
  );
}

/** Describes the wanted tables one by one. One that cannot be read is reported, and stops no other. */
export async function describeEach<Entry extends { readonly name: string }>(
  entries: readonly Entry[],
  { wants, signal }: Required<DescribeOptions>,
  describe: (entry: Entry) => Promise<CatalogTable>,
): Promise<Description> {
  const description: Description = { tables: [], unreadable: [] };
  for (const entry of entries.filter(({ name }) => wants(name))) {
    signal.throwIfAborted();
    try {
      description.tables.push(await describe(entry));
    } catch (error) {
      if (stopsSync(error)) throw error;
      description.unreadable.push({ table: entry.name, error: toFailure(error) });
    }
  }
  return description;
}
