const WORDS_BY_CLASS = {
  article: "a an the",
  quantifier: "all any both each every some such many much more most",
  demonstrative: "this that these those there",
  /** Whoever speaks or is spoken to. */
  person: "i me my we us our you your",
  /** Stands for something that was named before. */
  pronoun: "it its he him his she her they them their",
  question: "what which who whom whose when where why how",
  auxiliary: "am is are was were be been being do does did has have had",
  modal: "can could will would should",
  preposition: "about as at by for from in into of on to with than",
  conjunction: "and or but then also so",
  negation: "no not never without except excluding",
  condition: "if unless until whether",
  courtesy: "please kindly just",
  /** Asks for something, and does not say for what. */
  request: "show list find get give tell see display fetch want need like know look",
  /** Restricts by size, order or time. */
  relation: "over under above below between before after since within only per",
} as const;

export type WordClass = keyof typeof WORDS_BY_CLASS;

const CLASSES: ReadonlyMap<string, WordClass> = new Map(
  Object.entries(WORDS_BY_CLASS).flatMap(([name, words]) => words.split(" ").map((word) => [word, name as WordClass])),
);

/** What is left of a contraction where words are split at every apostrophe. */
const CLITICS: ReadonlySet<string> = new Set(["d", "ll", "m", "re", "s", "t", "ve"]);

/** The class of a lower-case English function word. Any other word has none. */
export function wordClass(word: string): WordClass | undefined {
  return CLASSES.get(word);
}

/** Whether a lower-case word says nothing about a topic. "List" and "before" do, in the name of an operation. */
export function isStopWord(word: string): boolean {
  const found = CLASSES.get(word);
  return found === undefined ? CLITICS.has(word) : found !== "request" && found !== "relation";
}
