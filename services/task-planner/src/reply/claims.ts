import type { AgentSpec } from "@weir/core";
import { splitWords, stem, tokenize } from "@weir/search";

const ADVERBS = "(?:(?:now|just|already|also|successfully|gone ahead and|went ahead and) )*";
/**
 * Matches a claim in the first person: "I have refunded", "we cancelled", "I have changed and sent". Contractions must
 * be expanded first.
 */
const OWN_ACT = new RegExp(`\\b(?:i|we) (?:have )?${ADVERBS}(\\w+)(?: and (\\w+))?`, "g");
/** Matches a claim in the passive: "has been refunded", "is now cancelled", "was sent". */
const REPORTED_ACT = new RegExp(`\\b(?:(?:has|have) ${ADVERBS}been|(?:is|are) now|was|were) ${ADVERBS}(\\w+)`, "g");
/** Matches words after which an action is hypothetical or only asked about. */
const HYPOTHETICAL = /\b(?:if|once|when|after|before|until|unless|whether|no|nothing|none)\b|\?$/;

const IRREGULAR: ReadonlyMap<string, string> = new Map(
  Object.entries({ sent: "send", paid: "pay", made: "make", sold: "sell", bought: "buy", set: "set", reset: "reset" }),
);

/** The stem of the verb that a word is the past form of, if it is one. */
const verbOfPast = (word = ""): string | undefined =>
  word.endsWith("ed") || IRREGULAR.has(word) ? stemOf(word) : undefined;

const stemOf = (word: string): string => stem(IRREGULAR.get(word) ?? word);

const verbsOf = ({ name, description }: AgentSpec): string[] =>
  [name, description].flatMap((text) => splitWords(text).slice(0, 1).map(stemOf));

/**
 * Detects English sentences that claim an action for which there is no evidence. It matters where a model planned no
 * write at all, since `describePlannedWrites` then has nothing to state. The actions are the verbs that start
 * the writing agents' names and descriptions. "I have refunded it" needs a write by such an agent. For "it has been
 * refunded", a result that contains the word is enough.
 */
export class KnownActions {
  readonly #writers: ReadonlyMap<string, readonly string[]>;
  readonly #taken = new Set<string>();
  readonly #reported = new Set<string>();

  constructor(agents: Iterable<AgentSpec>) {
    const writers = [...agents].filter(({ effect = "read" }) => effect !== "read");
    this.#writers = new Map(writers.map((agent) => [agent.name, verbsOf(agent)]));
  }

  addWrite(agent: string): void {
    for (const verb of this.#writers.get(agent) ?? []) this.#taken.add(verb);
  }

  addResult(text: string): void {
    if (this.#writers.size > 0) for (const word of new Set(splitWords(text))) this.#reported.add(stemOf(word));
  }

  /** The words of the sentence that claim an action which was not taken. */
  unknownIn(sentence: string): string[] {
    const words = tokenize(sentence)
      .map(({ word }) => word)
      .join(" ");
    const said = (pattern: RegExp): string[] => [...words.matchAll(pattern)].flatMap((match) => match.slice(1));
    const reports = HYPOTHETICAL.test(words) ? [] : said(REPORTED_ACT);
    return [...said(OWN_ACT), ...reports.filter((word) => !this.#reported.has(stemOf(word)))].filter((word) =>
      this.#isNotTaken(verbOfPast(word)),
    );
  }

  #isNotTaken(verb: string | undefined): boolean {
    return verb !== undefined && !this.#taken.has(verb) && [...this.#writers.values()].flat().includes(verb);
  }
}
