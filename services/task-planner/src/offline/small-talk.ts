import { isStopWord, tokenize } from "@weir/search";
import type { TurnContext } from "../context/turn-context.ts";
import { listed, readable } from "./sentences.ts";

const MAX_LISTED = 12;

const wordSet = (words: string): ReadonlySet<string> => new Set(words.split(" "));
const KINDS = {
  help: wordSet("help abilities capabilities able features commands"),
  thanks: wordSet("thanks thank thx cheers great perfect ok okay cool nice"),
  farewell: wordSet("bye goodbye"),
  greeting: wordSet("hi hello hey hiya howdy greetings morning afternoon evening"),
};
const COMPANIONS = wordSet("good there again much lot very need know ask tell things kind questions weir");

/** The reply to a message that asks for no work: a greeting, thanks, or what Weir can do. */
export function smallTalk(message: string, context: TurnContext): string | undefined {
  const words = tokenize(message).flatMap(({ kind, word }) =>
    kind === "punctuation" || kind === "symbol" ? [] : word,
  );
  const isSocial = (word: string): boolean => Object.values(KINDS).some((kind) => kind.has(word));
  if (!words.every((word) => isSocial(word) || COMPANIONS.has(word) || isStopWord(word))) return undefined;
  const says = (kind: keyof typeof KINDS): boolean => words.some((word) => KINDS[kind].has(word));
  const asksAbilities = /\b(?:what|who)\b.*\b(?:you|i ask)\b/.test(words.join(" "));
  if (asksAbilities || (says("help") && !says("thanks"))) return abilities(context);
  if (says("farewell")) return "Goodbye.";
  if (says("thanks")) return "You are welcome.";
  return says("greeting") ? "Hello! What can I do for you?" : undefined;
}

function abilities({ agents, tables, documents }: TurnContext): string {
  const subjects = [...new Set(tables?.map(({ table }) => readable(table.name)))];
  const jobs = [...agents.values()].map(
    ({ name, description }) => description.split(/(?<=[.!?])\s|\n/)[0]?.trim() || readable(name),
  );
  const lines = [
    ...(tables === undefined ? ["Answer questions about the company's data"] : []),
    ...(subjects.length > 0 ? [`Answer questions about ${firstOf(subjects)}`] : []),
    ...(documents.length > 0
      ? [`Look things up in the documents: ${firstOf(documents.map(({ source }) => readable(source.name)))}`]
      : []),
    ...jobs.slice(0, MAX_LISTED),
    ...(jobs.length > MAX_LISTED ? [`And ${jobs.length - MAX_LISTED} more things`] : []),
  ];
  if (lines.length === 0) return "I have not been given any data or actions yet.";
  return `Here is what I can do:\n${lines.map((line) => `- ${line}`).join("\n")}`;
}

const firstOf = (names: readonly string[]): string =>
  listed(names.length > MAX_LISTED ? [...names.slice(0, MAX_LISTED), "more"] : names);
