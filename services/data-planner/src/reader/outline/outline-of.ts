import type { Token } from "@weir/search";
import type { Placed } from "../grammar/phrase.ts";
import { claimColumns } from "./add-asked.ts";
import { addNoun } from "./add-noun.ts";
import { addLoneTest } from "./add-test.ts";
import { Cursor, isOneOf } from "./cursor.ts";
import { chunksOf, testSameColumn } from "./noun-phrases.ts";
import { emptyOutline, type Outline, type Reference } from "./outline.ts";
import { type Role, rolesOf } from "./roles.ts";

const BUYER = /\bwho (?:\w+ )?(?:ordered|bought|buys|paid|owes|spent|booked|rented|hired)\b|\bwho .* for(?: \?)?$/;
const EXCLUSION = /^(?:exclud|ignor|leav|skip|do not|not counting|not including)/;

/**
 * Sorts a message's phrases by their roles. Each `add…` function in this folder adds one chunk to the outline, and
 * returns false if the chunk can have no role where it stands. There is then no outline.
 */
export function outlineOf(
  phrases: readonly Placed[],
  tokens: readonly Token[],
  reference: Reference | undefined,
): Outline | undefined {
  const chunks = chunksOf(
    phrases.filter((phrase) => !isOneOf(phrase, "pronoun", "new", "now")),
    tokens,
  );
  const roles = rolesOf(chunks, tokens);
  const outline = emptyOutline(new Set(phrases.map(({ kind }) => kind)), reference);
  const cursor = new Cursor(chunks, tokens, outline);
  for (const [at, chunk] of chunks.entries()) {
    cursor.at = at;
    const fits = chunk.kind === "noun" ? addNoun(cursor, chunk, roles.get(chunk) as Role) : addPhrase(cursor, chunk);
    if (!fits) return undefined;
  }
  if (!cursor.closeNegation() || cursor.limit !== undefined) return undefined;
  outline.lacksObject = cursor.question?.needsObject && !outline.trade && !outline.fn && !outline.ranking;
  const text = tokens.map(({ word }) => word).join(" ");
  outline.side = /\bwho suppl/.test(text) ? "supplier" : BUYER.test(text) ? "buyer" : undefined;
  outline.asksForAny = /^any(?:thing|one)?$/.test(tokens[0]?.word ?? "");
  const asksForSubject = outline.subject && outline.asked.some(({ kind }) => kind === "things");
  claimColumns(cursor, outline.subject ?? outline.tables[0], asksForSubject ? "of" : "near");
  return outline;
}

function addPhrase(cursor: Cursor, phrase: Placed): boolean {
  const { outline } = cursor;
  switch (phrase.kind) {
    case "test":
      return addLoneTest(cursor, phrase);
    case "not":
      if (cursor.negation) return false;
      cursor.negation = cursor.restrict(true, EXCLUSION.test(`${cursor.word()} ${cursor.word(1)}`));
      return true;
    case "and":
      // A negation goes on through "not red and blue".
      return testSameColumn(cursor.chunk(-1), cursor.chunk(1)) || cursor.closeNegation();
    case "or":
      return false;
    case "each":
      outline.each ??= [];
      return cursor.closeNegation();
    case "sort":
      outline.isRanked = /^(?:rank|leader)/.test(cursor.word());
      return cursor.closeNegation();
    case "but":
    case "stop":
      return cursor.closeNegation();
    case "request":
      openQuestion(cursor);
      outline.asksToList ||= cursor.word() !== "what";
      return cursor.closeNegation();
    case "rate":
      for (const each of outline.restrictions) each.isPredicate = each === outline.restrictions.at(-1);
      return outline.restrictions.length > 0;
    default:
      record(cursor, phrase);
      return true;
  }
}

/** Records a phrase that fits anywhere. */
function record(cursor: Cursor, phrase: Placed): void {
  const { outline } = cursor;
  if (isOneOf(phrase, "auxiliary", "verb", "stative")) recordVerb(cursor);
  // After a noun, "who" opens a relative clause.
  else if (isOneOf(phrase, "when", "howMuch") || (phrase.kind === "who" && !isOneOf(cursor.chunk(-1), "noun")))
    openQuestion(cursor);
  else if (phrase.kind === "direction") outline.sort = { by: outline.sort?.by ?? [], descending: phrase.descending };
  else if (phrase.kind === "mention") outline.mentioned.push(phrase.field);
  else if (phrase.kind === "unrestricted") outline.unrestricted.push(phrase.field);
  else if (phrase.kind === "limit") cursor.limit = phrase.count;
  else if (phrase.kind === "position") outline.position = phrase.position;
  else if (phrase.kind === "number") outline.number = phrase.value;
  else if (phrase.kind === "trade") {
    outline.trade = phrase;
    cursor.relate(phrase.quantity.entity);
  }
}

function openQuestion(cursor: Cursor): void {
  const word = cursor.word();
  if (/^(?:what|who|whose|when|how|on)$/.test(word)) cursor.question = { word, after: cursor.outline.asked.length };
}

function recordVerb(cursor: Cursor): void {
  const { outline, question, earlier } = cursor;
  const [word, words] = [cursor.word(), cursor.tokens.map((token) => token.word)];
  const opensMessage = earlier.every((chunk) => isOneOf(chunk, "and", "but", "stop", "newTopic"));
  // "Are there any" and "do we have" ask for the rows themselves.
  if (opensMessage && /^(?:is|are|was|were|do|does|did|has|have)$/.test(word))
    outline.isYesOrNo = !/\b(?:any|there|we have|have we)\b/.test(words.join(" "));
  if (question?.word === "what" && isOneOf(cursor.chunk(-1), "request") && /^(?:do|does|did|has|would)$/.test(word))
    question.needsObject = !words.includes("have");
  // What came before the verb describes the subject, and what follows is said about it.
  const startsPredicate =
    cursor.chunk(1) && !isOneOf(cursor.chunk(1), "stop") && !earlier.some(({ kind }) => kind === "rate");
  if (startsPredicate) for (const each of outline.restrictions) each.isPredicate &&= each === cursor.negation;
}
