import { completionOf, hasNulls, holdsYears, isTemporal, startDatesOf } from "../dates.ts";
import { entitiesIn, type Placed } from "../grammar/phrase.ts";
import { type Guess, type Scored, scored } from "../guesses.ts";
import { isToOne, joinTrees } from "../join-tree.ts";
import { isParticiple, partsOf, root } from "../link/word-forms.ts";
import { entitiesOf, fieldsTested, termsOf } from "../reading.ts";
import { childrenOf, type Entity, type Field, fieldNamed, isDated, isParty, isStatus, parentsOf } from "../schema.ts";
import type { Context } from "./step.ts";

const offered = (fields: readonly Field[], guess?: Guess): Scored<Field>[] =>
  fields.flatMap((field) => scored(field, guess));

/** The date columns that the phrase at `at` may be about, where the message names none. */
export function likelyDates(phrases: readonly Placed[], at: number, context: Context): Scored<Field>[] {
  const noun = nounOf(phrases, at);
  const stated = statedDate(phrases, context) ?? (noun ? undefined : lastDate(context));
  if (stated) return scored(stated);
  if (noun && startDatesOf(noun).length > 0) return ownDates([noun], phrases);

  const named = [
    ...new Set([...(context.previous ? entitiesOf(context.previous) : []), ...phrases.flatMap(entitiesIn)]),
  ];
  const [links = []] = named[0] ? joinTrees(named[0], named) : [];
  const joined = [...new Set([...named, ...links.flatMap(({ child, parent }) => [child, parent])])];
  // A person's or a company's own date says when they joined, and a time is seldom about that.
  const isDatedRecord = (entity: Entity): boolean =>
    startDatesOf(entity).some((date) => !isParty(entity) || holdsYears(date));
  const finest = (all: readonly Entity[]): Entity[] =>
    [...new Set(all)]
      .filter(isDatedRecord)
      .filter((each, _, dated) => !dated.some((other) => other !== each && isToOne(other, each)));
  const coarsest = (all: readonly Entity[]): Entity[] => [...new Set(all)].filter(isDatedRecord);
  // "Customers last month" and "how many did we get" are about when they joined.
  const verbs = phrases.flatMap(({ kind, start }) =>
    kind === "verb" || kind === "stative" ? [context.tokens[start]?.word ?? ""] : [],
  );
  const isAboutJoining =
    finest(joined).length === 0 &&
    !phrases.some((phrase) => phrase.kind === "table" && phrase.form === "verb") &&
    verbs.every((word) => /^(?:get|got|gain|c[ao]me|add|sign|t[ao][ko]|ha[vsd]|d[oi]|been|creat)/.test(word));
  const joining = joined.filter((each) => isAboutJoining && each === named[0] && startDatesOf(each).length > 0);
  const near = [finest(joined), joining, coarsest(joined.flatMap(parentsOf))].find((found) => found.length > 0);
  if (near) return ownDates(near, phrases);
  return [
    ...offered(coarsest(joined.flatMap(childrenOf)).flatMap(startDatesOf), "distantColumn"),
    ...offered(joined.flatMap(startDatesOf), "doubtfulColumn"),
  ];
}

/** The table whose rows the phrase plainly dates: "the latest order", "new members", "orders last month". */
function nounOf(phrases: readonly Placed[], at: number): Entity | undefined {
  const isRanking = phrases[at]?.kind === "superlative";
  const from = isRanking ? at : phrases.findIndex(({ kind }) => kind === "new");
  const next = phrases
    .slice(from + 1)
    .find(
      (phrase, index, rest) => phrase.kind !== "test" || (phrase.form === "noun" && rest[index + 1]?.kind !== "table"),
    );
  if (from >= 0 && (next?.kind === "table" || next?.kind === "test")) return entitiesIn(next)[0];
  const first = phrases.findIndex(({ kind }) => kind === "table");
  if (isRanking && first >= 0 && first < at) return entitiesIn(phrases[first] as Placed)[0];
  const [entity] = phrases[first] && first === at - 1 ? entitiesIn(phrases[first]) : [];
  const isQualified = phrases.slice(at + 1).some(({ kind }) => kind === "by" || kind === "superlative");
  return entity && !isParty(entity) && !isQualified ? entity : undefined;
}

