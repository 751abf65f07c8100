import { type Agent, defineAgent } from "@weir/agent";
import { chartOf, type JsonObject, JsonSchema, TableSchema } from "@weir/core";
import { z } from "zod";
import type { AgentOptions } from "../member.ts";

/** Turns a `table` into a Vega-Lite `chart`, whose form follows from the kinds of its columns. It asks no model. */
export function visualizer({ name = "visualizer", ...options }: Partial<AgentOptions> = {}): Agent {
  return defineAgent({
    description: "Draws the rows of a table as a chart",
    ...options,
    name,
    inputs: { table: TableSchema, title: z.string().optional() },
    outputs: { chart: z.record(z.string(), JsonSchema) },
    process: ({ table, title = table.title }) => ({ chart: chartOf(table, title) as Record<string, JsonObject> }),
  });
}
