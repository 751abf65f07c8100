import type { z } from "zod";
import { WeirError } from "./errors.ts";

const MAX_ISSUES_SHOWN = 5;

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
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const issues = result.error.issues.map(({ path, message }) => ({ path: path.map(String).join("."), message }));
  const shown = issues.slice(0, MAX_ISSUES_SHOWN);
  const lines = shown.map(({ path, message }) => (path ? `${path}: ${message}` : message));
  if (issues.length > shown.length) lines.push(`and ${issues.length - shown.length} more`);
  throw new WeirError(options.code ?? "invalid_input", `${options.what} is not valid. ${lines.join("; ")}`, {
    details: { issues: shown },
  });
}
