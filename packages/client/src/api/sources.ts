import {
  type CatalogSource,
  type DataHit,
  dataAdd,
  dataApply,
  dataDescribe,
  dataEdit,
  dataList,
  dataRecord,
  dataRelease,
  dataRemove,
  dataSearch,
  dataShow,
  dataSync,
  dataTeach,
  type Requester,
  type RequestOf,
  type RequestOptions,
  type SourceDescriptionInput,
  type SourceSpecInput,
  type SourceSummary,
  type SyncReport,
} from "@weir/messages";

/** The data registry. A relative path is resolved where the registry runs, and stored as an absolute one. */
export interface SourcesApi {
  /**
   * Registers a source and syncs it. Adding it again changes its settings. If it cannot be read, this throws and the
   * catalog stays as it was.
   *
   * @example await weir.sources.add({ name: "hr", url: "postgres://reader@db/hr", passwordFrom: "env:HR_PASSWORD" });
   */
  add(source: RequestOf<typeof dataAdd>, options?: RequestOptions): Promise<SyncReport>;
  /** As `add`, for several. Those that cannot be read are listed in `failed`. */
  apply(sources: readonly SourceSpecInput[], options?: RequestOptions): Promise<SyncReport>;
  /** Registers metadata alone: these tables can be found, but not queried. */
  describe(sources: readonly SourceDescriptionInput[], options?: RequestOptions): Promise<SyncReport>;
  sync(request?: RequestOf<typeof dataSync>, options?: RequestOptions): Promise<SyncReport>;
  /** Sets descriptions, owners, labels, terms and the like. They survive every sync. */
  edit(edits: RequestOf<typeof dataEdit>, options?: RequestOptions): Promise<SourceSummary>;
  /** @example await weir.sources.teach({ source: "shop", word: "clients", means: { table: "customers" } }); */
  teach(word: RequestOf<typeof dataTeach>, options?: RequestOptions): Promise<SourceSummary>;
  list(options?: RequestOptions): Promise<SourceSummary[]>;
  show(source: string | RequestOf<typeof dataShow>, options?: RequestOptions): Promise<CatalogSource>;
  /** @example const [best] = await weir.sources.search({ query: "customers in California", level: "table" }); */
  search(request: RequestOf<typeof dataSearch>, options?: RequestOptions): Promise<DataHit[]>;
  /** Tells search which tables answered a question. */
  record(request: RequestOf<typeof dataRecord>, options?: RequestOptions): Promise<null>;
  /** Ends the hiding of columns that appeared when protected ones vanished. The source's rules then decide who reads them. */
  release(source: string | RequestOf<typeof dataRelease>, options?: RequestOptions): Promise<SourceSummary>;
  remove(source: string | RequestOf<typeof dataRemove>, options?: RequestOptions): Promise<{ removed: string }>;
}

const named = <Request>(source: string | Request): Request | { name: string } =>
  typeof source === "string" ? { name: source } : source;

export function sourcesApi(request: Requester): SourcesApi {
  return {
    add: (source, options) => request(dataAdd, source, options),
    apply: (sources, options) => request(dataApply, { sources: [...sources] }, options),
    describe: (sources, options) => request(dataDescribe, { sources: [...sources] }, options),
    sync: (which = {}, options) => request(dataSync, which, options),
    edit: (edits, options) => request(dataEdit, edits, options),
    teach: (word, options) => request(dataTeach, word, options),
    list: (options) => request(dataList, {}, options),
    show: (source, options) => request(dataShow, named(source), options),
    search: (search, options) => request(dataSearch, search, options),
    record: (query, options) => request(dataRecord, query, options),
    release: (source, options) => request(dataRelease, named(source), options),
    remove: (source, options) => request(dataRemove, named(source), options),
  };
}
