import { z } from "zod";
import { WeirError } from "./errors.ts";
import { keysAt } from "./keys-at.ts";
import { didYouMean } from "./nearest-name.ts";

const MAX_ISSUES_SHOWN = 5;

/** Compiling a schema makes it several times quicker, and costs about as much as this many uses. */
const USES_BEFORE_COMPILING = 200;

/** Left alone, zod generates code for each object schema at its first use, which few of them ever repay. */
const INTERPRETED = { jitless: true };

const uses = new WeakMap<z.ZodType, { count: number; quickest: z.ZodType }>();

/** `schema.safeParse`, with a schema that is used often compiled. */
export function safeParse<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
): z.ZodSafeParseResult<z.output<Schema>> {
  let use = uses.get(schema);
  if (!use) {
    use = { count: 0, quickest: schema };
    uses.set(schema, use);
  }
  if (++use.count === USES_BEFORE_COMPILING && isOfThisCopy(schema)) use.quickest = z.compile(schema);
  return (use.quickest as Schema).safeParse(value, use.count < USES_BEFORE_COMPILING ? INTERPRETED : undefined);
}

/** A user's schema may come from another version of zod, which this one cannot compile. */
const isOfThisCopy = (schema: z.ZodType): boolean => Object.values<unknown>(z).includes(schema.constructor);

export interface ParseOptions {
  /** What is being read, as the subject of the message: "The budget". */
  readonly what: string;
  readonly code?: string;
}

/** Parses outside input, or throws an error that gives the path of each wrong field. */
export function parse<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  options: ParseOptions,
): z.output<Schema> {
  const result = safeParse(schema, value);
  if (result.success) return result.data;
  const issues = result.error.issues.map((issue) => {
    const path = issue.path.map(String);
    const hint = issue.code === "unrecognized_keys" ? didYouMean(issue.keys[0] ?? "", keysAt(schema, path)) : "";
    return { path: path.join("."), message: hint ? `${issue.message}.${hint}` : issue.message };
  });
  const shown = issues.slice(0, MAX_ISSUES_SHOWN);
  const lines = shown.map(({ path, message }) => (path ? `${path}: ${message}` : message));
  if (issues.length > shown.length) lines.push(`and ${issues.length - shown.length} more`);
  throw new WeirError(options.code ?? "invalid_input", `${options.what} is not valid. ${lines.join("; ")}`, {
    details: { issues: shown },
  });
}
