import type { Context } from "@weir/agent";
import type {
  dataRecord,
  dataSync,
  SourceDescription,
  SourceEdits,
  SourceSummary,
  SyncReport,
  TaughtWord,
} from "@weir/messages";
import type { z } from "zod";
import { keepingHidden, requireNoExemption, requireNoWeaker } from "./access/developer-edits.ts";
import { reportView } from "./access/report-view.ts";
import type { ReadableCatalog } from "./catalog/catalog-store.ts";
import { checkEdits, mergeEdits, withStoredSpelling } from "./catalog/edits.ts";
import { editTeaching } from "./catalog/vocabulary.ts";
import type { Registry } from "./registry.ts";

/**
 * The changes that a developer may ask for. Anyone but an admin makes them within their own view of the catalog: what is
 * hidden from them seems not to exist, no report shows it, and they can take no protection off.
 */
export class DeveloperChanges {
  readonly #registry: Registry;
  readonly #ctx: Context;
  readonly #isAdmin: boolean;

  constructor(registry: Registry, ctx: Context) {
    this.#registry = registry;
    this.#ctx = ctx;
    this.#isAdmin = ctx.session.principal?.roles.includes("admin") ?? true;
  }

  async sync(request: z.output<typeof dataSync.request>): Promise<SyncReport> {
    const ctx = this.#ctx;
    if (this.#isAdmin) return this.#registry.sync(request, ctx);
    const view = await this.#view();
    const before = await view.sources();
    const sources = request.sources ?? [...before.keys()];
    await Promise.all(sources.map(view.get));
    // Progress names each table as it is read.
    const progress = (): void => {};
    const report = await this.#registry.sync(
      { ...request, sources },
      { signal: ctx.signal, model: ctx.model, progress },
    );
    return reportView(report, before, await (await this.#view()).sources());
  }

  describe(descriptions: readonly SourceDescription[]): Promise<SyncReport> {
    return this.#registry.describe(descriptions, this.#ctx, this.#isAdmin ? undefined : requireNoWeaker);
  }

  async edit(name: string, edits: SourceEdits): Promise<SourceSummary> {
    const { source, entry } = await (await this.#view()).get(name);
    if (!this.#isAdmin) requireNoExemption(edits);
    const sensitive = edits.sensitive?.filter((pattern) => !entry.edits.sensitive?.includes(pattern));
    await checkEdits(name, { ...edits, sensitive }, source.tables);
    return this.#change(name, (stored) => keepingHidden(edits, stored, source));
  }

  async teach(taught: TaughtWord): Promise<SourceSummary> {
    const { source: seen } = await (await this.#view()).get(taught.source);
    await checkEdits(seen.name, editTeaching(taught, seen), seen.tables);
    const { source: whole } = await this.#registry.catalog.get(seen.name);
    return this.#change(seen.name, () => editTeaching(taught, whole));
  }

  async record(request: z.output<typeof dataRecord.request>): Promise<null> {
    const view = await this.#view();
    await Promise.all(request.uses.map(({ source }) => view.get(source)));
    await this.#registry.record(request);
    return null;
  }

  async #change(name: string, editOf: (stored: SourceEdits) => SourceEdits): Promise<SourceSummary> {
    await this.#registry.change(name, (entry) => {
      const edits = mergeEdits(entry.edits, withStoredSpelling(editOf(entry.edits), entry.edits, entry.found.tables));
      if (!this.#isAdmin) requireNoWeaker(entry.edits, edits, entry.found.tables);
      return { ...entry, edits };
    });
    return (await (await this.#view()).get(name)).summary;
  }

  async #view(): Promise<ReadableCatalog> {
    return this.#isAdmin ? this.#registry.catalog : (await this.#registry.views.of(this.#ctx.session)).catalog;
  }
}
