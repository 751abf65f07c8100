import { hasNulls, isTemporal, reaches, startDatesOf } from "../dates.ts";
import type { Span } from "../grammar/periods.ts";
import { type Column, entitiesIn, type Phrase, type Placed, type Superlative, test } from "../grammar/phrase.ts";
import { extend, type Scored, scored } from "../guesses.ts";
import { shift } from "../link/calendar.ts";
import { eventsFor, rootKey } from "../link/thesaurus.ts";
import { isParticiple, root, wordSet } from "../link/word-forms.ts";
import { followsSubject } from "../link/word-use.ts";
import { CONNECTIVES } from "../outline/word-order.ts";
import { type Condition, fieldTerm, not, present } from "../reading.ts";
import { type Field, hasWord, isDated, isNumeric, isStatus } from "../schema.ts";
import { likelyDates } from "./likely-dates.ts";
import type { Context } from "./step.ts";

interface Binding {
  readonly phrases: readonly Placed[];
  /** The first date that was chosen. Later phrases that name none share it. */
  readonly date?: Field;
}

const ORDER = ["interval", "time", "superlative", "period", "when"] as const;
const AGES = wordSet("age birth dob");

/** Gives each phrase that needs a date its column, in each plausible way. */
export function withDates(phrases: readonly Placed[], context: Context): Scored<readonly Placed[]>[] {
  const places = ORDER.flatMap((kind) => phrases.flatMap((phrase, at) => (phrase.kind === kind ? [at] : [])));
  const bound = places.reduce(
    (sofar, at) => extend(sofar, (binding) => bind(binding, at, context)),
    scored<Binding>({
      phrases,
      date: phrases.flatMap((phrase) => (phrase.kind === "mention" && isDated(phrase.field) ? [phrase.field] : []))[0],
    }),
  );
  return extend(bound, ({ phrases: all, date }) =>
    all.some((phrase) => datesBeside(phrase, date, context).some((each) => isStatusOf(each, phrase, all, context)))
      ? []
      : withoutEvents(all, context),
  );
}

/**
 * Whether a word was parsed as a status, although it names the date that the message goes by. "Booked last month" does
 * not ask for rows that are still `booked`.
 */
function isStatusOf(date: Field, phrase: Placed, phrases: readonly Placed[], { tokens }: Context): boolean {
  if (phrase.kind !== "test" || phrase.condition.kind !== "is" || !isStatus(phrase.condition.field)) return false;
  const next = phrases[phrases.indexOf(phrase) + 1];
  const said = rootKey(tokens.slice(phrase.start, phrase.end).map(({ word }) => word));
  const event = rootKey(date.words.filter((word) => !/^(?:date|at|on|time)$/.test(word)));
  const isAdjective = next?.kind === "table" && next.start === phrase.end;
  const isVerb = isParticiple(tokens[phrase.start]?.word ?? "") || followsSubject(tokens, phrase.start);
  const namesDate = said === event || (isVerb && eventsFor(said).includes(event));
  return phrase.form !== "named" && !isAdjective && phrase.condition.field.entity === date.entity && namesDate;
}

/** The message's date. Where a phrase is the verb of "have we issued", also the dates that all its table's rows have. */
function datesBeside(phrase: Placed, date: Field | undefined, { tokens }: Context): Field[] {
  const fields = followsSubject(tokens, phrase.start) ? entitiesIn(phrase).flatMap((entity) => entity.fields) : [];
  return [...(date ? [date] : []), ...fields.filter((field) => isDated(field) && !hasNulls(field))];
}

const dateIn = (phrase: Placed | undefined): Field | undefined =>
  phrase?.kind === "column" && isTemporal(phrase.fields[0]) ? phrase.fields[0] : undefined;

const saysDate = ({ start, end }: Placed, { tokens }: Context): boolean =>
  tokens.slice(start, end).some(({ word }) => /date|time|year|day|dob/.test(word));

/** Whether a phrase names a date column by what happened then: "shipped", "cancellations". */
const isEvent = (phrase: Placed | undefined, context: Context): phrase is Placed<Column> =>
  phrase?.kind === "column" &&
  dateIn(phrase) !== undefined &&
  /verb|plural/.test(phrase.form) &&
  !saysDate(phrase, context);

function replaced(binding: Binding, date: Field, changes: Readonly<Record<number, Phrase>>): Binding {
  const phrases = binding.phrases.map(({ start, end, ...old }, at) => ({
    ...(changes[at] ?? (old as Phrase)),
    start,
    end,
  }));
  return { phrases, date: binding.date ?? date };
}

/** What is left of a date column's name once another phrase has taken the column. */
function spent(phrase: Placed | undefined, context: Context, isNoun = false): Phrase {
  if (phrase?.kind !== "column" || saysDate(phrase, context)) return { kind: "filler" };
  if (phrase.form === "verb" || (phrase.form === "singular" && !isNoun)) return { kind: "verb" };
  return { kind: "table", entity: phrase.fields[0].entity, form: "plural" };
}

