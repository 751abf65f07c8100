/** Finds where a message names rows of a small table, such as "the Oslo branch" among a company's branches. */
import { isStopWord, stem, type Token, terms, tokenize, wordClass } from "@weir/search";
import { isNeutral } from "../text/mentions.ts";

/** The words with which people turn to another subject. */
const TURNING: ReadonlySet<string> = new Set(
  terms(
    "switch change move turn jump back over work focus open pick choose select review start take next instead actually",
  ),
);

export interface LabelledRow {
  readonly key: string | number;
  readonly label: string;
}

export interface NamedRows {
  /** More than one if the message names several, or if its words fit several. */
  readonly rows: readonly LabelledRow[];
  /** Whether the words can only mean the row: "the Oslo branch" does, and "moved from Oslo" need not. */
  readonly isCertain: boolean;
  /** The message, without the words that do nothing but name the row. */
  readonly rest: string;
}

interface Run {
  readonly row: LabelledRow;
  readonly from: number;
  readonly to: number;
}

/** `nouns` are the stems of the words for the table, and for the tables that refer to it. */
export function findNamedRows(
  message: string,
  rows: readonly LabelledRow[],
  nouns: { readonly own: readonly string[]; readonly related: readonly string[] },
): NamedRows | undefined {
  const tokens = tokenize(message);
  const termAt = (at: number): string => stem(tokens[at]?.word ?? "");
  const hasNoun = ({ to }: Run): boolean => [...nouns.own, ...nouns.related].includes(termAt(to));
  const isFraming = (token: Token): boolean =>
    isNeutral(token) || /^(?:what|how|one)$/.test(token.word) || [...TURNING, ...nouns.own].includes(stem(token.word));
  const clauseOf = ({ from, to }: Run): Token[] => {
    const after = tokens.findIndex((token, at) => at >= to && endsClause(token));
    const before = tokens.findLastIndex((token, at) => at < from && endsClause(token));
    return tokens.slice(before + 1, after < 0 ? undefined : after + 1);
  };
  const isAlone = (run: Run): boolean =>
    clauseOf(run).every((token) => tokens.slice(run.from, run.to).includes(token) || isFraming(token));
  // A part of a label names its row if it is the last word, as "nurse" is in "Registered Nurse", or has a noun after it.
  const runs = rows
    .flatMap((row) => runsOf(row, tokens))
    .filter((run) => termAt(run.to - 1) === terms(run.row.label).at(-1) || hasNoun(run) || isAlone(run));
  const longest = runs.filter(
    (run) => !runs.some(({ from, to }) => from <= run.from && run.to <= to && to - from > run.to - run.from),
  );
  const [run] = longest;
  if (!run) return undefined;

  const named = [...new Set(longest.map(({ row }) => row))];
  const clause = clauseOf(run);
  if (isAlone(run)) {
    const [before, after] = [message.slice(0, clause[0]?.start), message.slice(clause.at(-1)?.end)];
    const isPreamble = tokenize(before).every(isFraming);
    return { rows: named, isCertain: true, rest: `${isPreamble ? "" : before}${after}`.trim() };
  }
  // An unknown word before a part of the label may name something else: "the civil engineer job".
  const previous = tokens[run.from - 1];
  const isQualified =
    run.to - run.from < terms(run.row.label).length && previous?.kind === "word" && !wordClass(previous.word);
  const isExcluded = tokens
    .slice(0, run.from)
    .some(({ word }) => /^(?:negation|condition)$/.test(wordClass(word) ?? "") || /^(?:than|besides|but)$/.test(word));
  const isCertain = hasNoun(run) && !isQualified && !isExcluded;
  // Once the conversation is about Oslo, "the Oslo staff" are "the staff".
  const isModifier = isCertain && named.length === 1 && nouns.related.includes(termAt(run.to));
  const rest = isModifier ? message.slice(0, tokens[run.from]?.start) + message.slice(tokens[run.to]?.start) : message;
  return { rows: named, isCertain, rest };
}

const endsClause = ({ text, word }: Token): boolean => /^[,.;:?!—–]$/.test(text) || /^(?:and|then)$/.test(word);

/** Each run of neighbouring tokens that are all words of a row's label. */
function runsOf(row: LabelledRow, tokens: readonly Token[]): Run[] {
  const own = terms(row.label);
  const isWhole = (word = ""): boolean => !isStopWord(word) && own.includes(stem(word));
  // After a whole word of the label, the next may be cut short: "sales rep".
  const isShortened = (word: string): boolean =>
    word.length >= 3 && !isStopWord(word) && own.some((term) => term.startsWith(stem(word)));
  const isOwn = tokens.map(({ word }, at) => isWhole(word) || (isWhole(tokens[at - 1]?.word) && isShortened(word)));
  return isOwn.flatMap((is, from) =>
    is && !isOwn[from - 1] ? { row, from, to: [...isOwn, false].indexOf(false, from) } : [],
  );
}
