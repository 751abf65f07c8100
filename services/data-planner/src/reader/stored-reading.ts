import type { Json, JsonObject } from "@weir/core";
import { z } from "zod";
import { layoutOf } from "./layout.ts";
import type { Previous } from "./meaning/follow-up.ts";
import { AGGREGATES, COMPARISONS, type Condition, PERIOD_UNITS, type Reading } from "./reading.ts";
import type { Schema } from "./schema.ts";

const VERSION = 1;
/** How many rows of an answer are remembered for follow-ups such as "the second one". */
const MAX_KEYS = 100;

/**
 * Serializes an answer for the caller to send back with the next question. Tables, columns and keys become their ids.
 */
export function storeReading({ source }: Schema, previous: Previous): Record<string, Json> {
  return JSON.parse(
    JSON.stringify({ version: VERSION, source: source.name, ...previous, keys: previous.keys.slice(0, MAX_KEYS) }),
  );
}

/**
 * Deserializes a stored answer. Undefined if it is from another source, or names something that the asker's catalog no
 * longer has.
 */
export function restoreReading(schema: Schema, stored: JsonObject): Previous | undefined {
  if (stored.version !== VERSION || stored.source !== schema.source.name) return undefined;
  const parser =
    parsers.get(schema) ?? z.object({ reading: readingSchema(schema), rows: count, truncated: z.boolean(), keys });
  parsers.set(schema, parser);
  return parser.safeParse(stored).data;
}

const parsers = new WeakMap<Schema, z.ZodType<Previous>>();

const value = z.union([z.string(), z.number(), z.boolean()]);
const keys = z.array(z.array(value.nullable()));
const count = z.int().nonnegative();
const op = z.enum(COMPARISONS);
const day = z.iso.date().optional();

function oneOf<T extends { readonly id: string }>(all: readonly T[]): z.ZodType<T> {
  return z
    .string()
    .transform((id) => all.find((each) => each.id === id))
    .refine((found) => found !== undefined) as z.ZodType<T>;
}

function readingSchema({ entities, source }: Schema): z.ZodType<Reading> {
  const entity = oneOf(entities);
  const field = oneOf(entities.flatMap(({ fields }) => fields));
  const conditions = z.lazy(() => z.array(condition));
  const condition: z.ZodType<Condition> = z.lazy(() =>
    z.discriminatedUnion("kind", [
      z.object({ kind: z.literal("is"), field, values: z.array(value).min(1) }),
      z.object({ kind: z.literal("compare"), field, op, value }),
      z.object({ kind: z.literal("versus"), field, op, other: field.optional() }),
      z.object({ kind: z.literal("daysAfter"), field, since: field, op, days: z.number() }),
      z.object({ kind: z.literal("during"), field, from: day, to: day }),
      z.object({ kind: z.literal("contains"), field, text: z.string(), at: z.enum(["start", "end"]).optional() }),
      z.object({ kind: z.literal("present"), field }),
      z.object({ kind: z.literal("term"), entity, name: z.enum(source.terms.map(({ term }) => term)) }),
      z.object({ kind: z.literal("among"), fields: z.array(field), reading }),
      z.object({ kind: z.enum(["all", "any"]), of: conditions }),
      z.object({ kind: z.literal("not"), of: z.tuple([condition]), orMissing: z.boolean().optional() }),
    ]),
  );
  const attribute = z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("field"), field }),
    z.object({ kind: z.literal("things"), entity, inFull: z.boolean().optional() }),
    z.object({ kind: z.literal("period"), field, unit: z.enum(PERIOD_UNITS) }),
  ]);
  const measure = z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("count"), entity }),
    z.object({ kind: z.literal("aggregate"), fn: z.enum(AGGREGATES), field }),
    z.object({ kind: z.literal("averageDays"), entity, since: field, until: field }),
    z.object({ kind: z.literal("metric"), entity, name: z.enum((source.metrics ?? []).map(({ name }) => name)) }),
    z.object({ kind: z.literal("share"), entity, of: conditions, amount: field.optional() }),
  ]);
  const term = z.union([attribute, measure]);
  const reading: z.ZodType<Reading> = z
    .object({
      subject: entity,
      show: z.array(term),
      distinct: z.boolean(),
      where: conditions,
      related: z.array(entity),
      groupBy: z.array(attribute),
      having: z.array(z.object({ measure, op, value: z.number() })),
      order: z.array(z.object({ by: term, descending: z.boolean() })),
      top: z.object({ count, within: z.array(attribute), countsZero: z.boolean().optional() }).optional(),
      skip: count,
      links: z.array(oneOf(entities.flatMap(({ links }) => links))),
    })
    .refine((parsed) => layoutOf(parsed) !== undefined, { when: ({ issues }) => issues.length === 0 });
  return reading;
}
