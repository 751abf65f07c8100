/** Gives each noun phrase of a message its role, by the function words before it. */
import type { Token } from "@weir/search";
import { isOrdered } from "../dates.ts";
import type { Placed } from "../grammar/phrase.ts";
import type { Chunk, NounPhrase } from "./noun-phrases.ts";

export type Role =
  | "asked"
  /** What the question is about, though it is not asked for: the "lesson" of "what does a lesson cost". */
  | "topic"
  /** The table after "of", which has the columns that were just asked for. */
  | "owner"
  /** Something that the rows are related to. */
  | "related"
  | "each"
  /** The rest of the question decides whether "by" groups, sorts or ranks. */
  | "by"
  | "sort"
  /** The figure that a ranking or a bound goes by. */
  | "key";

interface Seen {
  readonly noun: NounPhrase;
  readonly role: Role;
}

/** The role of each noun phrase. */
export function rolesOf(chunks: readonly Chunk[], tokens: readonly Token[]): Map<NounPhrase, Role> {
  const seen: Seen[] = [];
  for (const [at, noun] of chunks.entries()) {
    if (noun.kind !== "noun") continue;
    const from = chunks.findLastIndex(({ kind }, index) => index < at && (kind === "noun" || kind === "test")) + 1;
    const lead = chunks.slice(from, at).filter((chunk) => chunk.kind !== "noun");
    const isListed =
      chunks[from - 1]?.kind === "noun" &&
      lead.length > 0 &&
      lead.every(({ kind }) => kind === "and" || kind === "also");
    const sorts = chunks.slice(0, at).some(({ kind }) => kind === "sort" || kind === "direction");
    seen.push({ noun, role: roleOf(noun, { lead, seen, isListed, sorts, tokens, before: chunks[from - 1] }) });
  }
  return new Map(seen.map(({ noun, role }) => [noun, role]));
}

interface Setting {
  /** The function words since the last noun or test, and that noun or test. */
  readonly lead: readonly Placed[];
  readonly before: Chunk | undefined;
  readonly seen: readonly Seen[];
  /** True if only "and" or a comma lies between this noun and the last. */
  readonly isListed: boolean;
  readonly sorts: boolean;
  readonly tokens: readonly Token[];
}

function roleOf(noun: NounPhrase, setting: Setting): Role {
  const { lead, seen, isListed, sorts } = setting;
  const { head, functions } = noun;
  const [last, previous] = [lead.at(-1)?.kind, seen.at(-1)?.role];
  if (head?.kind === "period" && head.isEach) return "each";
  // In "each member's phone" and "how much does each weigh", the noun is no group.
  const isOwned =
    noun.owners.length > 0 && setting.tokens.slice(noun.start, noun.end).some(({ kind }) => kind === "possessive");
  if (last === "each") return isOwned || (head?.kind === "column" && head.form === "verb") ? "asked" : "each";
  if (last === "by" && isCriterion(noun, setting))
    return sorts && !seen.some(({ role }) => role === "sort") ? "sort" : "by";
  if (isKey(noun)) return "key";
  const isAfterOrder = lead.some(
    ({ kind }, at) =>
      (kind === "direction" || kind === "sort") && (at > 0 || setting.before !== undefined || kind === "direction"),
  );
  if (isAfterOrder && (last === "direction" || last === "of" || last === "preposition") && head) return "sort";
  // In "by genre, all books", the books are no further group.
  const isAll = /^(?:all|any)$/.test(setting.tokens[noun.start - 1]?.word ?? "");
  const isAlike = previous === "sort" || (functions.length + noun.tests.length === 0 && head !== undefined);
  const isFronted = previous === "each" && !seen.some(({ role }) => role === "asked");
  if (isListed && isAlike && !isFronted && (previous === "each" || previous === "by" || previous === "sort"))
    return isAll ? "related" : previous;
  // In "the highest spending members", the figure is an adjective.
  if (
    previous === "key" &&
    setting.before?.end === noun.start &&
    head?.kind === "table" &&
    head.form !== "verb" &&
    seen.length === 1
  )
    return "asked";
  const role = roleAfterLead(noun, setting);
  return role === "related" && (functions.length > 0 || head?.kind === "measure") ? "asked" : role;
}

/** Whether the noun after "by" is a criterion. After a verb, it may instead name who did it: "written by authors in Oslo". */
function isCriterion(
  { head, isImplicit, tests, functions, start }: NounPhrase,
  { lead, before, seen, tokens }: Setting,
): boolean {
  if (functions.length > 0 || head?.kind !== "table") return true;
  const followsVerb =
    lead.some(({ kind }) => kind === "verb" || kind === "stative") ||
    (before?.kind === "noun" && before.head?.kind === "table" && before.head.form === "verb");
  const isBare = head.form === "singular" && tokens[start - 1]?.word === "by";
  const isRanked = seen.some(({ noun }) => noun.rank?.kind === "superlative" && typeof noun.rank.by === "string");
  return isRanked ? !followsVerb : !isImplicit && tests.length === 0 && (isBare || !followsVerb);
}

