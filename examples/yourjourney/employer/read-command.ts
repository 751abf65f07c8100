import { type Context, z } from "weir";
import { EXAMPLES } from "./employer-intents.ts";

const NUMERALS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const FROM_BOTTOM = new Set(["bottom", "last", "weakest", "worst"]);
/** Words before a description that pick no one out. "Them" and "her" do, so they are not here. */
const LEAD_IN = new Set(
  `please now also can could would you me a the of all top best first strongest bar chart graph plot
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
  for (const [at, given] of words.entries()) {
    const word = given.toLowerCase().replace(/,$/, "");
    const number = numberOf(word);
    const isRelative = word === "who" && at > 0;
    if (number !== undefined && command.count === null) command.count = number;
    else if (FROM_BOTTOM.has(word)) command.fromBottom = true;
    else if (word === "those" && at < words.length - 1) continue;
    else if (isRelative || !(LEAD_IN.has(word) || verbs.includes(word)))
      return { ...command, rest: words.slice(at).join(" ") };
  }
  return command;
}

/** With a chat model, a command may be worded in any way. */
export async function readCommand(text: string, verb: Verb, ctx: Context): Promise<Command> {
  if (ctx.model.names.length === 0) return splitCommand(text, verb);
  const task = `An employer asks to ${verb} applicants. Fill in the JSON from their words, and keep every condition.`;
  const messages = [
    { role: "system", content: task },
    { role: "user", content: text },
  ] as const;
  return (await ctx.model.chat({ messages, schema: CommandSchema, temperature: 0 })).value;
}
