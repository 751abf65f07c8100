import type { Failure } from "@weir/core";
import type { CatalogChange, CatalogSource, SourceSync, SyncReport } from "@weir/messages";
import type { Sources } from "../catalog/catalog-store.ts";

const ASK_AN_ADMIN = "An admin can see why, by syncing it.";

/** A driver's message may quote any table, or a line of a file. */
const withoutDetails = (what: string, { code, retryable }: Failure): Failure => ({
  code,
  retryable,
  message: `${what} could not be read. ${ASK_AN_ADMIN}`,
});

/** A sync's report as one principal may read it, given that principal's views from before and after the sync. */
export function reportView(report: SyncReport, before: Sources, after: Sources): SyncReport {
  const sources = report.sources.flatMap((synced) => {
    const [was, is] = [before.get(synced.name), after.get(synced.name)];
    if (!was || !is) return [];
    const isNarrowed = was.source.guarded || is.source.guarded;
    return { ...(isNarrowed ? syncView(synced, was.source, is.source) : synced), ...is.summary };
  });
  const failed = report.failed.map(({ name, error }) => ({
    name,
    error: before.get(name)?.source.guarded ? withoutDetails(`The source "${name}"`, error) : error,
  }));
  return { ...report, sources, failed };
}

function syncView(synced: SourceSync, was: CatalogSource, is: CatalogSource): SourceSync {
  const isShown = ({ change, table: name, column }: CatalogChange): boolean => {
    const table = (change === "removed" ? was : is).tables.find((one) => one.name === name);
    if (!table || (change === "data" && table.rowConditions)) return false;
    return column === undefined || table.columns.some((one) => one.name === column);
  };
  const changes = synced.changes.filter(isShown);
  const changed = new Set(changes.map(({ table, column }) => (column === undefined ? table : `${table}.${column}`)));
  const named = new Set([
    ...was.terms.map(({ term }) => term),
    ...(was.metrics ?? []).map(({ name }) => name),
    ...was.examples.map(({ question }) => question),
  ]);
  return {
    ...synced,
    changes,
    breaks: synced.breaks.filter(
      ({ kind, name, needs }) => changed.has(needs) && (kind === "saved" || named.has(name)),
    ),
    unreadable: synced.unreadable
      .filter(({ table }) => was.tables.some(({ name }) => name === table))
      .map(({ table, error }) => ({ table, error: withoutDetails(`The table "${table}"`, error) })),
    warnings: synced.warnings.length > 0 ? [`The sync gave warnings. ${ASK_AN_ADMIN}`] : [],
  };
}
