import { type Agent, type Context, defineAgent } from "@weir/agent";
import { splitWords } from "@weir/search";
import { z } from "zod";
import { definitionError } from "../definition-checks.ts";
import type { AgentOptions, Ports } from "../member.ts";
import { examplesOf, promptOf } from "./prompted.ts";
import { similarity, weigherOver } from "./word-weights.ts";

/** The intent of a text that fits none. */
export const UNKNOWN_INTENT = "unknown";

const MAX_EXAMPLES_SHOWN = 16;
/** The similarity given to "none of them", so that a weak best match gets a low confidence. */
const NO_MATCH_SIMILARITY = 0.1;

const OPENING_REPEATS = 3;

const LabelledSchema = z.object({ input: z.object({ text: z.string() }), output: z.object({ intent: z.string() }) });
type Labelled = z.infer<typeof LabelledSchema>;
type Intents = Readonly<Record<string, string>>;

export interface IntentClassifierOptions extends Partial<AgentOptions> {
  /** What each intent means, by its name. */
  readonly intents: Intents;
  /** Texts by their intent. They become the property `examples`. */
  readonly examples?: Readonly<Record<string, readonly string[]>>;
  readonly instructions?: string;
  /** Goes by shared words even where there is a chat model, as the free first stage of a router. */
  readonly byWords?: boolean;
  /** Gives one output, `classified`, that has the text too, so that a listener need pair nothing. */
  readonly withText?: boolean;
}

/** The output of a classifier `withText`. */
export const ClassifiedSchema = z.object({ text: z.string(), intent: z.string(), confidence: z.number() });
export type Classified = z.infer<typeof ClassifiedSchema>;

/** Gives the `intent` of a `text`, and a `confidence`. With no chat model, it goes by the words that they share. */
export function intentClassifier(definition: IntentClassifierOptions): Agent {
  const {
    name = "intent-classifier",
    intents,
    examples = {},
    instructions,
    byWords,
    withText,
    ...options
  } = definition;
  const names = Object.keys(intents);
  if (names.length === 0) throw definitionError(name, "needs at least one intent.");
  const unlisted = Object.keys(examples).find((intent) => !names.includes(intent));
  if (unlisted !== undefined)
    throw definitionError(name, `has examples of "${unlisted}", which is not among its intents.`);
  const outputs = { intent: z.enum([...names, UNKNOWN_INTENT]), confidence: z.number().min(0).max(1) };
  const listing =
    `The intents:\n${names.map((intent) => `- ${intent}: ${intents[intent]}`).join("\n")}\n` +
    `Answer in JSON, with the intent ("${UNKNOWN_INTENT}" if none fits) and your confidence from 0 to 1.`;

  async function classify(text: string, ctx: Context): Promise<Omit<Classified, "text">> {
    const known = labelledExamples(ctx);
    if (byWords || ctx.model.names.length === 0) return classifyByWords(text, intents, known);
    const shown = nearest(text, known).map(({ input, output }) => ({ input, output: { ...output, confidence: 1 } }));
    const messages = promptOf(ctx, listing, { text }, shown);
    return (await ctx.model.chat({ messages, schema: z.object(outputs), temperature: 0 })).value;
  }

  return defineAgent<{ text: z.ZodString }, Ports>({
    description: `Tells the intent of a text: ${names.slice(0, 100).join(", ")}`,
    ...options,
    name,
    properties: {
      instructions: instructions ?? "Tell what the writer of the text wants.",
      examples: Object.entries(examples).flatMap(([intent, texts]) =>
        texts.map((text) => ({ input: { text }, output: { intent } })),
      ),
      ...options.properties,
    },
    inputs: { text: z.string() },
    outputs: withText ? { classified: ClassifiedSchema } : outputs,
    async process({ text }, ctx) {
      const verdict = await classify(text, ctx);
      return withText ? { classified: { text, ...verdict } } : verdict;
    },
  });
}

function labelledExamples(ctx: Context): Labelled[] {
  return examplesOf(ctx).flatMap((example) => LabelledSchema.safeParse(example).data ?? []);
}

/** Picks the examples to show. Few are all shown, in order. Of many, the most similar are shown, the closest last. */
function nearest(text: string, examples: readonly Labelled[]): readonly Labelled[] {
  if (examples.length <= MAX_EXAMPLES_SHOWN) return examples;
  const weigh = weigherOver(examples.map(({ input }) => input.text));
  const asked = weigh(text);
  return examples
    .map((example) => ({ example, score: similarity(asked, weigh(example.input.text)) }))
    .sort((a, b) => a.score - b.score)
    .slice(-MAX_EXAMPLES_SHOWN)
    .map(({ example }) => example);
}

/** Adds the first word as a feature of its own, since it tells a command (a verb) from a question. */
function withOpening(text: string): string {
  const [first] = splitWords(text);
  return first === undefined ? text : text + ` opening${first}`.repeat(OPENING_REPEATS);
}

function classifyByWords(
  text: string,
  intents: Intents,
  examples: readonly Labelled[],
): { intent: string; confidence: number } {
  const said = new Map(Object.entries(intents).map(([intent, meaning]) => [intent, [intent, meaning]]));
  for (const { input, output } of examples) said.get(output.intent)?.push(withOpening(input.text));
  const documents = [...said].map(([intent, texts]) => ({ intent, text: texts.join("\n") }));
  const weigh = weigherOver(documents.map((document) => document.text));
  const asked = weigh(withOpening(text));
  const scores = documents.map((one) => ({ intent: one.intent, score: similarity(asked, weigh(one.text)) ** 2 }));
  const best = scores.reduce((a, b) => (b.score > a.score ? b : a), { intent: UNKNOWN_INTENT, score: 0 });
  const total = scores.reduce((sum, { score }) => sum + score, NO_MATCH_SIMILARITY ** 2);
  return { intent: best.intent, confidence: best.score / total };
}