function bind(binding: Binding, at: number, context: Context): Scored<Binding>[] {
  const { phrases } = binding;
  const phrase = phrases[at] as Placed;
  const event = phrases.findIndex((each) => isEvent(each, context));
  const guessed = (): Scored<Field>[] => {
    const known = binding.date ?? dateIn(phrases[event]);
    return known ? scored(known) : likelyDates(phrases, at, context);
  };
  switch (phrase.kind) {
    case "interval":
      return bindInterval(binding, at);
    case "time":
      return bindTime(binding, at, phrase.span, context);
    case "superlative":
      return phrase.by === "recency" || phrase.by === "imminence"
        ? bindRecency(binding, at, phrase, context)
        : scored(binding);
    case "period": {
      const named = dateIn(phrases[at - 1]);
      return extend(named ? scored(named) : guessed(), (field) =>
        isDated(field)
          ? scored(
              replaced(binding, field, {
                [at]: { ...phrase, field },
                ...(named && !isEvent(phrases[at - 1], context) && { [at - 1]: { kind: "filler" } }),
              }),
            )
          : [],
      );
    }
    default:
      if (phrases.some(dateIn)) return scored(binding);
      return extend(guessed(), (field) => {
        const asked: Placed = {
          kind: "column",
          fields: [field],
          form: "question",
          start: context.tokens.length,
          end: context.tokens.length,
        };
        return scored({ phrases: [...phrases, asked], date: field });
      });
  }
}

/** The average days from one event to another. With one event, they count from the row's start. */
function bindInterval(binding: Binding, at: number): Scored<Binding>[] {
  const { phrases } = binding;
  const average = phrases.findIndex((phrase) => phrase.kind === "aggregate" && phrase.fn === "avg");
  const ends = phrases.flatMap((phrase, index) =>
    dateIn(phrase) && phrases[index + 1]?.kind !== "time" ? [index] : [],
  );
  // Tables list their dates in the order in which they occur.
  const dates = ends
    .flatMap((index) => dateIn(phrases[index]) ?? [])
    .sort((a, b) => a.entity.fields.indexOf(a) - b.entity.fields.indexOf(b));
  const until = dates.at(-1);
  const since = dates.length === 2 ? dates[0] : until && startDatesOf(until.entity)[0];
  if (
    average < 0 ||
    ends.length > 2 ||
    !until ||
    !since ||
    since === until ||
    since.entity !== until.entity ||
    ![since, until].every(isDated)
  )
    return [];
  const measure = { kind: "averageDays", entity: until.entity, since, until } as const;
  const used = Object.fromEntries([average, ...ends].map((index) => [index, { kind: "filler" } as const]));
  const isStatusToo = phrases.some(
    (phrase) =>
      phrase.kind === "test" &&
      "field" in phrase.condition &&
      isStatus(phrase.condition.field) &&
      phrase.start < (phrases[ends.at(-1) ?? 0]?.start ?? 0) &&
      phrase.start > (phrases[at]?.start ?? 0) &&
      ends.length === 1,
  );
  return isStatusToo
    ? []
    : scored({ ...replaced(binding, until, { ...used, [at]: { kind: "measure", measure } }), date: undefined });
}

function bindTime(binding: Binding, at: number, span: Span, context: Context): Scored<Binding>[] {
  const { phrases } = binding;
  const nearest = phrases.findLastIndex(
    ({ kind }, index) => index < at && !CONNECTIVES.includes(kind) && kind !== "not",
  );
  const isTouching = phrases[at + 1]?.start === phrases[at]?.end;
  const place = [
    dateIn(phrases[nearest]) ? nearest : -1,
    isTouching && dateIn(phrases[at + 1]) && !saysDate(phrases[at + 1] as Placed, context) ? at + 1 : -1,
    phrases.findLastIndex((phrase, index) => index < at && isEvent(phrase, context)),
  ].find((index) => index >= 0);
  const named = dateIn(phrases[place ?? -1]);
  const known = named ?? binding.date;
  return extend(known ? scored(known) : likelyDates(phrases, at, context), (field) => {
    const condition = during(field, span, context);
    const conditions = [condition, !named && condition ? overlapping(field, span) : undefined];
    const used = place === undefined ? {} : { [place]: spent(phrases[place], context) };
    return conditions.flatMap((each) => (each ? scored(replaced(binding, field, { ...used, [at]: test(each) })) : []));
  });
}

/**
 * The test of a column for a time. A column of years can be tested for whole years only. "In May" is the coming May
 * where that is near, the column reaches it, and the question is not in the past tense.
 */
