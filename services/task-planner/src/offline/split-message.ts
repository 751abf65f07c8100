import { splitClauses, stem, type Token, tokenize, wordClass } from "@weir/search";

/** Matches introductory phrases before the actual request. Each must be followed by punctuation, or end the message. */
const PREAMBLE =
  /^(?:\s*(?:hi|hello|hey|good (?:morning|afternoon|evening)|thanks|thank you|ok|okay|great|perfect|never ?mind|forget (?:it|that))(?: there)?\s*[,.!;:—–-]+)+\s*/i;

/** Matches "take X off". "Take" alone could ask for the opposite, so it is not treated as an agent's verb. */
const TAKE_OFF = /\btake (.{1,200}?) (?:off(?: of)?|out of) /i;

/** A message without its preamble, and with "take it off" as "remove it from". */
export const normalizeMessage = (message: string): string =>
  (message.replace(PREAMBLE, "") || message).replace(TAKE_OFF, "remove $1 from ");

/** Whether some words start like a command, with a verb and its object: "email the guest", "call her". */
function isImperative([first, second]: readonly Token[]): boolean {
  const objects = ["article", "pronoun", "person", "demonstrative", "quantifier"];
  const isVerb = first?.kind === "word" && !wordClass(first.word) && !/(?:ed|ing|ly|[^s]s)$/.test(first.word);
  return isVerb && objects.includes(wordClass(second?.word ?? "") ?? "");
}

/** Whether a clause is a request of its own, and does not only qualify the one before it. */
function opensRequest(clause: string, verbs: ReadonlySet<string>): boolean {
  const all = tokenize(clause);
  const tokens = all.slice(all.findIndex(({ word }) => !/^(?:and|also|then|now|please)$/.test(word)));
  const [first = "", second = ""] = tokens.map(({ word }) => word);
  const kind = wordClass(first);
  if (kind === "question" || kind === "request" || kind === "modal") return true;
  if (kind === "auxiliary")
    return /^(?:do|does|did)$/.test(first)
      ? second !== "not"
      : second === "there" || (clause.endsWith("?") && wordClass(second) === "article");
  return (verbs.has(stem(first)) && !/(?:ed|ing)$/.test(first)) || isImperative(tokens);
}

/**
 * The requests in a message. `verbs` are the stems of the agents' verbs.
 *
 * @example splitMessage("Show loans over 5 and overdue, and how many members are there?", verbs); // two parts
 */
export function splitMessage(message: string, verbs: ReadonlySet<string>): string[] {
  const spans: { start: number; end: number }[] = [];
  for (const { text, start, end } of splitClauses(message)) {
    const last = spans.at(-1);
    if (last && !opensRequest(text, verbs)) last.end = end;
    else spans.push({ start, end });
  }
  return spans.length > 1 ? spans.map(({ start, end }) => message.slice(start, end)) : [message];
}

/** Whether a message states a fact about its writer, as "I have two children" does. It asks nothing of the data. */
export const isAboutSelf = (message: string): boolean =>
  /^\W*(?:and )?i(?:['’](?:m|ve)| am| have| earn| live| hold)\b(?! (?:\w+ing|after|interested|curious|to|a question)\b)[^?]*$/i.test(
    message,
  );

/** Whether a message opens as a question does. "What about" and "do you have any" propose a change instead. */
export const isQuestion = (message: string): boolean =>
  /^\W*(?:and |so )?(?!(?:what|how) about|are there|(?:is there|do you have) (?:any|some))(?:wh\w+|how|is|are|do|does|did|count)\b/i.test(
    message,
  );
