import { type Context, type CreateService, Leases, serve } from "@weir/agent";
import { onFirstUse, ownValue, WeirError } from "@weir/core";
import {
  dataAdd,
  dataApply,
  dataCatalog,
  dataDescribe,
  dataDisable,
  dataEdit,
  dataList,
  dataRecord,
  dataRelease,
  dataRemove,
  dataResolve,
  dataSearch,
  dataShow,
  dataSync,
  dataTeach,
  mayHoldTable,
} from "@weir/messages";
import type { CatalogView } from "./access/catalog-views.ts";
import { withSensitiveColumns } from "./access/sensitive-columns.ts";
import { needNamed } from "./catalog/names.ts";
import type { DeveloperChanges } from "./developer-changes.ts";
import type { Registry } from "./registry.ts";
import { Schedule } from "./sync/schedule.ts";

/** The data registry: the catalog of sources, kept up to date by syncs, and searched at any level. */
export const createDataRegistry: CreateService = (dependencies) => {
  const schedule = new Schedule(dependencies);
  const leases = new Leases(dependencies, "data-registry");
  const code = onFirstUse(() => import("./registry.ts"));
  const registries = new Map<string, Registry>();
  const of = async ({ session: { tenant } }: Context): Promise<Registry> => {
    const { Registry } = await code.get();
    const registry = registries.get(tenant) ?? new Registry(tenant, dependencies, schedule);
    registries.set(tenant, registry);
    return registry;
  };
  const changesBy = async (ctx: Context): Promise<DeveloperChanges> => {
    const { DeveloperChanges } = await import("./developer-changes.ts");
    return new DeveloperChanges(await of(ctx), ctx);
  };
  const viewFor = async (ctx: Context): Promise<CatalogView> => (await of(ctx)).views.of(ctx.session);

  const agents = [
    leases.serveWrite(dataAdd, async ({ onlyNew, ...spec }, ctx) => {
      const report = await (await of(ctx)).apply([spec], ctx, onlyNew);
      // Whoever asked is waiting, and would rather hear of an unreachable server than have it tried again.
      if (report.sources.length === 0 && report.failed[0])
        throw WeirError.from({ ...report.failed[0].error, retryable: false });
      return report;
    }),
    leases.serveWrite(dataApply, async ({ sources }, ctx) => (await of(ctx)).apply(sources, ctx)),
    leases.serveWrite(dataDescribe, async ({ sources }, ctx) => (await changesBy(ctx)).describe(sources)),
    leases.serveWrite(dataSync, async (request, ctx) => (await changesBy(ctx)).sync(request)),
    leases.serveWrite(dataEdit, async ({ name, ...edits }, ctx) => (await changesBy(ctx)).edit(name, edits)),
    leases.serveWrite(dataTeach, async (taught, ctx) => (await changesBy(ctx)).teach(taught)),
    leases.serveWrite(dataRecord, async (request, ctx) => (await changesBy(ctx)).record(request)),
    leases.serveWrite(dataRelease, async ({ name }, ctx) =>
      (await of(ctx)).change(name, (entry) => ({ ...entry, quarantine: undefined })),
    ),
    leases.serveWrite(dataRemove, async ({ name }, ctx) => {
      await (await of(ctx)).remove(name);
      await dependencies.switches.turn(ctx.session.tenant, "sources", name, false);
      return { removed: name };
    }),
    serve(dataDisable, async ({ name, disabled }, ctx) => {
      const { source } = await (await of(ctx)).catalog.get(name);
      return dependencies.switches.turn(ctx.session.tenant, "sources", source.name, disabled);
    }),
    serve(dataList, async (_request, ctx) => (await viewFor(ctx)).catalog.summaries()),
    serve(dataCatalog, async (known, ctx) => {
      const leaseMs = known.lease ? await leases.grant(ctx.session.tenant) : undefined;
      const { catalog, views } = await of(ctx);
      // The revision is read first, so that the listing is at least as new.
      const revision = await catalog.revision();
      return { revision, leaseMs, listing: revision === known.revision ? undefined : await views.listing(ctx.session) };
    }),
    serve(dataShow, async ({ name, table, withSensitive }, ctx) => {
      let { source } = await (await viewFor(ctx)).catalog.get(name);
      if (withSensitive && ctx.session.principal?.roles.includes("admin"))
        source = withSensitiveColumns(source, (await (await of(ctx)).catalog.get(name)).source);
      const tables =
        table === undefined ? source.tables : [needNamed(source.tables, table, `The source "${name}" has no table`)];
      // A condition may be on a column that is hidden.
      return { ...source, tables: tables.map(({ rowConditions: _rowConditions, ...shown }) => shown) };
    }),
    serve(dataSearch, async (request, ctx) => (await viewFor(ctx)).search(request)),
    serve(dataResolve, async ({ sources: names, holding, known }, ctx) => {
      const { catalog } = await viewFor(ctx);
      const loaded = names
        ? await Promise.all(names.map((name) => catalog.get(name)))
        : (await catalog.sources()).values();
      const all = [...loaded]
        .map(({ source }) => source)
        .filter((source) => holding?.some((name) => mayHoldTable(source, name)) ?? true);
      const unchanged = all.filter(({ name, revision }) => ownValue(known, name) === revision);
      return {
        sources: all.filter((source) => !unchanged.includes(source)),
        unchanged: unchanged.map(({ name }) => name),
      };
    }),
  ];
  return { agents, start: async () => schedule.start(), close: () => schedule.stop() };
};
