import { type Span, stem, type Token, tokenize, wordClass } from "@weir/search";
import { findMentions } from "../text/mentions.ts";
import {
  isText,
  kindTaken,
  rolesOf,
  takesAnyText,
  takesContent,
  takesRemark,
  takesSubject,
  takesWholeText,
} from "./ports.ts";
import { CERTAIN, type Slot, type ValueCandidate } from "./value-candidates.ts";

/** Free text outranks the names and numbers inside it. */
const SCORE = CERTAIN + 3;
/** Words that, in unquoted text, more likely put a condition on the request than belong to the text. */
const QUALIFIES = /^(?:if|unless|until|when|once|after|before|only|but|except|half|instead)$/;

/**
 * The end of a clause, where it is the text that an input takes: a new value after "to" ("change the address to 14
 * Linden Street, Hamburg"), a remark after "because" or a comma, or a message after "saying" or a colon.
 */
export function freeTextValue(slot: Slot, request: string, clause: Span): ValueCandidate | undefined {
  const { port, schema } = slot;
  if (!isText(schema) || schema.enum || kindTaken(port, schema) || takesWholeText(port, schema)) return undefined;
  const tokens = tokenize(request).filter(({ start, end }) => start >= clause.start && end <= clause.end);
  while (tokens.at(-1)?.kind === "punctuation" || tokens.at(-1)?.word === "please") tokens.pop();
  const at = tokens.findIndex((_, i) => i > 0 && introduces(slot, tokens, i));
  const tail = at < 0 ? [] : tokens.slice(at + 1);
  const [first, last] = [tail[0], tail.at(-1)];
  if (!first || !last || tail.some(({ kind }) => kind === "quote")) return undefined;
  if (tokens[at]?.word !== ":" && tail.some(({ word }) => QUALIFIES.test(word))) return undefined;
  const text = request.slice(first.start, last.end);
  const isNewValue = tokens[at]?.word === "to";
  if (isNewValue && !isOneValue(text, tail)) return undefined;
  const span = { text, start: (tokens[at] as Token).start, end: last.end };
  return { value: text, score: SCORE, spans: [span] };
}

function introduces({ entry, port, schema }: Slot, tokens: readonly Token[], at: number): boolean {
  const { word } = tokens[at] as Token;
  const isNamed = (token: Token | undefined): boolean => stem(token?.word ?? "") === rolesOf(port).at(-1);
  if (word === ":")
    return isNamed(tokens[at - 1]) || takesRemark(port) || takesSubject(port) || takesAnyText(port, schema);
  if (word === "saying") return takesContent(port);
  if (word === "to") return entry.verbs.has("chang") && tokens.slice(0, at).some(isNamed);
  if (!takesRemark(port)) return false;
  return word === "because" || (/^[,—–-]$/.test(word) && isStatement(tokens.slice(at + 1)));
}

/**
 * Whether the tokens are a statement, such as "the box was dented", and not a further request, such as "cancel the
 * rest" or "the customer wants 20".
 */
function isStatement(tokens: readonly Token[]): boolean {
  const [{ word: first = "" } = {}] = tokens;
  const hasVerb = tokens.some(({ word }) => wordClass(word) === "auxiliary" || word.endsWith("ed"));
  const hasSubject = ["article", "pronoun", "person"].includes(wordClass(first) ?? "");
  const isShort = tokens.length <= 3 && !wordClass(first) && first !== "because";
  return hasVerb && (hasSubject || isShort) && tokens.every(({ kind }) => kind === "word" || kind === "possessive");
}

/** Whether a text is a single value. One that mixes names with other words is not: "to 4 Elm Road, then call her". */
function isOneValue(text: string, tokens: readonly Token[]): boolean {
  const kinds = findMentions(`to ${text}`, () => false).map(({ kind }) => kind);
  const hasOtherWords = tokens.some(({ word, text }) => wordClass(word) && !/^(?:of|the|\p{Lu}.*)$/u.test(text));
  return (
    kinds.length > 0 &&
    !hasOtherWords &&
    !kinds.includes("date") &&
    !(kinds.includes("name") && kinds.includes("phrase"))
  );
}
