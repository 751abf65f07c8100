import { z } from "zod";
import { valueAt } from "../json.ts";
import { TURN } from "../turn.ts";
import type { SessionRecord } from "./record.ts";
import type { SessionState } from "./state.ts";

export const MAX_TITLE_LENGTH = 200;
const MAX_DERIVED_TITLE_LENGTH = 60;
const MAX_SEARCH_TEXT_LENGTH = 4_000;

const singleSpaced = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, " ").trim();

export const TitleSchema = z
  .string()
  .overwrite(singleSpaced)
  .min(1, "give a title that is not empty")
  .max(MAX_TITLE_LENGTH, `give a title of at most ${MAX_TITLE_LENGTH} characters`);

/** The title that a session was given, or else the start of its user's first message. */
export function sessionTitle({ title, searchText }: SessionState): string | undefined {
  if (title !== undefined || searchText === undefined) return title;
  const [first = ""] = searchText.split("\n", 1);
  if (first.length <= MAX_DERIVED_TITLE_LENGTH) return first;
  return `${first.slice(0, MAX_DERIVED_TITLE_LENGTH).replace(/ \S{0,20}$|[\ud800-\udbff]$/, "")}…`;
}

/** Adds what the user typed to the session's `searchText`. Lists are read by more people than a restricted message is. */
export function noteUserText(state: SessionState, record: SessionRecord): void {
  if ((record.kind !== "post" && record.kind !== "start") || record.labels.audience !== undefined) return;
  const room = MAX_SEARCH_TEXT_LENGTH - (state.searchText?.length ?? 0);
  const typed = room > 0 ? typedIn(record) : undefined;
  const line = typeof typed === "string" ? singleSpaced(typed.slice(0, room).replace(/[\ud800-\udbff]$/, "")) : "";
  if (line !== "") state.searchText = `${state.searchText ?? ""}${line}\n`;
}

function typedIn(record: Extract<SessionRecord, { kind: "post" | "start" }>): unknown {
  if (record.kind === "start") return valueAt(record.value, [record.tag === TURN ? "message" : "request"]);
  return !record.sender && record.tags.includes("user") ? record.value : undefined;
}