/** Whether a ranking goes by the noun that follows it ("the most loans"), and does not rank that noun ("the top members"). */
function isKey({ rank, head, functions }: NounPhrase): boolean {
  if (rank?.kind !== "superlative") return rank !== undefined;
  if (!head || functions.length > 0 || head.kind === "measure") return true;
  if (typeof rank.by === "object" || rank.by === "frequency" || head.kind === "period") return false;
  if (head.kind === "table") return rank.by === "number" || head.form === "verb";
  return rank.by === "number" || isOrdered(head.fields[0]);
}

/** What the function words before a noun can tell about it, beside their own meanings. */
interface Clues extends Setting {
  readonly noun: NounPhrase;
  readonly isTable: boolean;
  readonly hasAsked: boolean;
  /** True while the message has named nothing that it asks for, is about or ranks by. */
  readonly isOpen: boolean;
  /** True after "their", "its", "his" or "her". */
  readonly isOwned: boolean;
  /** True if the noun before it is a column or a figure that is asked for. */
  readonly followsColumn: boolean;
}

/** The role that the function words before a noun give it. Each word may change what the earlier ones gave. */
function roleAfterLead(noun: NounPhrase, setting: Setting): Role {
  const { lead, before, seen, tokens } = setting;
  const previous = seen.at(-1)?.role;
  const clues: Clues = {
    ...setting,
    noun,
    isTable: noun.head?.kind === "table",
    hasAsked: seen.some(({ role }) => role === "asked"),
    isOpen: !seen.some(({ role }) => role === "asked" || role === "topic" || role === "key"),
    isOwned: /^(?:their|its|his|her)$/.test(tokens[noun.start - 1]?.word ?? ""),
    followsColumn:
      before?.kind === "noun" && previous === "asked" && ["column", "measure"].includes(before.head?.kind ?? ""),
  };
  const opens = clues.isOpen && (!before || previous === "each" || before.kind === "test");
  return lead.reduce<Role>((role, _, at) => roleAfterWord(role, at, clues), opens ? "asked" : "related");
}

const wordAt = (at: number, { lead, tokens }: Setting): string => tokens[lead[at]?.start ?? -1]?.word ?? "";

function roleAfterWord(role: Role, at: number, clues: Clues): Role {
  const { lead, before, seen, noun, hasAsked, isTable, isOwned, isListed } = clues;
  const last = lead[at - 1]?.kind;
  switch (lead[at]?.kind) {
    case "stop":
    case "request":
    case "howMuch":
    case "when":
      return "asked";
    case "which":
    case "who":
      // After a noun, these open a relative clause.
      if (at === 0 && before && (hasAsked || before.kind === "noun")) return "related";
      return wordAt(at, clues) === "whose" ? "topic" : "asked";
    case "and":
    case "but":
      if (!hasAsked || !isTable || isOwned) return "asked";
      return isListed && seen.at(-1)?.role !== "related" && !noun.isImplicit ? "asked" : "related";
    case "of":
      if (at === 0 && clues.followsColumn && isTable) return "owner";
      if (role === "asked" && last && !["and", "only", "again"].includes(last)) return "asked";
      return clues.isOpen ? "topic" : "related";
    case "auxiliary":
    case "verb":
    case "stative":
      return roleAfterVerb(role, at, clues);
    case "preposition":
    case "by":
      if (last === "everything") return role;
      return addsColumn(at, clues) ? "asked" : "related";
    case "not":
      return before || seen.length > 0 ? "related" : role;
    default:
      return role;
  }
}

function roleAfterVerb(role: Role, at: number, clues: Clues): Role {
  const [word, wordBefore] = [wordAt(at, clues), wordAt(at - 1, clues)];
  // In "what does a lesson cost", the lesson is not asked for.
  if (role === "asked" && /^(?:what|when|how)$/.test(wordBefore) && /^(?:do|does|did|has|have|had|would)$/.test(word))
    return "topic";
  if (clues.lead[at]?.kind === "auxiliary") return wordBefore === "who" && word.startsWith("d") ? "related" : role;
  // In "what do we have in red", it is.
  if (role === "topic" && word === "have" && clues.isOpen) return "asked";
  return role === "asked" && !clues.lead.some(({ kind }) => kind === "who" || kind === "which") ? role : "related";
}

/** Whether "with" adds a column to the answer: "with their phones", "names with ages". */
function addsColumn(at: number, clues: Clues): boolean {
  const { noun, tokens, before, isTable, isOwned, followsColumn } = clues;
  const isMarked =
    isOwned || tokens[noun.start - 1]?.word === "the" || (followsColumn && at === 0) || (!before && !noun.rank);
  return /^(?:with|w)$/.test(wordAt(at, clues)) && !isTable && isMarked;
}
