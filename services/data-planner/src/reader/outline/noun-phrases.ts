/** Groups a message's phrases into noun phrases, such as "the highest average fee" or "Ada's open tickets". */
import type { Token } from "@weir/search";
import type { Bound, Column, Phrase, Placed, Superlative, Table, Test } from "../grammar/phrase.ts";
import { type AggregateFunction, entitiesTested, fieldsTested, same } from "../reading.ts";
import { CONNECTIVES } from "./word-order.ts";

type Head = Table | Column | Extract<Phrase, { kind: "period" | "measure" }>;

export interface NounPhrase {
  readonly kind: "noun";
  readonly start: number;
  readonly end: number;
  readonly rank?: Superlative | Bound;
  readonly functions: readonly (AggregateFunction | "count")[];
  readonly isDistinct: boolean;
  /** True if "of" follows the functions, as in "the total of invoices". */
  readonly saysOf: boolean;
  /** The tests that stand before the head, as adjectives do. */
  readonly tests: readonly Test[];
  /** The tables that stand before the head: the "order" of "order total". */
  readonly owners: readonly Table[];
  readonly head?: Head;
  /** True if no word names the head's table, and a value stands for it: "dogs", "order 7". */
  readonly isImplicit?: boolean;
}

export type Chunk = NounPhrase | Placed;

const isHead = (phrase: Placed | undefined): phrase is Placed<Head> =>
  phrase !== undefined && ["table", "column", "period", "measure"].includes(phrase.kind);
const isVerb = (phrase: Phrase | undefined): boolean =>
  phrase !== undefined && "form" in phrase && (phrase.form === "verb" || phrase.form === "question");

export const testSameColumn = (a: Chunk | undefined, b: Chunk | undefined): boolean =>
  a?.kind === "test" && b?.kind === "test" && same(fieldsTested(a.condition), fieldsTested(b.condition));

/** A message as its noun phrases, with the tests and the function words between them. */
export function chunksOf(all: readonly Placed[], tokens: readonly Token[]): Chunk[] {
  const phrases = withAlternativesJoined(all);
  const chunks: Chunk[] = [];
  for (let at = 0; at < phrases.length; ) {
    const [chunk, next] = nounPhraseAt(phrases, at, tokens) ?? [phrases[at] as Placed, at + 1];
    pushChunk(chunks, chunk);
    at = next;
  }
  return chunks;
}

/** Joins the tests on either side of each "or" into one. */
function withAlternativesJoined(phrases: readonly Placed[]): readonly Placed[] {
  const at = phrases.findIndex(({ kind }) => kind === "or");
  const to = phrases.findIndex(({ kind }, index) => index > at && !CONNECTIVES.includes(kind));
  const [a, b] = [phrases[at - 1], phrases[to]];
  if (a?.kind !== "test" || b?.kind !== "test") return phrases;
  const notes = [a, b].flatMap((each) => each.notes ?? []);
  const joined: Placed = { ...a, condition: { kind: "any", of: [a.condition, b.condition] }, notes, end: b.end };
  return withAlternativesJoined(phrases.toSpliced(at - 1, to - at + 2, joined));
}

/** Adds a chunk. A ranking or a bound with no noun goes to the figure before it: "spent the most", "whose average is over 5". */
function pushChunk(chunks: Chunk[], chunk: Chunk): void {
  const at = chunks.findLastIndex(({ kind }) => kind !== "auxiliary" && kind !== "of");
  const before = chunks[at];
  const isBareRank = chunk.kind === "noun" && chunk.rank && !chunk.head && chunk.functions.length === 0;
  const isOpen = isBareRank && (chunk.rank.kind === "bound" || typeof chunk.rank.by === "string");
  const isFigure =
    before?.kind === "noun" &&
    !before.rank &&
    before.head !== undefined &&
    (before.functions.length > 0 ||
      isVerb(before.head) ||
      before.head.kind === "measure" ||
      (before.head.kind === "column" && chunks[at - 1]?.kind === "preposition"));
  if (isOpen && isFigure && before.kind === "noun")
    chunks.splice(at, chunks.length, {
      ...before,
      rank: chunk.rank,
      tests: [...before.tests, ...chunk.tests],
      end: chunk.end,
    });
  else chunks.push(chunk);
}

