import { FailureSchema } from "@weir/core";
import { z } from "zod";
import {
  CatalogLevelSchema,
  CatalogSourceSchema,
  SourceDescriptionSchema,
  SourceEditsSchema,
  SourceKindSchema,
  type SourceSpec,
  SourceSpecSchema,
  splitPassword,
  TaughtWordSchema,
} from "./catalog/index.ts";
import { defineRequest, type KeepSecret } from "./define-request.ts";
import { LEASE_GRANTED, LEASE_WANTED } from "./lease.ts";

const MAX_SOURCES_PER_REQUEST = 20_000;

export const SourceSummarySchema = z.object({
  name: z.string(),
  kind: SourceKindSchema,
  url: z.string(),
  description: z.string().optional(),
  lakehouse: z.string().optional(),
  lake: z.string().optional(),
  tables: z.int(),
  rows: z.number(),
  revision: z.string(),
  syncedAt: z.string(),
});
export type SourceSummary = z.infer<typeof SourceSummarySchema>;

export const CatalogChangeSchema = z.object({
  change: z.enum(["added", "removed", "retyped", "data"]),
  table: z.string(),
  column: z.string().optional(),
  detail: z.string().optional(),
});
export type CatalogChange = z.infer<typeof CatalogChangeSchema>;

export const SourceSyncSchema = SourceSummarySchema.extend({
  changes: z.array(CatalogChangeSchema),
  /** Saved queries, terms, metrics and examples that need something which is gone or has another type. */
  breaks: z.array(
    z.object({ kind: z.enum(["saved", "term", "metric", "example"]), name: z.string(), needs: z.string() }),
  ),
  /** Tables that could not be read. What the catalog knew of them is kept. */
  unreadable: z.array(z.object({ table: z.string(), error: FailureSchema })),
  warnings: z.array(z.string()),
});
export type SourceSync = z.infer<typeof SourceSyncSchema>;

export const SyncReportSchema = z.object({
  sources: z.array(SourceSyncSchema),
  /** Sources that could not be read at all. Their entries are as they were. */
  failed: z.array(z.object({ name: z.string(), error: FailureSchema })),
  /** How many texts went to the embedding model. */
  embedded: z.int(),
});
export type SyncReport = z.infer<typeof SyncReportSchema>;

export const DataHitSchema = z.object({
  level: CatalogLevelSchema,
  /** The name of the entry itself. */
  name: z.string(),
  /** Empty for a lake or a lakehouse. */
  source: z.string(),
  table: z.string().optional(),
  column: z.string().optional(),
  description: z.string().optional(),
  score: z.number(),
  /** Why it matched, for people. */
  why: z.array(z.string()),
  /** Values of its columns that the query names, outright or by their meaning. */
  values: z.array(z.object({ column: z.string(), value: z.union([z.string(), z.number(), z.boolean()]) })),
});
export type DataHit = z.infer<typeof DataHitSchema>;

async function sealSource(spec: SourceSpec, keep: KeepSecret): Promise<SourceSpec> {
  const { password: given, ...rest } = spec;
  const { url, password = given } = splitPassword(spec.url);
  return password === undefined ? { ...rest, url } : { ...rest, url, passwordFrom: await keep(password) };
}

export const dataAdd = defineRequest({
  tag: "data.add",
  summary: "Registers a source and syncs it. A folder of SQLite files gives one source for each.",
  request: () =>
    SourceSpecSchema.extend({
      /** Fails with `conflict`, and changes nothing, where a name is in use. Otherwise that source is replaced. */
      onlyNew: z.boolean().optional(),
    }),
  reply: () => SyncReportSchema,
  access: "admin",
  mode: "write",
  seal: sealSource,
});

export const dataApply = defineRequest({
  tag: "data.apply",
  summary: "Registers or updates several sources, as a YAML file declares them. One that fails stops no other.",
  request: () => z.strictObject({ sources: z.array(SourceSpecSchema).max(MAX_SOURCES_PER_REQUEST) }),
  reply: () => SyncReportSchema,
  access: "admin",
  mode: "write",
  seal: async ({ sources }, keep) => ({ sources: await Promise.all(sources.map((spec) => sealSource(spec, keep))) }),
});

export const dataDescribe = defineRequest({
  tag: "data.describe",
  summary: "Registers sources by their metadata alone, so that they can be found.",
  request: () => z.object({ sources: z.array(SourceDescriptionSchema).max(MAX_SOURCES_PER_REQUEST) }),
  reply: () => SyncReportSchema,
  access: "developer",
  mode: "write",
  asPrincipal: true,
});

export const dataSync = defineRequest({
  tag: "data.sync",
  summary: "Reads again what changed in these sources, or in all, and says what that breaks.",
  request: () =>
    z.strictObject({
      sources: z.array(z.string()).optional(),
      /** Profiles every table, changed or not. */
      full: z.boolean().optional(),
      /** Has the chat model draft the descriptions that are missing. */
      draft: z.boolean().optional(),
    }),
  reply: () => SyncReportSchema,
  access: "developer",
  mode: "write",
  asPrincipal: true,
});

