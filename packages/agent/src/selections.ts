import { parse } from "@weir/core";
import { z } from "zod";
import type { Context } from "./context.ts";

const SCOPE_KEY = "weir.selections";
const MAX_SELECTIONS = 20;
const MAX_VALUES = 10_000;

const SelectionSchema = z.strictObject({
  /** The word by which people refer to these rows, such as "basket". A later selection of that name replaces this one. */
  name: z.string().min(1).max(100),
  synonyms: z.array(z.string().min(1).max(100)).max(20).optional(),
  source: z.string(),
  table: z.string(),
  /** The rows are those that hold one of `values` in this column. Give the table's key, in the order shown. */
  column: z.string(),
  values: z.array(z.union([z.string(), z.number()])).max(MAX_VALUES),
  /** With no chat model, a question about the table that names no value and does not say "all" is about these rows. */
  isDefault: z.boolean().optional(),
  /**
   * Makes the conversation's queries read no other rows of the table, and only the rows that refer to them in other
   * tables. The text says in each answer what it covers, such as "the Oslo branch". This is no access control.
   */
  restrictsTo: z.string().min(1).max(500).optional(),
});

/** Rows of one table that an agent has picked out for the rest of a conversation. */
export type Selection = z.output<typeof SelectionSchema>;

const SelectionsSchema = z.object({
  /** Counts the calls of `selectRows`, so that a reader can tell that rows were shown again. */
  revision: z.int(),
  /** The session's selections, oldest first. */
  selections: z.array(SelectionSchema),
});
export type Selections = z.output<typeof SelectionsSchema>;

export function readSelections({ scope }: Pick<Context, "scope">): Selections {
  return SelectionsSchema.safeParse(scope.get(SCOPE_KEY)).data ?? { revision: 0, selections: [] };
}

/**
 * Tells the session's conversation which rows an agent has shown. The person can then call them "those", "the second
 * one" or by their name. It takes effect when the agent's firing commits. A session keeps its latest 20 selections.
 *
 * @example selectRows(ctx, { name: "basket", source: "shop", table: "products", column: "id", values: [7, 12] });
 */
export function selectRows(ctx: Pick<Context, "scope">, given: Selection): void {
  const selection = parse(SelectionSchema, given, { what: "The selection" });
  const { revision, selections } = readSelections(ctx);
  const all = [...selections.filter(({ name }) => name !== selection.name), selection];
  // Never evict a selection that restricts, since later answers would then include more rows.
  const forgotten = all.length > MAX_SELECTIONS ? all.find(({ restrictsTo }) => restrictsTo === undefined) : undefined;
  ctx.scope.set(SCOPE_KEY, { revision: revision + 1, selections: all.filter((each) => each !== forgotten) });
}
