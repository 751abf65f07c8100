import { type Token, tokenize, wordClass } from "@weir/search";
import { findMentions, isNeutral, type Mention, overlaps } from "./mentions.ts";

/** Words that mark a message as a change to the last one. */
const MARKER = /^(?:no|actually|meant|mean|instead|rather|same|again|make|try|use|wait|oops|what|how|too)$/;

/** The class of values that a mention can replace. Amounts of money and other numbers are separate classes. */
function familyOf(mention: Mention, all: readonly Mention[]): string {
  const touches = (other: Mention): boolean => other.start - mention.end <= 1 && mention.start - other.end <= 1;
  const partner = { number: "currency", currency: "number" }[mention.kind as string];
  return all.some((other) => other.kind === partner && touches(other)) ? `${mention.kind} of money` : mention.kind;
}

/** The earlier value that a new one replaces: the only one of its kind, or the one after the same word. */
function counterpart(mention: Mention, given: readonly Mention[], old: readonly Mention[]): Mention | undefined {
  const family = familyOf(mention, given);
  const sameKind = old.filter(({ kind }) => kind === mention.kind);
  const sameFamily = sameKind.filter((other) => familyOf(other, old) === family);
  // "Make it 45" changes an amount, never an id.
  const amounts = sameKind.filter(
    (other) => familyOf(other, old) === "number of money" || other.before[0] === "amount",
  );
  if (mention.before[0] === "it" && amounts.length === 1) return amounts[0];
  const introduced = sameKind.filter(({ before }) => before[0] === mention.before[0]);
  // Lower-case words could be anything, so they count only after the same word as an earlier value, or after "and" or
  // "about".
  if (mention.kind === "phrase" && introduced.length === 0 && !/^(?:and|about|meant)$/.test(mention.before[0] ?? ""))
    return undefined;
  // The target currency of "in francs" must not replace the currency in "20 dollars".
  const keepsFamily =
    family.endsWith("money") || (family === "currency" && /^(?:in|into|to)$/.test(mention.before[0] ?? ""));
  return [introduced, sameFamily, keepsFamily ? [] : sameKind].find((found) => found.length === 1)?.[0];
}

/** Whether a word of a follow-up is only filler around its values. */
function isFraming(token: Token): boolean {
  const kind = wordClass(token.word);
  return MARKER.test(token.word) || (isNeutral(token) && kind !== "auxiliary" && kind !== "request");
}

/**
 * Whether a message looks like an edit of the last request: it starts or ends like one, and lacks the auxiliary verb of
 * a whole sentence.
 */
export function mayEdit(said: string): boolean {
  const tokens = tokenize(said);
  if (tokens.some(({ text, word }) => text === word && wordClass(word) === "auxiliary")) return false;
  return tokens[0] !== undefined && (isFraming(tokens[0]) || tokens.at(-1)?.word === "instead");
}

/**
 * The last request, with the values that a follow-up gives. Undefined if the message is a new request: it says more
 * than values, or does not start like an edit.
 *
 * @example editRequest("Convert 5 EUR to USD", "sorry, I meant GBP"); // "Convert 5 EUR to GBP"
 */
export function editRequest(previous: string, said: string): string | undefined {
  if (!mayEdit(said)) return undefined;
  const tokens = tokenize(said);
  const known = new Set(tokenize(previous).map(({ word }) => word));
  const given = findMentions(said, (word) => MARKER.test(word) || known.has(word));
  // The noun before a number may be said again: "and order 7?"
  const isNoun = ({ word, end }: Token): boolean =>
    word !== tokenize(previous)[0]?.word &&
    known.has(word) &&
    !wordClass(word) &&
    given.some(({ start }) => start === end + 1);
  const isValue = (token: Token): boolean => given.some((mention) => overlaps(mention, token));
  if (given.length === 0 || !tokens.every((token) => isValue(token) || isFraming(token) || isNoun(token)))
    return undefined;

  const old = findMentions(previous, () => false).filter(
    ({ kind, before }) => kind !== "phrase" || wordClass(before[0] ?? "") === "preposition",
  );
  const targets = given.map((mention) => counterpart(mention, given, old));
  if (targets.every((target) => target === undefined)) return withAddition(previous, said, given);
  if (targets.includes(undefined) || new Set(targets).size < targets.length) return undefined;
  return old.reduceRight((text, target) => {
    const mention = given[targets.indexOf(target)];
    return mention
      ? text.slice(0, target.start) + said.slice(mention.start, mention.end) + text.slice(target.end)
      : text;
  }, previous);
}

/** A value of a new kind is added with the preposition that introduces it: "in German". */
function withAddition(previous: string, said: string, given: readonly Mention[]): string | undefined {
  const [first, last] = [given[0] as Mention, given.at(-1) as Mention];
  const word = first.before[0] ?? "";
  const preposition = wordClass(word) === "preposition" && word !== "about" ? `${word} ` : "";
  if (first.kind === "phrase" || first.kind === "name" ? !preposition : first.kind === "number" && given.length === 1)
    return undefined;
  return `${previous.replace(/[\s.?!]+$/, "")} ${preposition}${said.slice(first.start, last.end)}`;
}

/** Whether a message only makes sense after another: "only gold", "and for Spain?". "And open loans?" names its own subject. */
export function isFragment(message: string): boolean {
  const words = tokenize(message).filter(({ kind }) => kind !== "punctuation");
  const opening = /^(?:and|but|only|just|no|(?:what|how) about)(?= )/.exec(
    words.map(({ word }) => word).join(" "),
  )?.[0];
  const standsAlone = ({ word, text }: Token): boolean =>
    /^(?:question|request|auxiliary)$/.test(wordClass(word) ?? "") ||
    (!wordClass(word) && /^\p{Ll}+[^su]s$/u.test(text));
  return opening !== undefined && !words.slice(opening.split(" ").length).some(standsAlone);
}
