import { z } from "zod";
import { AccessRulesSchema } from "./access.ts";
import { CatalogGraphSchema } from "./graph.ts";
import {
  BusinessTermSchema,
  ExampleQuerySchema,
  FileOptionsSchema,
  LoadLimitsSchema,
  SourceKindSchema,
  SourceNameSchema,
} from "./source.ts";
import { hidesPassword, holdsOtherSecret } from "./split-password.ts";
import { CatalogNotesSchema } from "./table.ts";
import { MetricSchema, SynonymsSchema, WordSchema } from "./vocabulary.ts";

const notes = CatalogNotesSchema.omit({ describedBy: true }).shape;

export const ColumnEditSchema = z.strictObject({
  ...notes,
  sensitive: z.boolean().optional(),
  synonyms: SynonymsSchema.optional(),
  unit: WordSchema.optional(),
  /** Other words for its values: `{ gold: { synonyms: ["VIP"] } }`. */
  values: z.record(z.string(), z.strictObject({ synonyms: SynonymsSchema })).optional(),
  /** What its codes stand for: `{ A: "active" }`. */
  meanings: z.record(z.string(), z.string()).optional(),
  /** A join key that the source does not declare, as `table.column`. */
  references: z.string().optional(),
});
export type ColumnEdit = z.infer<typeof ColumnEditSchema>;

export const TableEditSchema = z.strictObject({
  ...notes,
  synonyms: SynonymsSchema.optional(),
  columns: z.record(z.string(), ColumnEditSchema).optional(),
});
export type TableEdit = z.infer<typeof TableEditSchema>;

/**
 * People's annotations of a source. They are stored apart from what a sync finds, so a sync does not overwrite them.
 */
export const SourceEditsSchema = z.strictObject({
  ...notes,
  lakehouse: z.string().min(1).optional(),
  lake: z.string().min(1).optional(),
  /** Columns, as `column` or `table.column`, where `*` stands for any text. */
  sensitive: z.array(z.string()).optional(),
  databases: z.record(z.string(), z.strictObject(notes)).optional(),
  tables: z.record(z.string(), TableEditSchema).optional(),
  /** Says which tables are a graph's nodes and edges, where their keys do not show it. */
  graph: CatalogGraphSchema.optional(),
  terms: z.array(BusinessTermSchema).optional(),
  metrics: z.array(MetricSchema).optional(),
  examples: z.array(ExampleQuerySchema).optional(),
  /** How often to sync. */
  syncEvery: z
    .string()
    .regex(/^(?:never|[1-9]\d* ?[smhd])$/, 'expected a time such as "30m", "6h" or "1d", or "never"')
    .optional(),
});
export type SourceEdits = z.infer<typeof SourceEditsSchema>;

export const SourceSpecSchema = SourceEditsSchema.extend({
  /** Without one, the name of the file or database. */
  name: SourceNameSchema.optional(),
  /** A path, or a URL such as `postgres://user@host/db`. */
  url: z
    .string()
    .min(1)
    .refine((url) => !hidesPassword(url), "write a server's address as a URL: postgres://user@host/db")
    .refine(
      (url) => !holdsOtherSecret(url),
      "a URL may hold no secret but the user's password: use a key file with no passphrase, or the driver's variables",
    ),
  /** Needed only where the URL does not show it. */
  kind: SourceKindSchema.optional(),
  password: z.string().optional(),
  /** `env:NAME` or `file:PATH`. */
  passwordFrom: z.string().optional(),
  /** Table names, where `*` stands for any text. An exclude wins. */
  include: z.array(z.string()).optional(),
  exclude: z.array(z.string()).optional(),
  /** Who may read what. It is kept apart from edits, since changing it needs the right to add a source. */
  access: AccessRulesSchema.optional(),
  files: FileOptionsSchema.optional(),
  load: LoadLimitsSchema.optional(),
});
export type SourceSpec = z.output<typeof SourceSpecSchema>;
export type SourceSpecInput = z.input<typeof SourceSpecSchema>;

/** A source known by its metadata alone. */
export const SourceDescriptionSchema = z.object({
  ...SourceEditsSchema.omit({ tables: true, syncEvery: true }).shape,
  name: SourceNameSchema,
  tables: z.array(
    z.object({
      ...notes,
      name: z.string().min(1),
      synonyms: SynonymsSchema.optional(),
      database: z.string().optional(),
      rows: z.number().optional(),
      primaryKey: z.array(z.string()).default([]),
      columns: z
        .array(z.object({ ...ColumnEditSchema.shape, name: z.string().min(1), type: z.string().default("text") }))
        .default([]),
    }),
  ),
});
export type SourceDescription = z.output<typeof SourceDescriptionSchema>;
export type SourceDescriptionInput = z.input<typeof SourceDescriptionSchema>;