export const dataEdit = defineRequest({
  tag: "data.edit",
  summary: "Merges edits into a source's entries. A list replaces the list that was there.",
  request: () => SourceEditsSchema.extend({ name: z.string() }),
  reply: () => SourceSummarySchema,
  access: "developer",
  mode: "write",
  asPrincipal: true,
});

export const dataTeach = defineRequest({
  tag: "data.teach",
  summary: "Adds one word to a source's vocabulary: a synonym of a table, column, value or metric, or a new metric.",
  request: () => TaughtWordSchema,
  reply: () => SourceSummarySchema,
  access: "developer",
  mode: "write",
  asPrincipal: true,
});

export const dataRelease = defineRequest({
  tag: "data.release",
  summary:
    "Puts the columns that syncs withheld, as possible renames of protected ones, under the source's rules alone.",
  request: () => z.object({ name: z.string() }),
  reply: () => SourceSummarySchema,
  access: "admin",
  mode: "write",
});

export const dataRemove = defineRequest({
  tag: "data.remove",
  summary: "Takes a source out of the catalog. Its data is not touched.",
  request: () => z.object({ name: z.string() }),
  reply: () => z.object({ removed: z.string() }),
  access: "admin",
  mode: "write",
});

export const dataList = defineRequest({
  tag: "data.list",
  summary: "Lists the registered sources.",
  request: () => z.object({}),
  reply: () => z.array(SourceSummarySchema),
  access: "viewer",
  mode: "lookup",
});

export const dataShow = defineRequest({
  tag: "data.show",
  summary: "Gives a source's catalog entry, with all its tables or just one.",
  request: () =>
    z.object({
      name: z.string(),
      table: z.string().optional(),
      /** For an admin, also lists the sensitive columns that are hidden from them, which they can edit but not read. */
      withSensitive: z.boolean().optional(),
    }),
  reply: () => CatalogSourceSchema,
  access: "member",
  mode: "lookup",
});

export const dataSearch = defineRequest({
  tag: "data.search",
  summary: "Finds catalog entries by names, descriptions, values, relationships and the queries that worked.",
  request: () =>
    z.object({
      query: z.string().regex(/\S/, "give some words to search for").max(20_000),
      level: CatalogLevelSchema.default("table"),
      limit: z.int().min(1).max(1000).default(10),
      /** Only within these sources. */
      sources: z.array(z.string()).optional(),
    }),
  reply: () => z.array(DataHitSchema),
  access: "member",
  mode: "lookup",
});

export const dataRecord = defineRequest({
  tag: "data.record",
  summary: "Records a query that worked, so that search learns from it.",
  request: () =>
    z.object({
      question: z.string().min(1).max(20_000),
      query: z.string().max(200_000).optional(),
      uses: z.array(z.object({ source: z.string(), table: z.string(), columns: z.array(z.string()).default([]) })),
      /** A person accepted it: with its `query`, it becomes one of its sources' examples. */
      accepted: z.boolean().optional(),
      /** The name under which it is saved. A sync that takes away what it uses reports that name. */
      savedAs: z.string().optional(),
    }),
  reply: () => z.null(),
  access: "developer",
  mode: "write",
  asPrincipal: true,
});

export type ListedSource = Pick<SourceSummary, "name" | "kind" | "revision">;

export const dataCatalog = defineRequest({
  tag: "data.catalog",
  summary: "Gives the name, kind and revision of each source, unless the asker's copy of them is still current.",
  request: () => z.object({ revision: z.string().optional(), ...LEASE_WANTED }),
  reply: () =>
    z.object({
      /** It changes with every change of a source or an access rule, and never to an earlier value. */
      revision: z.string(),
      /** Absent where `revision` is the one that was sent. */
      listing: z
        .object({
          sources: z.array(SourceSummarySchema.pick({ name: true, kind: true, revision: true })),
          /** Whether a principal may see less than this. */
          governed: z.boolean(),
        })
        .optional(),
      ...LEASE_GRANTED,
    }),
  access: "internal",
  mode: "lookup",
});

export const dataResolve = defineRequest({
  tag: "data.resolve",
  summary: "Gives the full entries of sources, with how to reach them, leaving out those that the asker has cached.",
  request: () =>
    z.object({
      /** All by default. An unknown name fails with `not_found`. */
      sources: z.array(z.string()).optional(),
      /** Only the sources in which one of these may be a table's name, with or without its source's. */
      holding: z.array(z.string()).optional(),
      /** The revisions that the asker holds, by source. */
      known: z.record(z.string(), z.string()).default({}),
    }),
  reply: () => z.object({ sources: z.array(CatalogSourceSchema), unchanged: z.array(z.string()) }),
  access: "internal",
  mode: "lookup",
});
