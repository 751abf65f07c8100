import { z } from "zod";

const MAX_TAGS = 64;
const TagSchema = z.string().min(1).max(256);
export const TagsSchema = z.array(TagSchema).max(MAX_TAGS);

/** A pattern matches one whole tag, and `*` in it stands for any text. A list of patterns must all match. */
const TagRuleSchema = z.union([TagSchema, z.array(TagSchema).min(1).max(MAX_TAGS)]);
export type TagRule = z.infer<typeof TagRuleSchema>;

export const TagFilterSchema = z.object({
  /** A message passes if any of these matches. Absent: every message. */
  include: z.array(TagRuleSchema).max(MAX_TAGS).optional(),
  /** A message that matches any of these never passes, whatever `include` says. */
  exclude: z.array(TagRuleSchema).max(MAX_TAGS).optional(),
});
export type TagFilter = z.infer<typeof TagFilterSchema>;

/** @example matchesTags({ include: [["order.*", "paid"]], exclude: ["draft"] }, ["order.new", "paid"]); // true */
export function matchesTags({ include, exclude }: TagFilter, tags: readonly string[]): boolean {
  if (exclude?.some((rule) => matchesRule(rule, tags))) return false;
  return include === undefined || include.some((rule) => matchesRule(rule, tags));
}

function matchesRule(rule: TagRule, tags: readonly string[]): boolean {
  if (typeof rule === "string") return tags.some((tag) => matchesPattern(rule, tag));
  return rule.every((pattern) => matchesRule(pattern, tags));
}

/** Matches without regular expressions, so no pattern can take more than a pass over the text per `*`. */
export function matchesPattern(pattern: string, text: string): boolean {
  if (!pattern.includes("*")) return pattern === text;
  const [first = "", ...middle] = pattern.split("*");
  const last = middle.pop() ?? "";
  if (!text.startsWith(first)) return false;
  let from = first.length;
  for (const part of middle) {
    const at = text.indexOf(part, from);
    if (at < 0) return false;
    from = at + part.length;
  }
  return text.length - last.length >= from && text.endsWith(last);
}
