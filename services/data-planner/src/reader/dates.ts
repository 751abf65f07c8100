/** What a table's date columns stand for, as far as their names and profiles tell. */

import { root, wordSet } from "./link/word-forms.ts";
import { type Condition, compare, not, present } from "./reading.ts";
import {
  type Entity,
  type Field,
  flagValues,
  hasWord,
  holdsValue,
  isDated,
  isKey,
  isNumeric,
  isStatus,
} from "./schema.ts";

/** Whether a column holds years of the calendar, as against a number of years. */
export function holdsYears(field: Field): boolean {
  const { min = 1000, max = 1000 } = field.column.profile ?? {};
  if (!isNumeric(field) || isKey(field) || Number(max) < 1000 || Number(max) > 2200) return false;
  return field.words.some((word) => /year|^yr$/.test(word) || (/ed$|^built$|^born$/.test(word) && Number(min) > 1000));
}

export const isTemporal = (field: Field): boolean => isDated(field) || holdsYears(field);

export const isOrdered = (field: Field): boolean => isNumeric(field) || isDated(field);

export const hasNulls = ({ column }: Field): boolean => Boolean(column.profile?.nulls);

/** Whether a column has dates on or after a day. */
export const reaches = ({ column: { profile } }: Field, day: string): boolean =>
  [profile?.max ?? "", ...(profile?.values ?? []).map(({ value }) => value)].some((date) => String(date) >= day);

const PLAIN = wordSet("date time timestamp datetime year of at on dt");
const BEGINNINGS = wordSet(
  "created opened placed issued submitted start started hire hired join joined signup registered",
);
const NOT_BEGINNINGS = wordSet("birth dob born due deadline end expiry expires expiration last next updated modified");

/** The columns that may hold the date on which a row begins. */
export function startDatesOf(entity: Entity): Field[] {
  const dates = entity.fields.filter((field) => isTemporal(field) && !hasWord(field, NOT_BEGINNINGS));
  const choices = [
    dates.filter(({ words }) => words.every((word) => PLAIN.has(word) || entity.words.map(root).includes(root(word)))),
    // Tables list their dates in the order in which they occur, and a date that is sometimes missing comes later.
    dates.filter((field, at) => hasWord(field, BEGINNINGS) || (at === 0 && !hasNulls(field))).slice(0, 1),
    entity.fields.filter(isTemporal).length === 1 ? entity.fields.filter(isDeadline) : [],
  ];
  return choices.find((found) => found.length > 0) ?? [];
}

const DEADLINES = wordSet("due deadline");
const COMPLETIONS = wordSet(`paid payment return returned delivered delivery shipped completed completion close closed
  resolved resolution finished settled done`);
const ENDING = /\b(?:end|ended|left|leave|termination|terminated|exit|moved? out)\b/;

const isEnding = ({ words }: Field): boolean => ENDING.test(words.join(" "));

const onlyOne = (fields: readonly Field[]): Field | undefined => (fields.length === 1 ? fields[0] : undefined);

export const isDeadline = (field: Field): boolean => isDated(field) && hasWord(field, DEADLINES);

export const deadlineOf = ({ fields }: Entity): Field | undefined => onlyOne(fields.filter(isDeadline));

export const isCompletion = (word: string): boolean => COMPLETIONS.has(word);

/** The date or the flag that records that a row is finished, if its table has exactly one. */
export const completionOf = ({ fields }: Entity): Field | undefined =>
  onlyOne(
    fields.filter((each) => hasWord(each, COMPLETIONS) && !isDeadline(each) && (isDated(each) || flagValues(each))),
  );

/** The date on which something that lasts, such as a job or a lease, ends. */
export const endDateOf = ({ fields }: Entity): Field | undefined =>
  onlyOne(fields.filter((each) => isDated(each) && isEnding(each)));

/** The condition that a row is still open. Undefined if rows can also end in a way that the completion does not record. */
export function unfinished(entity: Entity): Condition | undefined {
  const completion = completionOf(entity);
  if (!completion || holdsValue(entity, /^(?:cancel|void|withdrawn|rejected|lost|written.off)/i)) return undefined;
  const flag = flagValues(completion);
  return flag ? compare(completion, "=", flag.no) : not(present(completion));
}

/** The condition that a row has not ended, for a table that records that by a date alone. */
export function lasting(entity: Entity): Condition | undefined {
  const end = endDateOf(entity);
  return end && hasNulls(end) && !entity.fields.some(isStatus) ? not(present(end)) : undefined;
}
