import { type Agent, defineAgent } from "@weir/agent";
import { z } from "zod";
import type { AgentOptions } from "../member.ts";
import { TableSchema } from "./table.ts";

const sources = z.array(z.string()).optional().describe("Only these sources are read");

/** Translates a `question` and gives no rows: the `plan` with its queries, the `sources` that it reads, and `notes`. */
export function nl2q({ name = "nl2q", ...options }: Partial<AgentOptions> = {}): Agent {
  return defineAgent({
    description: "Translates a question in plain language into a query, and shows it",
    ...options,
    name,
    inputs: { question: z.string(), sources },
    outputs: { plan: z.string(), sources: z.array(z.string()), notes: z.array(z.string()) },
    async process(request, ctx) {
      const { plan, provenance } = await ctx.query({ ...request, explain: true });
      return { plan: plan.text, sources: provenance.sources, notes: provenance.notes };
    },
  });
}

export interface QueryExecutorOptions extends Partial<AgentOptions> {
  /** A longer result is cut here, and says so. 100,000 unless said. */
  readonly maxRows?: number;
}

/** Gives the `table` that answers `sql` with its `parameters`, or else a `question`. */
export function queryExecutor({ name = "query-executor", maxRows, ...options }: QueryExecutorOptions = {}): Agent {
  return defineAgent({
    description: "Runs a question or SQL against the registered sources, and gives the rows",
    ...options,
    name,
    inputs: {
      question: z.string().optional(),
      sql: z.string().optional(),
      parameters: z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()])).optional(),
      sources,
    },
    outputs: { table: TableSchema },
    async process({ question, ...request }, ctx) {
      const asked = request.sql === undefined ? { question } : {};
      const { columns, rows, truncated } = await ctx.query({ ...request, ...asked, maxRows });
      return { table: { columns, rows, truncated } };
    },
  });
}
