import { type WordClass, wordClass } from "@weir/search";
import type { ColumnAddress } from "../plan/plan.ts";
import { wordSet } from "../reader/link/word-forms.ts";
import type { StoredValues } from "./stored-values.ts";
import { keyOf, type Word, wordsIn } from "./words.ts";

const MAX_PHRASE_WORDS = 6;
/** A longer text is treated as prose, in which not every word can be accounted for. */
const MAX_READ_WORDS = 60;
/** The most columns to query for a phrase. Columns with a complete profile need no query, and do not count. */
const MAX_PROBED_COLUMNS = 16;

export interface Phrase {
  /** As the text spells it. */
  readonly text: string;
  readonly words: readonly Word[];
}

/** A phrase, with the columns that hold a value which it names. */
export interface Mention extends Phrase {
  readonly holders: readonly ColumnAddress[];
}

export interface TextReading {
  readonly mentions: readonly Mention[];
  /** Words outside the mentions that the caller's vocabulary has. */
  readonly known: readonly Word[];
  /** Runs of words that are neither filler, known nor part of a value. */
  readonly unplaced: readonly Phrase[];
}

export interface ReadOptions {
  /** The likeliest first. */
  readonly columns: readonly ColumnAddress[];
  /** Words that name tables, columns or fields. They count as part of a value only when combined with other words. */
  readonly vocabulary: readonly string[];
  readonly values: StoredValues;
}

/** Finds the values that a text names, the longest first, and says which of its words are left over. */
export async function readText(text: string, { columns: all, vocabulary, values }: ReadOptions): Promise<TextReading> {
  const words = wordsIn(text);
  const phraseOf = (run: readonly Word[]): Phrase => ({ text: text.slice(run[0]?.from, run.at(-1)?.to), words: run });
  if (words.length > MAX_READ_WORDS) return { mentions: [], known: [], unplaced: [phraseOf(words)] };
  const isNew = (word: Word): boolean => !word.filler && !vocabulary.includes(word.text);
  const probed = all.filter(({ column }) => !column.profile?.complete).slice(0, MAX_PROBED_COLUMNS);
  const columns = all.filter((address) => address.column.profile?.complete || probed.includes(address));

  // A failed lookup is reported only if a word is left unexplained that the source might have resolved.
  const failures: unknown[] = [];
  const passOver = (error: unknown): undefined => void failures.push(error);

  const phrases = words
    .flatMap((_, start) =>
      words.slice(start, start + MAX_PHRASE_WORDS).map((_word, more) => words.slice(start, start + more + 1)),
    )
    .filter((run) => run.some(isNew))
    .sort((a, b) => b.length - a.length)
    .map(phraseOf);
  const spelled = await Promise.all(
    columns.map((column) =>
      values
        .spelled(
          column,
          phrases.map((phrase) => phrase.text),
        )
        .catch(passOver),
    ),
  );
  const mentions: Mention[] = [];
  const isFree = (word: Word): boolean => !mentions.some((mention) => mention.words.includes(word));
  for (const phrase of phrases) {
    const holders = columns.filter((_, index) => spelled[index]?.has(keyOf(phrase.text)));
    if (holders.length > 0 && phrase.words.every(isFree)) mentions.push({ ...phrase, holders });
  }

  const unplaced: Phrase[] = [];
  for (const phrase of runsOf(words, (word) => isNew(word) && isFree(word)).map(phraseOf)) {
    const partly = await Promise.all(
      columns.map((column) => (isOperator(phrase) ? [] : values.resolve(column, phrase.text).catch(passOver))),
    );
    const holders = columns.filter((_, index) => partly[index]?.length);
    if (holders.length > 0) mentions.push({ ...phrase, holders });
    else unplaced.push(phrase);
  }
  if (unplaced.length > 0 && failures.length > 0) throw failures[0];
  return { mentions, known: words.filter((word) => !word.filler && !isNew(word) && isFree(word)), unplaced };
}

const RESTRICTING: readonly WordClass[] = ["negation", "relation", "condition"];
const COUNTING = wordSet(
  "non outside but or nor other than how many much more most less least top first last each every total average number count",
);

/** Whether a phrase negates, compares or counts. Such a phrase is never taken for a name, even if it matches one. */
export function isOperator({ words }: { readonly words: readonly Pick<Word, "text">[] }): boolean {
  return words.some(
    ({ text }) =>
      COUNTING.has(text) || RESTRICTING.some((name) => name === wordClass(text)) || /^[-#]?\d|[<>=]/.test(text),
  );
}

function runsOf(words: readonly Word[], belongs: (word: Word) => boolean): Word[][] {
  const runs: Word[][] = [];
  for (const [index, word] of words.entries()) {
    if (!belongs(word)) continue;
    const last = runs.at(-1);
    if (last && last.at(-1) === words[index - 1]) last.push(word);
    else runs.push([word]);
  }
  return runs;
}
