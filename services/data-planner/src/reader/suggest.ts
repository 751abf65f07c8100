import { isStopWord, tokenize, wordClass } from "@weir/search";
import { fieldName, things } from "./describe.ts";
import { type Attempt, isUnambiguous, type ReadOptions, readQuestion } from "./read-question.ts";
import { distinctShare, type Entity, type Field, isDated, isKey, isQuantity, isText } from "./schema.ts";

const MAX_SUGGESTIONS = 3;
const MAX_TRIED = 8;
const VALUES_TRIED = 2;

const isCategory = (field: Field): boolean =>
  isText(field) && !isKey(field) && !isDated(field) && distinctShare(field) > 0 && distinctShare(field) <= 0.5;

/** Suggests questions similar to a declined one: the same question with its unplaced words changed or removed, and then others about its tables. */
export function nearQuestions(
  question: string,
  { unplaced, topics, columns }: Attempt,
  fallback: readonly Entity[],
): string[] {
  const [phrase, ...others] = unplaced;
  const values = columns
    .filter(isCategory)
    .flatMap(({ column }) => column.profile?.values.slice(0, VALUES_TRIED) ?? []);
  const swapped =
    phrase === undefined || others.length > 0 || !standsAsValue(phrase, question)
      ? []
      : values.map(({ value }) => question.replace(phrase, () => String(value)));
  const shortened = unplaced
    .reduce((text, words) => text.replace(words, ""), question)
    .replace(/\s+/g, " ")
    .replace(" ?", "?")
    .trim();
  const words = tokenize(shortened).filter(({ kind }) => kind !== "punctuation");
  const dangles =
    isStopWord(words.at(-1)?.word ?? "") || /^(?:article|preposition)$/.test(wordClass(words[0]?.word ?? "") ?? "");
  const isStillWhole = topics.length > 0 && unplaced.length === 1 && !dangles;

  return [
    ...swapped,
    ...(isStillWhole ? [shortened] : []),
    ...(topics.length > 0 ? topics : fallback).flatMap(questionsAbout),
  ];
}

/** Whether a phrase follows a word that a value could follow, so that another value would fit in its place. */
function standsAsValue(phrase: string, question: string): boolean {
  const before = tokenize(question.slice(0, question.indexOf(phrase))).at(-1)?.word ?? "";
  return /^(?:preposition|auxiliary)$/.test(wordClass(before) ?? "") || (/^["'\p{Lu}]/u.test(phrase) && before !== "");
}

function questionsAbout(entity: Entity): string[] {
  const [category] = entity.fields.filter(isCategory);
  const [quantity] = entity.fields.filter(isQuantity);
  return [
    category
      ? `How many ${things(entity)} are there by ${fieldName(category)}?`
      : `How many ${things(entity)} are there?`,
    ...(quantity ? [`What are the top 5 ${things(entity)} by ${fieldName(quantity)}?`] : []),
  ];
}

/** The first few of these questions that have just one reading. */
export async function answerable(questions: readonly string[], options: ReadOptions): Promise<string[]> {
  const found: string[] = [];
  for (const question of [...new Set(questions)].slice(0, MAX_TRIED)) {
    const attempt = await readQuestion(question, { ...options, previous: undefined });
    if (isUnambiguous(attempt) && found.push(question) === MAX_SUGGESTIONS) break;
  }
  return found;
}
