import { asText, JsonSchema, LabelsSchema } from "@weir/core";
import { type SearchTextsOptions, searchTexts } from "@weir/search";
import { z } from "zod";

/** The minimum cosine for an entry that shares no word with the query. */
const LEAST_COSINE = 0.35;

export const MemoryScopeSchema = z.enum(["session", "user", "organization"]);
export type MemoryScope = z.infer<typeof MemoryScopeSchema>;

export const MemoryEntrySchema = z.object({
  scope: MemoryScopeSchema,
  kind: z.string(),
  key: z.string(),
  value: JsonSchema,
  /** The labels of everything that its writer had read. */
  labels: LabelsSchema,
  /** Weir fills in every field but `source`, which the writer states. */
  provenance: z.object({
    at: z.number(),
    session: z.string(),
    user: z.string().optional(),
    agent: z.string().optional(),
    run: z.string().optional(),
    source: z.string().optional(),
  }),
  expiresAt: z.number().optional(),
});
export type MemoryEntry = z.infer<typeof MemoryEntrySchema>;

export const isLive = ({ expiresAt }: MemoryEntry, now: number): boolean => expiresAt === undefined || now < expiresAt;

/** The entries that match the query by words or by meaning, the best first. With no query, the newest. */
export async function search(
  entries: readonly MemoryEntry[],
  query: string | undefined,
  options: SearchTextsOptions,
): Promise<MemoryEntry[]> {
  const newest = entries.toSorted((a, b) => b.provenance.at - a.provenance.at);
  if (query === undefined) return newest.slice(0, options.count);
  // A generated key has no meaning, so it is left out of the searched text.
  const texts = newest.map(({ kind, key, value }) => `${kind} ${key.replace(/^[\da-f]{32}$/, "")}: ${asText(value)}`);
  return (await searchTexts(query, texts, options))
    .filter(({ sharesWords, cosine = 0 }) => sharesWords || cosine >= LEAST_COSINE)
    .map(({ position }) => newest[position] as MemoryEntry);
}
