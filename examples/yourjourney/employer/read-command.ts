import { type Context, z } from "weir";
import { EXAMPLES } from "./employer-intents.ts";

const NUMERALS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const FROM_TOP = new Set(["top", "best", "first", "strongest"]);
const FROM_BOTTOM = new Set(["bottom", "last", "weakest", "worst"]);
/** Words before a description that pick no one out. "Them" and "her" do, so they are not here. */
const LEAD_IN = new Set(
  `please now also can could would you me a the of all is are bar chart graph plot
   anyone anybody everyone everybody applicant applicants candidate candidates people`.split(/\s+/),
);
const SHORTLIST = /\b(?:(?:to|on|onto|from|off) )?(?:the|my|our) (?:short ?)?list\b/i;

const CommandSchema = z.object({
  count: z.int().nonnegative().nullable().describe("How many are asked for, or null for all who fit"),
  fromBottom: z.boolean().describe("Whether the weakest are meant, and not the best"),
  rest: z
    .string()
    .describe('The words that follow "applicants", such as "with a doctorate" or "by city". May be empty'),
});
export type Command = z.infer<typeof CommandSchema>;
export type Verb = "add" | "remove" | "rank" | "chart";

function numberOf(word: string): number | undefined {
  if (/^\d{1,6}$/.test(word)) return Number(word);
  return NUMERALS.includes(word) ? NUMERALS.indexOf(word) : undefined;
}

export function numberIn(text: string): number | undefined {
  return text
    .toLowerCase()
    .split(/\W+/)
    .map(numberOf)
    .find((number) => number !== undefined);
}

/**
 * Splits a command into a verb, a quantity and the rest: "drop | the weakest two | from Ohio". It understands nothing of
 * the rest, which goes to the data planner whole, so that no word which might restrict it is lost.
 */
export function splitCommand(text: string, verb: Verb): Command {
  const verbs = EXAMPLES[verb].map((example) => example.toLowerCase().split(" ")[0]);
  const words = text
    .replace(SHORTLIST, " ")
    .replace(/[.!?\s]+$/, "")
    .split(/\s+/)
    .filter(Boolean);
  const command: Command = { count: null, fromBottom: false, rest: "" };
  let isExtreme = false;
  for (const [at, given] of words.entries()) {
    const word = given.toLowerCase().replace(/,$/, "");
    const number = numberOf(word);
    const isLeadIn = word === "who" ? at === 0 && verbs.includes(word) : LEAD_IN.has(word) || verbs.includes(word);
    const isDescribed = word === "those" && /^(?:who|with|without|in|from)$/i.test(words[at + 1] ?? "");
    if (number !== undefined && command.count === null) command.count = number;
    else if (FROM_TOP.has(word) || FROM_BOTTOM.has(word)) {
      isExtreme = true;
      command.fromBottom = FROM_BOTTOM.has(word);
    } else if (!isLeadIn && !isDescribed) {
      command.rest = words.slice(at).join(" ");
      break;
    }
  }
  // "Add the best" means one, while a ranking of the best shows several.
  return isExtreme && verb !== "rank" ? { ...command, count: command.count ?? 1 } : command;
}

/** A small model can lose a condition, so it reads only a command that does not open with a known word. */
export async function readCommand(text: string, verb: Verb, ctx: Context): Promise<Command & { byModel?: true }> {
  const command = splitCommand(text, verb);
  const isUnsplit = command.rest !== "" && text.trimStart().startsWith(command.rest.split(" ")[0] as string);
  if (!isUnsplit || ctx.model.names.length === 0) return command;
  const task = `An employer asks to ${verb} applicants. Fill in the JSON from their words, and keep every condition.`;
  const messages = [
    { role: "system", content: task },
    { role: "user", content: text },
  ] as const;
  return { ...(await ctx.model.chat({ messages, schema: CommandSchema, temperature: 0 })).value, byModel: true };
}

/** "Remove them" and a bare "add" must not be taken for everyone. */
export function saysWho({ count, rest }: Command, text: string): boolean {
  if (rest === "") return count !== null || /\b(?:all|everyone|everybody)\b/i.test(text);
  return !/^(?:them|they|he|she|him|her|it|us|this|that|these|those)\b/i.test(rest);
}