/** The date that a metric is dated by, or that records a status which the message uses as a verb. */
function statedDate(phrases: readonly Placed[], { schema, previous, tokens }: Context): Field | undefined {
  const measures = [
    ...phrases.flatMap((phrase) => (phrase.kind === "measure" ? [phrase.measure] : [])),
    ...(previous ? termsOf(previous) : []),
  ];
  const declared = measures.flatMap((term) =>
    term.kind === "metric"
      ? (fieldNamed(term.entity, schema.source.metrics?.find(({ name }) => name === term.name)?.datedBy) ?? [])
      : [],
  );
  const isShare = phrases.some(({ kind }) => kind === "share" || kind === "rate");
  const ofStatus = statusesIn(phrases).flatMap(({ field, words }) =>
    field.entity.fields.filter(
      (date) => !isShare && isDated(date) && date.words.some((word) => words.includes(root(word))),
    ),
  );
  // "How much did we refund" finds `refund_amount`, and goes by `refunded_on`.
  const ofVerb = phrases.flatMap((phrase) =>
    phrase.kind === "column" && phrase.form === "verb" && !isDated(phrase.fields[0])
      ? phrase.fields[0].entity.fields.filter(
          (date) => isDated(date) && root(date.words[0] ?? "") === root(tokens[phrase.start]?.word ?? ""),
        )
      : [],
  );
  return declared[0] ?? ofStatus[0] ?? ofVerb[0];
}

/** The statuses that the message tests for, with the roots of their words. */
function statusesIn(phrases: readonly Placed[]): { field: Field; words: string[]; isPast: boolean }[] {
  return phrases.flatMap((phrase, at) => {
    if (phrase.kind !== "test" || phrase.condition.kind !== "is" || !isStatus(phrase.condition.field)) return [];
    const words = phrase.condition.values.length === 1 ? partsOf(String(phrase.condition.values[0])) : [];
    const isVerb = phrases[at + 1]?.kind !== "table" && phrases[at - 1]?.kind !== "not";
    return isVerb || words.length > 1
      ? [
          {
            field: phrase.condition.field,
            words: words.filter((word) => isParticiple(word) || phrase.form === "noun").map(root),
            isPast: isVerb && words.some(isParticiple),
          },
        ]
      : [];
  });
}

/** The date that the last answer was filtered or grouped by. */
function lastDate({ previous }: Context): Field | undefined {
  const periods = previous ? termsOf(previous).flatMap((term) => (term.kind === "period" ? [term.field] : [])) : [];
  return [
    ...(previous?.where.flatMap((each) => (each.kind === "during" ? fieldsTested(each) : [])) ?? []),
    ...periods,
  ].find(isTemporal);
}

/** These tables' start dates. "Finished last week" may as well be about a later date, if the table has one for its end. */
function ownDates(entities: readonly Entity[], phrases: readonly Placed[]): Scored<Field>[] {
  const isShare = phrases.some(({ kind }) => kind === "share" || kind === "rate");
  return entities.flatMap((entity) => {
    const end = completionOf(entity);
    const mayEnd =
      end &&
      isDated(end) &&
      hasNulls(end) &&
      !isShare &&
      statusesIn(phrases).some(
        ({ field, words, isPast }) =>
          field.entity === entity && isPast && !words.includes("cancel") && !words.includes("refund"),
      );
    const isVague =
      phrases.some(({ kind }) => kind === "when") &&
      startDatesOf(entity).some(holdsYears) &&
      childrenOf(entity).length > 0;
    return offered([...startDatesOf(entity), ...(mayEnd ? [end] : [])], isVague ? "doubtfulColumn" : "impliedColumn");
  });
}
