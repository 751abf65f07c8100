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

function roleAfterLead(noun: NounPhrase, { lead, before, seen, isListed, tokens }: Setting): Role {
  const wordOf = (phrase: Placed | undefined): string => tokens[phrase?.start ?? -1]?.word ?? "";
  const hasAsked = seen.some(({ role }) => role === "asked");
  const isOpen = !hasAsked && !seen.some(({ role }) => role === "topic" || role === "key");
  const isTable = noun.head?.kind === "table";
  const isOwned = /^(?:their|its|his|her)$/.test(tokens[noun.start - 1]?.word ?? "");
  const isOfColumns =
    before?.kind === "noun" &&
    seen.at(-1)?.role === "asked" &&
    before.head !== undefined &&
    before.head.kind !== "table" &&
    before.head.kind !== "period";
  let role: Role = isOpen && (!before || seen.at(-1)?.role === "each" || before.kind === "test") ? "asked" : "related";
  for (const [at, phrase] of lead.entries()) {
    const [word, last] = [wordOf(phrase), lead[at - 1]];
    const asksOpenly = last !== undefined && /^(?:what|who|when|how)$/.test(wordOf(last)) && role === "asked";
    switch (phrase.kind) {
      case "stop":
      case "request":
      case "howMuch":
      case "when":
        role = "asked";
        break;
      case "which":
      case "who":
        role =
          at === 0 && before && (hasAsked || before.kind === "noun") ? "related" : word === "whose" ? "topic" : "asked";
        break;
      case "and":
      case "but":
        role =
          !hasAsked || !isTable || isOwned || (isListed && seen.at(-1)?.role !== "related" && !noun.isImplicit)
            ? "asked"
            : "related";
        break;
      case "of":
        if (at === 0 && isOfColumns && isTable) role = "owner";
        else
          role =
            role === "asked" && last && last.kind !== "and" && last.kind !== "only" && last.kind !== "again"
              ? "asked"
              : isOpen
                ? "topic"
                : "related";
        break;
      case "auxiliary":
      case "verb":
      case "stative":
        if (asksOpenly && /^(?:do|does|did|has|have|had|would)$/.test(word) && wordOf(last) !== "who") role = "topic";
        else if (role === "topic" && phrase.kind !== "auxiliary" && word === "have" && isOpen) role = "asked";
        else if (
          phrase.kind !== "auxiliary"
            ? role !== "asked" || lead.some(({ kind }) => kind === "who" || kind === "which")
            : wordOf(last) === "who" && /^d/.test(word)
        )
          role = "related";
        break;
      case "preposition":
      case "by":
        if (last?.kind !== "everything")
          role =
            /^(?:with|w)$/.test(word) &&
            !isTable &&
            (isOwned || (isOfColumns && at === 0) || tokens[noun.start - 1]?.word === "the" || (!before && !noun.rank))
              ? "asked"
              : "related";
        break;
      case "not":
        if (before || seen.length > 0) role = "related";
        break;
      default:
    }
  }
  return role;
}
