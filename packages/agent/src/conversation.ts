import { clip, WeirError } from "@weir/core";
import type { ChatMessage } from "@weir/models";
import { z } from "zod";
import type { Context } from "./context.ts";

const STATE_KEY = "conversation";

const ExchangeSchema = z.object({ user: z.string(), assistant: z.string() });
/** What the user said in one turn, and the reply. */
export type Exchange = z.infer<typeof ExchangeSchema>;

const StateSchema = z
  .object({ summary: z.string(), turns: z.array(ExchangeSchema) })
  // The default is a function, so that new conversations do not share one array.
  .default(() => ({ summary: "", turns: [] }));

export interface ConversationLimits {
  /** At least this many of the latest turns are kept word for word, and fewer than twice as many. 4 by default. */
  readonly recentTurns?: number;
  /** The most characters kept of each message in a turn. 2,000 by default. */
  readonly turnChars?: number;
  /** The most characters in the summary of older turns. 2,000 by default. */
  readonly summaryChars?: number;
}

export interface Conversation {
  /** The summary of the older turns, and then the recent ones. */
  messages(ctx: Context): ChatMessage[];
  /** Adds turns, which take effect when the firing commits. Every few turns, the oldest are merged into the summary. */
  add(ctx: Context, ...turns: Exchange[]): Promise<void>;
}

/**
 * What a `serial` agent keeps of its session's conversation, in `ctx.state`. Its size has a bound, so each turn adds a
 * bounded amount to the prompt and to the log. Like any state, it keeps the labels of all that went into it.
 */
export function conversation(limits: ConversationLimits = {}): Conversation {
  const { recentTurns = 4, turnChars = 2_000, summaryChars = 2_000 } = limits;
  for (const [name, limit] of Object.entries({ recentTurns, turnChars, summaryChars })) {
    if (!Number.isInteger(limit) || limit < 1)
      throw new WeirError("invalid_agent", `"conversation" needs a ${name} that is a whole number above 0.`);
  }
  return {
    messages(ctx) {
      const { summary, turns } = StateSchema.parse(ctx.state.get(STATE_KEY));
      // The summary derives from users' words, so it must not get the system role.
      const earlier = summary === "" ? [] : [{ user: `Earlier in this conversation: ${summary}`, assistant: "Noted." }];
      // Some providers refuse a message with no text.
      return [...earlier, ...turns].flatMap(({ user, assistant }): ChatMessage[] => [
        { role: "user", content: user || "…" },
        { role: "assistant", content: assistant || "…" },
      ]);
    },
    async add(ctx, ...turns) {
      const state = StateSchema.parse(ctx.state.get(STATE_KEY));
      for (const { user, assistant } of turns)
        state.turns.push({ user: clip(user, turnChars), assistant: clip(assistant, turnChars) });
      if (state.turns.length >= 2 * recentTurns) {
        const old = state.turns.splice(0, state.turns.length - recentTurns);
        state.summary = clip(await consolidate(ctx, state.summary, old, summaryChars), summaryChars);
      }
      ctx.state.set(STATE_KEY, state);
    },
  };
}

/**
 * Merges old turns into the summary. If no model can write it, the user's own words are used: the reply has already
 * been given, so this must not fail.
 */
async function consolidate(
  ctx: Context,
  summary: string,
  turns: readonly Exchange[],
  maxChars: number,
): Promise<string> {
  const verbatim = [summary, ...turns.map(({ user }) => user)]
    .join("\n")
    .trim()
    .slice(-maxChars)
    .replace(/^\p{Cs}/u, "");
  if (ctx.model.names.length === 0) return verbatim;
  const task = `Rewrite the summary of a conversation so that it covers these turns too. Keep names, numbers, decisions and open questions. Use at most ${maxChars} characters.`;
  const messages: ChatMessage[] = [
    { role: "system", content: task },
    { role: "user", content: JSON.stringify({ summary, turns }) },
  ];
  try {
    const { text } = await ctx.model.chat({
      messages,
      temperature: 0,
      reasoning: "none",
      maxTokens: Math.ceil(maxChars / 2),
    });
    return text.trim() || verbatim;
  } catch (error) {
    if (!(error instanceof WeirError) || ctx.signal.aborted) throw error;
    return verbatim;
  }
}
