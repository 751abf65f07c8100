import type { Placed } from "../grammar/phrase.ts";
import { extend, type Scored, scored } from "../guesses.ts";
import type { Outline } from "../outline/outline.ts";
import { outlineOf } from "../outline/outline-of.ts";
import { entitiesTested, entityOf, type Reading, readingOf } from "../reading.ts";
import { chooseColumns, withoutRepeatedParent, withoutSumOfOne } from "./choose-columns.ts";
import { connect } from "./connect.ts";
import { continuityOf } from "./continuity.ts";
import { departuresOf } from "./departures.ts";
import { type Previous, startsFrom } from "./follow-up.ts";
import { group, groupByCurrency, groupByListed, groupByShown } from "./group.ts";
import { withAmounts } from "./implied-amounts.ts";
import { withDates } from "./implied-dates.ts";
import { rank, testGroups } from "./rank.ts";
import { referenceIn } from "./reference.ts";
import { restrict } from "./restrict.ts";
import { sort } from "./sort.ts";
import type { Context, Start, Step } from "./step.ts";

const STEPS: readonly Step[] = [
  chooseColumns,
  restrict,
  group,
  sort,
  testGroups,
  rank,
  groupByShown,
  groupByListed,
  withoutSumOfOne,
  withoutRepeatedParent,
  groupByCurrency,
];

export interface Interpretation {
  readonly reading: Reading;
  readonly isFollowUp: boolean;
  /** Notes for the asker on how words were interpreted. */
  readonly notes: readonly string[];
}

/** The readings that a message's phrases may mean, by themselves or as an edit of the last answer. */
export function interpret(
  phrases: readonly Placed[],
  context: Context,
  previous: Previous | undefined,
): Scored<Interpretation>[] {
  const reference = referenceIn(phrases, context.tokens);
  const continuity = continuityOf(phrases, context.tokens, reference, previous?.reading);
  const read = (last: Previous | undefined): Scored<Interpretation>[] => {
    const within = { ...context, previous: last?.reading };
    const bound = extend(withAmounts(phrases, within), (some) => withDates(some, within));
    return extend(bound, (some) => {
      // A message that could be either, and is taken to follow, is about the last answer's rows.
      const pointer =
        reference ??
        (continuity === "either" ? ({ to: "rows", isPartitive: false, mayStandAlone: true } as const) : undefined);
      const outline = outlineOf(some, context.tokens, last && pointer);
      const starts = outline
        ? extend(scored(outline, ...outline.guesses), () => (last ? startsFrom(last, outline) : freshStart(outline)))
        : [];
      return extend(starts, (start) => completed(start, last?.reading));
    });
  };
  return [
    ...(continuity === "follows" ? [] : read(undefined)),
    ...(previous && continuity !== "fresh" ? read(previous) : []),
  ];
}

function completed({ reading: start, outline }: Start, previous: Reading | undefined): Scored<Interpretation>[] {
  const drafts = STEPS.reduce((sofar, step) => extend(sofar, (reading) => step(reading, outline)), scored(start));
  return extend(extend(drafts, connect), (reading) => {
    const guesses = departuresOf(reading, outline, previous);
    return guesses ? scored({ reading, isFollowUp: previous !== undefined, notes: outline.notes }, ...guesses) : [];
  });
}

/** Starts a new reading, about the table that the message gives the most weight. */
function freshStart(outline: Outline): Scored<Start>[] {
  const { asked, has, restrictions, ranking, trade, each = [], tables } = outline;
  const key = typeof ranking?.by === "object" ? [entityOf(ranking.by)] : [];
  const denied = restrictions.flatMap(({ isDenied, things }) => (isDenied ? things : []));
  const candidates = [
    ...(outline.subject ? [outline.subject] : []),
    ...asked.map(entityOf),
    ...(has.has("rate") ? [] : [...each.filter(({ kind }) => kind === "things").map(entityOf), ...tables]),
    ...key,
    ...restrictions.flatMap(({ where }) => where.flatMap(entitiesTested)),
    ...tables,
    ...(trade ? [trade.quantity.entity] : []),
    ...(outline.countsThem ? [...outline.by, ...each].map(entityOf) : []),
  ];
  const subject = candidates.find((each) => !denied.includes(each));
  return subject ? scored({ reading: readingOf(subject), outline }) : [];
}
