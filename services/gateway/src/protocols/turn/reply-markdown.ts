import { type Citation, type Reply, tablesBeside } from "@weir/core";
import { inertText, markdownTable } from "./markdown-table.ts";

/** A reply for a client that shows only text: its words, then its tables, its sources and what could be asked next. */
export function replyMarkdown(reply: Reply): string {
  const { kind, text, citations, suggestions = [] } = reply;
  // A request for confirmation ends with its question.
  if (kind === "confirm") return text;
  const shown = tablesBeside(reply).map(({ columns, rows, truncated }) => markdownTable({ columns, rows, truncated }));
  // Leave suggestions out of an answer: without buttons, they would read as part of it.
  const offers = kind === "answer" ? [] : suggestions.map((suggestion) => `- ${inertText(suggestion)}`);
  return [text, ...shown, citations.map(sourceLine).join("  \n"), offers.join("\n")].filter(Boolean).join("\n\n");
}

const sourceLine = ({ ref, file, page, heading }: Citation): string =>
  `[${ref}] ${inertText([file, page && `page ${page}`, heading].filter(Boolean).join(", "))}`;