function during(field: Field, { next, ...said }: Span, { today, tokens }: Context): Condition | undefined {
  const isPast = tokens.some(({ word }) => /^(?:was|were|did|had)$/.test(word));
  const isAhead = next && !isPast && reaches(field, next.from) && next.from < shift(today, 6, "month");
  const { from, to } = isAhead ? next : said;
  const isWholeYears = [from, to].every((bound) => bound?.endsWith("-01-01") ?? true);
  return isNumeric(field) && !isWholeYears ? undefined : { kind: "during", field, from, to };
}

/** For rows with a start and an end date, the condition that they overlap a period. */
function overlapping(start: Field, { from, to }: Span): Condition | undefined {
  const end =
    start.words.includes("start") && start.entity.fields.find((each) => isDated(each) && each.words.includes("end"));
  if (!end || !from || !to) return undefined;
  const goesOn: Condition = { kind: "any", of: [{ kind: "during", field: end, from }, not(present(end))] };
  return { kind: "all", of: [{ kind: "during", field: start, to }, goesOn] };
}

/** "The first", "the last" and "the next" rank by a date. If that has future values, "the last" ranks only past ones. */
function bindRecency(binding: Binding, at: number, ranking: Superlative, context: Context): Scored<Binding>[] {
  const { phrases } = binding;
  const owned =
    phrases[at + 1]?.kind === "table" && dateIn(phrases[at + 2]) && saysDate(phrases[at + 2] as Placed, context);
  const place = [owned ? at + 2 : at + 1, at - 1].find((index) => dateIn(phrases[index]));
  const named = dateIn(phrases[place ?? -1]);
  if (named && place && place > at && saysDate(phrases[place] as Placed, context)) {
    const figure: Phrase = { kind: "aggregate", fn: ranking.descending ? "max" : "min" };
    const alternatives = [{ ...ranking, by: "size" } as const, ...(ranking.count ? [] : [figure])];
    return alternatives.flatMap((each) => scored(replaced(binding, named, { [at]: each })));
  }
  const asksWhen = phrases.some(({ kind }) => kind === "when");
  const asked = phrases.find((phrase) => asksWhen && isEvent(phrase, context));
  const known = named ?? (phrases[at + 1]?.kind === "table" ? undefined : dateIn(asked));
  return extend(known ? scored(known) : likelyDates(phrases, at, context), (field) => {
    const isAboutAge =
      context.tokens[(phrases[at]?.end ?? 0) - 1]?.word === "oldest" &&
      field.entity.fields.some((each) => hasWord(each, AGES));
    const tomorrow = shift(context.today, 1, "day");
    const isNext = ranking.by === "imminence";
    if (isAboutAge || (isNext && !reaches(field, context.today))) return [];
    const isMixed = ranking.descending && isDated(field) && reaches(field, tomorrow);
    const among = isNext ? { from: context.today } : isMixed ? { to: tomorrow } : undefined;
    const bound: Superlative = {
      ...ranking,
      by: fieldTerm(field),
      among: among && { kind: "during", field, ...among },
    };
    const isAsked = asksWhen && phrases[place ?? -1] === asked;
    const used = place === undefined || isAsked ? {} : { [place]: spent(phrases[place], context, place > at) };
    return scored(replaced(binding, field, { ...used, [at]: bound }));
  });
}

/** Reads each event that dates nothing as the test that it has happened, unless the message asks when. */
function withoutEvents(phrases: readonly Placed[], context: Context): Scored<readonly Placed[]>[] {
  const asksWhen = phrases.some(({ kind }) => kind === "when");
  // A bare "open" or "close" is no name for `opened_on`.
  const isBareVerb = (phrase: Placed): boolean =>
    phrase.kind === "column" &&
    phrase.form === "singular" &&
    isDated(phrase.fields[0]) &&
    !saysDate(phrase, context) &&
    phrase.end === phrase.start + 1 &&
    isParticiple(phrase.fields[0].words[0] ?? "");
  if (!asksWhen && phrases.some(isBareVerb)) return [];
  const at = phrases.findIndex(
    (phrase, index) => isEvent(phrase, context) && !(asksWhen && !phrases.slice(index + 1).some(dateIn)),
  );
  const event = phrases[at];
  if (event?.kind !== "column") return scored(phrases.filter(({ kind }) => kind !== "filler"));
  const [{ start, end }, [date]] = [event, event.fields];
  // A status of the same name says more exactly whether it has happened.
  const said = root(context.tokens[start]?.word ?? "");
  const isStatusToo = date.entity.fields.some(({ column }) =>
    column.profile?.values.some(({ value }) => root(String(value).toLowerCase()) === said),
  );
  if (isStatusToo && hasNulls(date)) return [];
  const meant: Phrase = hasNulls(date)
    ? test(present(date), event.form === "plural" ? "noun" : "bare")
    : { kind: "table", entity: date.entity, form: event.form === "plural" ? "plural" : "verb" };
  return extend(scored(phrases.with(at, { ...meant, start, end }), hasNulls(date) ? "presence" : "slight"), (rest) =>
    withoutEvents(rest, context),
  );
}