function nounPhraseAt(
  phrases: readonly Placed[],
  from: number,
  tokens: readonly Token[],
): [NounPhrase, number] | undefined {
  const owned = ownedRankingAt(phrases, from, tokens);
  if (owned) return owned;
  const [operators, afterOperators] = operatorsAt(phrases, from, tokens);
  const hasOperators = afterOperators > from;
  // In "how many of them know Greek", the pronoun is the noun.
  const isOfThem = hasOperators && tokens[phrases[afterOperators - 1]?.end ?? -1]?.word === "them";
  const [body, afterBody] = bodyAt(isOfThem ? [] : phrases, afterOperators, hasOperators);
  const nouns = body.tests.filter(
    ({ form, condition }) =>
      form === "noun" ||
      (hasOperators && form === "bare" && condition.kind !== "compare") ||
      (hasOperators && condition.kind === "is" && typeof condition.values[0] === "string"),
  );
  const noun = nouns.find(({ form }) => form === "noun") ?? nouns.at(-1);
  const [entity] = noun ? entitiesTested(noun.condition) : [];
  const head = body.head ?? (entity && ({ kind: "table", entity, form: "plural" } as const));
  if (!head && !hasOperators) return undefined;
  // "Loan count" is "the count of loans", and "invoice total" is "the total of invoices".
  const last = phrases[afterBody];
  const word =
    last && last.start === phrases[afterBody - 1]?.end && head && operators.functions.length === 0
      ? tokens[last.start]?.word
      : "";
  const isCounted = head?.kind === "table" && last?.kind === "count" && /^(?:counts?|numbers)$/.test(word ?? "");
  const isSummed =
    last?.kind === "aggregate" &&
    /^totals?$/.test(word ?? "") &&
    !isHead(phrases[afterBody + 1]) &&
    (head?.kind !== "table" || head.form !== "plural");
  const next = afterBody + Number(isCounted || isSummed);
  const functions = isCounted ? (["count"] as const) : isSummed ? (["sum"] as const) : operators.functions;
  const saysOf = tokens[phrases[afterOperators - 1]?.start ?? -1]?.word === "of";
  const place = { start: phrases[from]?.start ?? 0, end: phrases[next - 1]?.end ?? 0 };
  return [
    { kind: "noun", ...place, ...operators, ...body, functions, head, saysOf, isImplicit: head !== body.head },
    next,
  ];
}

/** A noun phrase whose owner comes before its superlative: "Ada's last loan". */
function ownedRankingAt(
  phrases: readonly Placed[],
  from: number,
  tokens: readonly Token[],
): [NounPhrase, number] | undefined {
  const [owner, mark, rank] = phrases.slice(from);
  if (owner?.kind !== "test" || mark?.kind !== "possessive" || rank?.kind !== "superlative") return undefined;
  const [noun, next = 0] = nounPhraseAt(phrases, from + 2, tokens) ?? [];
  return noun?.head?.kind === "table"
    ? [{ ...noun, start: owner.start, tests: [owner, ...noun.tests] }, next]
    : undefined;
}

function operatorsAt(
  phrases: readonly Placed[],
  from: number,
  tokens: readonly Token[],
): [Pick<NounPhrase, "rank" | "functions" | "isDistinct">, number] {
  const first = phrases[from];
  const rank = first?.kind === "superlative" || first?.kind === "bound" ? first : undefined;
  const functions: (AggregateFunction | "count")[] = [];
  let isDistinct = false;
  let at = from + Number(rank !== undefined);
  for (; at < phrases.length; at++) {
    const phrase = phrases[at] as Placed;
    const isListed =
      phrase.kind === "and" && phrases[at - 1]?.kind === "aggregate" && phrases[at + 1]?.kind === "aggregate";
    // "The most in fees" is "the most fees".
    const word = tokens[phrase.start]?.word;
    const isOf =
      (phrase.kind === "of" && word === "of") ||
      (word === "in" && rank?.kind === "superlative" && rank.by === "number" && phrases[at + 1]?.kind === "column");
    // In "how many in total", the last words are not about the noun that follows.
    if (phrase.kind === "aggregate" && !functions.includes("count")) functions.push(phrase.fn);
    else if (phrase.kind === "count") functions.push("count");
    else if (phrase.kind === "distinct") isDistinct = true;
    else if (at === from || !(isListed || isOf)) break;
  }
  return [{ rank, functions: [...new Set(functions)], isDistinct }, at];
}

function bodyAt(
  phrases: readonly Placed[],
  from: number,
  hasOperators: boolean,
): [Pick<NounPhrase, "tests" | "owners" | "head">, number] {
  const tests: Test[] = [];
  const owners: Table[] = [];
  let at = from;
  for (; ; at++) {
    const [phrase, next] = [phrases[at], phrases[at + 1]];
    const isPossessive = next?.kind === "possessive" && phrases[at + 2] !== undefined;
    const isTouching = next?.start === phrase?.end;
    const isBeforeNoun =
      isTouching && (next?.kind === "test" || (isHead(next) && !isVerb(next) && !("isEach" in next && next.isEach)));
    if (phrase?.kind === "test") {
      tests.push(phrase);
      const isListed =
        next?.kind === "and" && testSameColumn(phrase, phrases[at + 2]) && (hasOperators || isHead(phrases[at + 3]));
      if (isPossessive || isListed) at++;
      else if (!isBeforeNoun) return [{ tests, owners }, at + 1];
    } else if (phrase?.kind === "table" && (isPossessive || (isBeforeNoun && modifies(phrase, next as Placed)))) {
      owners.push(phrase);
      if (isPossessive) at++;
    } else if (isHead(phrase) && !(isVerb(phrase) && (at > from || (hasOperators && phrase.start === phrase.end))))
      return [{ tests, owners, head: phrase }, at + 1];
    else return [{ tests, owners: owners.slice(0, -1), head: owners.at(-1) }, at];
  }
}

/** Whether a table's name is a part of the noun that follows: "order total", but not "orders over 5". */
function modifies({ form, entity }: Table, next: Placed): boolean {
  if (next.kind === "test" || next.kind === "period") return false;
  return form !== "plural" || (next.kind === "column" && next.fields[0].entity === entity);
}
