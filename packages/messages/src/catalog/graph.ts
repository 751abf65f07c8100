import { z } from "zod";

export const GraphNodeSchema = z.strictObject({
  label: z.string(),
  /** The table that holds these nodes. Absent where edges hold the nodes' names themselves. */
  table: z.string().optional(),
  /** The column that edges refer to. */
  key: z.string().optional(),
  /** The column or property by which people know a node. */
  name: z.string().optional(),
});
export type GraphNode = z.infer<typeof GraphNodeSchema>;

export const GraphRelationSchema = z.strictObject({
  name: z.string(),
  description: z.string().optional(),
  /** Node labels. */
  from: z.string(),
  to: z.string(),
  /** In a graph kept as tables: the table of edges, and the columns that hold their two ends. */
  edges: z.strictObject({ table: z.string(), from: z.string(), to: z.string() }).optional(),
});
export type GraphRelation = z.infer<typeof GraphRelationSchema>;

export const CatalogGraphSchema = z.strictObject({
  nodes: z.array(GraphNodeSchema),
  relations: z.array(GraphRelationSchema),
});
export type CatalogGraph = z.infer<typeof CatalogGraphSchema>;
