import { type Context, z } from "weir";

/** A command opens with one of these. Any other message is a question, which changes nothing. */
const VERBS = {
  add: "add shortlist put include keep",
  remove: "remove drop take exclude",
  rank: "rank order sort",
  cluster: "cluster group segment",
  chart: "chart plot graph draw visualize visualise",
  summarize: "summarize summarise summary overview recap",
} as const;
const NUMERALS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const FROM_TOP = new Set(["top", "best", "first", "strongest"]);
const FROM_BOTTOM = new Set(["bottom", "last", "weakest", "worst"]);
/** Words before a description that pick no one out. "Them" and "her" do, so they are not here. */
const LEAD_IN = new Set(
  `please now also and then ok can could would you me a an the my our of all is are show give list what bar chart pool
   anyone anybody everyone everybody applicant applicants candidate candidates people`.split(/\s+/),
);
const SHORTLIST = /\b(?:(?:to|on|onto|from|off|of|in) )?(?:the|my|our) (?:short ?)?list\b/i;
const GROUPS = /\b(?:into|in) (\w+) (?:groups|clusters|segments)\b/i;
const SMALL_TALK = /^\W*(?:hello|hi|hey|thanks|thank you|help|what can you do)\W*$/i;

const CommandSchema = z.object({
  verb: z
    .enum([...(Object.keys(VERBS) as (keyof typeof VERBS)[]), "help", "ask"])
    .describe('"ask" for a question about the data'),
  count: z.int().nonnegative().nullable().describe("How many applicants are asked for, or null for all who fit"),
  fromBottom: z.boolean().describe("Whether the weakest are meant, and not the best"),
  onShortlist: z.boolean().describe("Whether it speaks of the shortlist"),
  groups: z.int().nullable().describe("For cluster: how many groups"),
  rest: z
    .string()
    .describe('The words that follow "applicants", such as "with a doctorate" or "by city". May be empty'),
});
export type Command = z.infer<typeof CommandSchema>;

function numberOf(word = ""): number | undefined {
  if (/^\d{1,6}$/.test(word)) return Number(word);
  return NUMERALS.includes(word) ? NUMERALS.indexOf(word) : undefined;
}

export const withoutShortlist = (text: string): string => text.replace(SHORTLIST, " ").replace(/\s+/g, " ");

const verbOf = (word: string): Command["verb"] | undefined =>
  (Object.keys(VERBS) as (keyof typeof VERBS)[]).find((verb) => VERBS[verb].split(" ").includes(word));

/**
 * Splits a command into a verb, a quantity and the rest: "drop | the weakest two | from Ohio". It understands nothing of
 * the rest, which goes to the data planner whole, so that no word which might restrict it is lost.
 */
export function splitCommand(text: string): Command {
  const groups = numberOf(GROUPS.exec(text)?.[1]) ?? null;
  const said = withoutShortlist(groups === null ? text : text.replace(GROUPS, " "));
  const words = said
    .replace(/[.!?\s]+$/, "")
    .split(/\s+/)
    .filter(Boolean);
  const onShortlist = SHORTLIST.test(text);
  const command: Command = { verb: "ask", count: null, fromBottom: false, onShortlist, groups, rest: "" };
  if (SMALL_TALK.test(text)) return { ...command, verb: "help" };
  let isExtreme = false;
  for (const [at, given] of words.entries()) {
    const word = given.toLowerCase().replace(/,$/, "");
    const [verb, number] = [command.verb === "ask" ? verbOf(word) : undefined, numberOf(word)];
    const isDescribed = word === "those" && /^(?:who|with|without|in|from)$/i.test(words[at + 1] ?? "");
    const asksWho = word === "who" && at === 0 && /^(?:is|are)$/.test(words[1] ?? "");
    if (verb) command.verb = verb;
    else if (number !== undefined && command.count === null) command.count = number;
    else if (FROM_TOP.has(word) || FROM_BOTTOM.has(word)) {
      isExtreme = true;
      command.fromBottom = FROM_BOTTOM.has(word);
    } else if (!LEAD_IN.has(word) && !isDescribed && !asksWho) {
      command.rest = words.slice(at).join(" ");
      break;
    }
  }
  // "Who are the best?" and "show the shortlist" ask for a ranking, which shows several. "Add the best" means one.
  if (command.verb === "ask" && (isExtreme || (onShortlist && command.rest === "")))
    return { ...command, verb: "rank" };
  return isExtreme && command.verb !== "rank" ? { ...command, count: command.count ?? 1 } : command;
}

/** A small model can lose a condition, so it reads only a message that does not open with a known verb. */
export async function readCommand(text: string, ctx: Context): Promise<Command & { byModel?: true }> {
  const command = splitCommand(text);
  if (command.verb !== "ask" || ctx.model.names.length === 0) return command;
  const task = "An employer speaks of a job's applicants. Fill in the JSON from their words, and keep every condition.";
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
