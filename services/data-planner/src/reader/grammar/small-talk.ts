/** The words around a question that ask nothing: greetings, thanks, apologies and changes of subject. */
import { type Token, wordClass } from "@weir/search";
import { wordSet } from "../link/word-forms.ts";
import type { Parser } from "./parser.ts";
import type { Phrase } from "./phrase.ts";

/** These may open a sentence with no comma after them. */
const INTERJECTIONS =
  wordSet(`hi hello hey hiya thanks cheers ta great perfect brilliant lovely nice cool awesome excellent
  ok okay k alright right oh ooh ah hmm hm um well anyway yes yeah yep sure btw sorry oops whoops wait actually like`);
const NEW_TOPIC = wordSet("different another else separately separate unrelated switching changing meanwhile");
const SOCIAL =
  wordSet(`also good morning afternoon evening thank fine wow interesting helpful useful got gotcha understood apologies apology pardon beg excuse bother bothering trouble pain nuisance quick quickly question q one thing something
  matter note topic subject gears tack last final finally lastly next new hang hold curious curiosity interest out help favour
  favor much lot very totally completely`);

const isPause = ({ kind }: Token): boolean => kind === "punctuation";

/** Parses an interjection at the start of a sentence, or a whole stretch between two pauses that holds only small talk. */
export const SMALL_TALK: Parser<Phrase> = ({ tokens }, at) => {
  const isSocial = ({ word }: Token): boolean => [INTERJECTIONS, NEW_TOPIC, SOCIAL].some((list) => list.has(word));
  const from = tokens.findLastIndex((token, index) => index < at && isPause(token)) + 1;
  if (!tokens.slice(from, at).every(({ word }) => INTERJECTIONS.has(word) || word === "and")) return [];
  const pause = tokens.findIndex((token, index) => index >= at && (isPause(token) || token.word === "but"));
  const stretch = tokens.slice(at, pause < 0 ? undefined : pause);
  const isEmpty = ({ word }: Token): boolean =>
    /^(?:article|person|auxiliary|preposition|courtesy|conjunction|demonstrative|quantifier)$/.test(
      wordClass(word) ?? "",
    );
  const isAside = stretch.some(isSocial) && stretch.every((token) => isSocial(token) || isEmpty(token));
  // "The last one" and "and the next?" are requests.
  const isRequest =
    pause < 0 || pause === tokens.length - 1
      ? at === 0 || stretch.some(({ word }) => /^(?:one|last|next|new)$/.test(word))
      : false;
  const kind = stretch.some(({ word }) => NEW_TOPIC.has(word)) ? "newTopic" : "filler";
  if (isAside && !isRequest)
    return [{ value: { kind }, end: at + stretch.length + Number(pause >= 0), guesses: ["chatter"] }];
  return INTERJECTIONS.has(tokens[at]?.word ?? "")
    ? [{ value: { kind: "filler" }, end: at + 1, guesses: ["chatter"] }]
    : [];
};
