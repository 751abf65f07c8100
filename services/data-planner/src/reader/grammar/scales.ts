/** Words that imply a column by what it measures: "heaviest" a weight, "earns" a salary, "revenue" money that came in. */

import { isAdditive, isMoney, perUnitOf, sizeOf, unitOf, worthOf } from "../amounts.ts";
import { isOrdered } from "../dates.ts";
import { wordSet } from "../link/word-forms.ts";
import { type Field, hasWord, isKey, isStaff, isText } from "../schema.ts";
import { DETERMINER } from "./lexicon.ts";
import { implied, table, unlessColumn } from "./names.ts";
import { after, either, guessing, map, memoized, notBefore, type Parser, where, words } from "./parser.ts";
import type { Column } from "./phrase.ts";
import { verbs } from "./verbs.ts";

type Degrees = readonly [comparative: string, superlative: string];

/** A dimension such as age or price: the columns that hold it, and the words for it and for its two ends. */
interface Scale {
  holds(field: Field): boolean;
  readonly high: Degrees;
  readonly low: Degrees;
  readonly nouns?: string;
  readonly verbs?: string;
  readonly question?: string;
}

/** Accepts a column with one of these words in its name or among its synonyms, or with a unit of this dimension. */
function named(names: string, dimension?: string): Scale["holds"] {
  const set = wordSet(names);
  return (field) =>
    isOrdered(field) &&
    !isKey(field) &&
    (hasWord(field, set) ||
      (field.column.synonyms ?? []).some((name) => set.has(name)) ||
      (dimension !== undefined && unitOf(field)?.dimension === dimension));
}

const [OLD, YOUNG]: readonly [Degrees, Degrees] = [
  ["older", "oldest|eldest"],
  ["younger", "youngest"],
];
const isWage = named("salary wage pay earning");
const isPay = (field: Field): boolean =>
  isWage(field) || (isStaff(field.entity) && perUnitOf(field) !== undefined && isMoney(field));
const isPrice = named("price cost fee rent fare premium rate");
const isWorth = (field: Field): boolean => worthOf(field.entity).includes(field);

const SCALES: readonly Scale[] = [
  { holds: named("age"), high: OLD, low: YOUNG, question: "how old", verbs: "aged" },
  { holds: named("birth dob"), high: YOUNG, low: OLD },
  {
    holds: named("height elevation"),
    high: ["taller|higher", "tallest|highest"],
    low: ["shorter|lower", "shortest|lowest"],
    question: "how tall|how high",
  },
  {
    holds: named("length duration night", "time"),
    high: ["longer", "longest"],
    low: ["shorter", "shortest"],
    nouns: "length|duration|length of stay",
    question: "how long",
    verbs: "last",
  },
  {
    holds: named("distance mileage"),
    high: ["longer|further|farther", "longest|furthest|farthest"],
    low: ["shorter|nearer", "shortest|nearest"],
    question: "how far",
  },
  {
    holds: named("weight", "mass"),
    high: ["heavier", "heaviest"],
    low: ["lighter", "lightest"],
    nouns: "weight|weights",
    question: "how heavy",
    verbs: "weigh",
  },
  {
    holds: (field) => isMoney(field) && !isWage(field) && (isPrice(field) || isWorth(field)),
    high: ["more expensive|dearer|pricier", "most expensive|priciest|dearest|costliest|most valuable"],
    low: ["cheaper|less expensive", "cheapest|least expensive"],
    verbs: "cost price charge",
  },
  {
    holds: isPay,
    high: [
      "better paid",
      "highest paid|best paid|highest paying|best paying|top paid|highest earning|top earner|top earners|highest earner|highest earners",
    ],
    low: ["worse paid", "lowest paid|worst paid|lowest paying|lowest earning"],
    nouns: "pay|wage|wages|hourly pay",
    verbs: "earn pay make ask",
  },
  {
    holds: (field) => sizeOf(field.entity).includes(field),
    high: ["bigger|larger", "biggest|largest"],
    low: ["smaller", "smallest"],
    nouns: "size|sizes",
    question: "how big|how large",
  },
  {
    holds: named("rating score star"),
    high: ["better rated", "best rated|top rated|highest rated"],
    low: ["worse rated", "worst rated|lowest rated"],
    verbs: "score rate",
  },
];

