import { asText, JsonSchema, LabelsSchema } from "@weir/core";
import { z } from "zod";
import { likeness, topicsOf, weigherOver } from "../agents/word-weights.ts";

export const MemoryScopeSchema = z.enum(["session", "user", "organization"]);
export type MemoryScope = z.infer<typeof MemoryScopeSchema>;

export const MemoryEntrySchema = z.object({
  scope: MemoryScopeSchema,
  kind: z.string(),
  key: z.string(),
  value: JsonSchema,
  /** Of all that its writer had seen. */
  labels: LabelsSchema,
  /** Weir fills in all of it but `source`, which is the writer's word. */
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

/** Those that share a telling word with the query, the likest first. With no query, all, the newest first. */
export function search(entries: readonly MemoryEntry[], query: string | undefined): MemoryEntry[] {
  const newest = entries.toSorted((a, b) => b.provenance.at - a.provenance.at);
  if (query === undefined) return newest;
  const texts = newest.map(({ kind, key, value }) => `${kind} ${key} ${asText(value)}`);
  const weigh = weigherOver(texts);
  const topics = topicsOf(query);
  const asked = new Map([...weigh(query)].filter(([stem]) => topics.includes(stem)));
  return newest
    .map((entry, at) => ({ entry, score: likeness(asked, weigh(texts[at] as string)) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ entry }) => entry);
}
