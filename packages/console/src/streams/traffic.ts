import { isServiceAddress, type Message, matchesPattern, RUN_FINISHED, type TagFilter, valueAt } from "@weir/core";

/**
 * The agents that consumed each message, by its `seq`. They are found from the causes that a firing lists in its own
 * messages.
 */
export function receiversOf(messages: readonly Message[]): Map<number, Set<string>> {
  const receivers = new Map<number, Set<string>>();
  const add = (seq: number, agent: string): void =>
    void receivers.set(seq, (receivers.get(seq) ?? new Set()).add(agent));
  /** The answer to an instruction goes back to whoever gave it. */
  const instructors = new Map<number, string>();
  for (const { seq, kind, tags, value, from, causes } of messages) {
    if (kind === "control" && tags[0] === "execute") {
      add(seq, String(valueAt(value, ["agent"])));
      instructors.set(seq, from);
    }
    for (const cause of causes) {
      add(cause, from);
      const instructor = instructors.get(cause);
      if (instructor !== undefined && (kind === "data" || tags[0] === "error")) add(seq, instructor);
    }
  }
  return receivers;
}

/**
 * Parses the filter box. Each word is a pattern over tags and senders: a message must match one of them, and none that
 * starts with `-`.
 */
export function filterOf(text: string): (message: Message) => boolean {
  const words = text.split(/[\s,]+/).filter(Boolean);
  const wanted = words.filter((word) => !word.startsWith("-"));
  const unwanted = words.filter((word) => word.startsWith("-")).map((word) => word.slice(1));
  const has = ({ tags, from }: Message, patterns: readonly string[]): boolean =>
    patterns.some((pattern) => matchesPattern(pattern, from) || tags.some((tag) => matchesPattern(pattern, tag)));
  return (message) => (wanted.length === 0 || has(message, wanted)) && !has(message, unwanted);
}

/** @example describeFilter({ include: [["order", "paid"]], exclude: ["draft"] }); // "order + paid, but not draft" */
export function describeFilter({ include, exclude = [] }: TagFilter): string {
  const list = (rules: NonNullable<TagFilter["include"]>): string =>
    rules.map((rule) => [rule].flat().join(" + ")).join(" or ");
  const heard = include === undefined ? "any message" : list(include) || "nothing";
  return exclude.length > 0 ? `${heard}, but not ${list(exclude)}` : heard;
}

const STAGES = new Set(["plan.proposed", "plan.ready", RUN_FINISHED, "form", "form.closed", "error"]);

/**
 * Whether a message is a lookup or a report between Weir's own services. These would crowd out the agents' messages.
 */
export function isAmongServices({ kind, tags: [tag = ""], value, from }: Message): boolean {
  if (kind === "control" && tag === "execute") return isServiceAddress(String(valueAt(value, ["agent"])));
  return from !== "user" && !STAGES.has(tag) && (isServiceAddress(from) || isServiceAddress(tag));
}