function onScale<T>(said: (scale: Scale) => Parser<T> | undefined): Parser<{ field: Field; said: T }> {
  const parsers = SCALES.flatMap((scale) => {
    const [lead, measured] = [said(scale), implied(scale.holds)];
    const parser: Parser<{ field: Field; said: T }> = (input, at) =>
      (lead?.(input, at) ?? []).flatMap(({ value, end }) =>
        measured(input, end).map((match) => ({ ...match, value: { field: match.value, said: value } })),
      );
    return lead ? [parser] : [];
  });
  return memoized(guessing("scale", either(...parsers)));
}

const adjective = (degree: 0 | 1): Parser<{ field: Field; said: boolean }> =>
  onScale(({ high, low }) =>
    either(
      map(words(high[degree]), () => true),
      map(words(low[degree]), () => false),
    ),
  );

/** These parse an adjective, with each column that it may measure. `said` is true for the high end. */
export const COMPARATIVE = adjective(0);
export const SUPERLATIVE = where(adjective(1), ({ field }) => field.derived?.kind !== "age");

const columnOn = (form: Column["form"], said: (scale: Scale) => Parser<unknown> | undefined): Parser<Column> =>
  map(onScale(said), ({ field }): Column => ({ kind: "column", fields: [field], form }));

/** The tables whose money a business takes in. */
const TAKINGS =
  wordSet(`order sale invoice bill payment booking reservation deal opportunity subscription appointment charge
  shipment transaction line item visit lesson rental enrollment enrolment job session donation gift ticket registration fill repair`);
const isTakings = (field: Field): boolean =>
  TAKINGS.has(field.entity.words.at(-1) ?? "") && isAdditive(field) && !field.words.includes("cost");

const PLACES = wordSet("city town location office site venue");
const placeColumn = after(
  words("where"),
  implied((each) => isText(each) && hasWord(each, PLACES)),
);

/** Parses "where" as a place column, but only with a verb such as "live". "Where is parcel 7" is left to a tracking agent. */
const place: Parser<Column> = (input, at) =>
  input.tokens.some(({ word }) => /^(?:lives?|based|located|from|held)$/.test(word)) &&
  !/\w/.test(input.tokens[at - 1]?.word.replace(/^and$/, "") ?? "")
    ? map(placeColumn, (field): Column => ({ kind: "column", fields: [field], form: "question" }))(input, at)
    : [];

const money = (lead: Parser<unknown>, form: Column["form"], accept: (field: Field) => boolean): Parser<Column> =>
  map(
    guessing(
      "moneyWord",
      after(
        lead,
        implied((field) => isWorth(field) && accept(field)),
      ),
    ),
    (field): Column => ({
      kind: "column",
      fields: [field],
      form,
      isSum: field.derived?.kind === "product" || (isAdditive(field) && accept !== isMoney),
    }),
  );

export const SCALE_COLUMN: Parser<Column> = memoized(
  unlessColumn(
    either(
      guessing(
        "slight",
        columnOn("singular", ({ nouns }) => (nouns ? words(nouns) : undefined)),
      ),
      columnOn("question", ({ question }) => (question ? words(question) : undefined)),
      columnOn("verb", (scale) => (scale.verbs ? verbs(scale.verbs) : undefined)),
      money(
        words(
          "revenue|revenues|sales|takings|turnover|income|gross sales|gross revenue|gross takings|sales revenue|sales value",
        ),
        "singular",
        isTakings,
      ),
      money(words("spend|spending|money|$|€|£|dollar value|dollar amount"), "singular", isAdditive),
      money(verbs("spend"), "verb", isAdditive),
      money(
        notBefore(verbs("raise take make earn bring-in come-in collect receive give"), either(DETERMINER, table)),
        "verb",
        isTakings,
      ),
      money(verbs("owe"), "verb", (field) => /outstanding|balance|due/.test(field.words.join())),
      place,
      money(words("value|values|amount|amounts|cost|costs|bill|bills"), "singular", isMoney),
      money(either(verbs("pay"), words("worth|valued")), "verb", isMoney),
    ),
  ),
);
