import type { Citation } from "@weir/core";
import { splitWords, stem, type Token, terms, tokenize, wordClass } from "@weir/search";
import { isFiller } from "../text/mentions.ts";

type Passage = Omit<Citation, "ref">;

/** A passage up to this length is quoted whole, since its other sentences often hold the exceptions. */
const MAX_QUOTED_LENGTH = 600;
/** Two stems that share this many letters count as forms of one word, as those of "deliver" and "delivery" do. */
const MIN_SHARED_LETTERS = 5;
/** Words that ask what a document says, and need not be in it. */
const ASKING = new Set(terms("policy rule say allowed possible take happen offer explain company usually one anyone"));

const DURATION = /\b(?:minute|hour|day|night|week|month|year)s?\b/i;
const AMOUNT = /\d|\bfree\b/i;
/** What a sentence must hold to answer a question that opens in this way. */
const ANSWER_FORMS: readonly (readonly [opening: RegExp, answer: RegExp])[] = [
  [/\bhow (?:long|soon|fast|quickly)\b/, DURATION],
  [/\bhow often\b/, /\b(?:every|each|once|twice|per|daily|weekly|monthly|yearly|annually)\b/i],
  [/\bhow much\b|\b(?:cost|price|fee)s?\b/, AMOUNT],
];

const sentences = new Intl.Segmenter("en", { granularity: "sentence" });

const isFormOf = (a: string, b: string): boolean =>
  a === b || (Math.min(a.length, b.length) >= MIN_SHARED_LETTERS && (a.startsWith(b) || b.startsWith(a)));

/** The stems that an answer must have, and the form that it must take. */
function readQuestion(question: string): { topics: string[]; forms: RegExp[] } {
  const tokens = tokenize(question).filter(({ kind }) => kind !== "punctuation" && kind !== "possessive");
  const said = tokens.map(({ word }) => word).join(" ");
  const matched = ANSWER_FORMS.filter(([opening]) => opening.test(said));
  const framing = matched.flatMap(([opening]) => splitWords(opening.exec(said)?.[0] ?? ""));
  const isTopic = ({ word }: Token, at: number): boolean => {
    // In "how long do I wait for a refund", the verb need not be in the passage, since the form of the answer covers
    // it.
    const isVerb =
      matched.length > 0 && /^(?:i|we)$/.test(tokens[at - 1]?.word ?? "") && /^(?:wait|pay|claim|spend)$/.test(word);
    // "Work" is filler in "how does it work", but a topic in "can I work from home".
    const isIdiom = word === "work" && at === tokens.length - 1 && said.startsWith("how do");
    return (
      !isIdiom && !wordClass(word) && !isFiller(word) && !ASKING.has(stem(word)) && !framing.includes(word) && !isVerb
    );
  };
  const topics = tokens.filter(isTopic).flatMap(({ word }) => splitWords(word).map(stem));
  // "How many days" needs a number of days. A count of things that happened is for the data.
  const counted = /\bhow many ((?:(?!(?:do|does|did|is|are|can)\b)\p{L}+ ?){1,2})/u.exec(said)?.[1];
  const nouns = terms(counted ?? "")
    .map((noun) => noun.replace(/i$/, ""))
    .join("|");
  const count =
    counted && new RegExp(`(?:\\d|one|two|three|four|five|six|ten)\\W+(?:\\p{L}+\\W+){0,2}(?:${nouns})`, "iu");
  const past = /\b(?:did|was|were)\b/.test(said) && /\b(?:did|was|were|had|\d{4})\b/i;
  return {
    topics: [...new Set(topics)],
    forms: [...matched.map(([, answer]) => answer), count, past].filter((form) => form instanceof RegExp),
  };
}

/**
 * The passage that answers a question, and the words to quote from it. Every content word of the question must be in
 * one of its sentences or in its headings, so a passage that is merely on the same subject does not match.
 */
export function findPassage(
  question: string,
  passages: readonly Passage[],
): { passage: Passage; quote: string } | undefined {
  const { topics, forms } = readQuestion(question);
  const countIn = (stems: readonly string[]): number =>
    topics.filter((topic) => stems.some((term) => isFormOf(term, topic))).length;
  const stemsOf = (text: string): string[] => splitWords(text).map(stem);
  const answers = passages.flatMap((passage) => {
    const [above, own] = [
      stemsOf(`${passage.file} ${passage.heading ?? ""}`),
      stemsOf(passage.heading?.split(/ [>›/] /).at(-1) ?? ""),
    ];
    const all = [...sentences.segment(passage.text.replace(/(?<!\n)\n(?![\n*-])/g, " "))].map(({ segment }) =>
      segment.trim(),
    );
    // A sentence such as "Otherwise it costs 5 EUR" goes on from the one before it.
    const leadOf = (at: number): string =>
      /^(?:otherwise|it|they|this|these)\b/i.test(all[at] ?? "") ? `${all[at - 1] ?? ""} ` : "";
    const bearing = all
      .map((text, at) => leadOf(at) + text)
      .filter(
        (text) => countIn([...above, ...stemsOf(text)]) === topics.length && forms.every((form) => form.test(text)),
      );
    const [headed, direct] = [countIn(own), Math.max(0, ...bearing.map((text) => countIn(stemsOf(text))))];
    // A single topic word is weak evidence, so it must be in a heading, or in a sentence that has the form of the
    // answer.
    const isAbout = headed > 0 || (forms.length > 0 && bearing.some((text) => countIn(stemsOf(text).slice(0, 2)) > 0));
    if (bearing.length === 0 || (topics.length < 2 ? !isAbout : headed + direct === 0)) return [];
    const quote = passage.text.length <= MAX_QUOTED_LENGTH ? all.join(" ") : bearing.slice(0, 3).join(" ");
    return [{ passage, quote, score: headed + direct }];
  });
  return answers.sort((a, b) => b.score - a.score)[0];
}
