import { didYouMean, type JsonObject, parse, WeirError } from "@weir/core";
import { ColumnTypeSchema, QueryCriteriaSchema } from "@weir/messages";
import { z } from "zod";

const Text = z.string().trim().min(1);
const Count = z.int().min(1).max(1000);
/** A type, or what the column is, or both. */
const Fields = z
  .record(
    Text,
    z.union([
      ColumnTypeSchema.transform((type) => ({ type })),
      z.strictObject({ type: ColumnTypeSchema.default("text"), description: Text }),
    ]),
  )
  .refine((fields) => Object.keys(fields).length > 0, "name at least one field");
/** The columns that a step reads. All by default. */
const on = z.array(Text).min(1).optional();

/** Each step by the key that marks it. */
const STEPS = {
  sql: z.strictObject({ sql: Text }),
  criteria: z.strictObject({ criteria: QueryCriteriaSchema }),
  discover: z.strictObject({ discover: Text, count: Count.default(10) }),
  resolve: z.strictObject({ resolve: Text, table: Text, column: Text }),
  ask: z.strictObject({ ask: Text, fields: Fields, count: z.int().min(1).max(200).default(50) }),
  expand: z.strictObject({
    expand: Text,
    hops: z.int().min(1).max(10).default(1),
    direction: z.enum(["out", "in", "both"]).default("both"),
    relation: Text.optional(),
  }),
  retrieve: z.strictObject({ retrieve: Text, on, count: Count.default(5) }),
  filter: z.strictObject({ filter: Text, on }),
  classify: z.strictObject({ classify: z.array(Text).min(2), on, into: Text.default("label") }),
  extract: z.strictObject({ extract: Fields, on }),
  join: z.strictObject({ join: Text, with: Text, on }),
  top: z.strictObject({ top: Count, by: Text, on }),
  cluster: z.strictObject({
    cluster: Text,
    on,
    count: z.int().min(2).max(50).default(5),
    into: Text.default("cluster"),
  }),
  compare: z.strictObject({ compare: Text, by: Text, on }),
  summarize: z.strictObject({ summarize: Text, on }),
};

/** `as` names a step's rows, for a later `sql` or `join`. */
export type Step = { readonly as?: string } & z.output<(typeof STEPS)[keyof typeof STEPS]>;

export function parseStep({ as, ...given }: JsonObject, index: number): Step {
  const what = `Step ${index + 1}`;
  const schema = Object.entries(STEPS).find(([kind]) => Object.hasOwn(given, kind))?.[1];
  if (!schema) {
    const kinds = Object.keys(STEPS);
    throw new WeirError(
      "invalid_input",
      `${what} has none of the keys ${kinds.join(", ")}.${didYouMean(Object.keys(given)[0] ?? "", kinds)}`,
    );
  }
  return {
    ...parse(schema, given, { what }),
    as: parse(Text.optional(), as, { what: `The name of step ${index + 1}` }),
  };
}
