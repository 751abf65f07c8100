import type { Held } from "../link/find-values.ts";
import { isParticiple, root, singular } from "../link/word-forms.ts";
import { type Comparison, type Condition, not, type Value } from "../reading.ts";
import {
  endOf,
  type Field,
  flagValues,
  isDated,
  isLabel,
  isMoney,
  isNumeric,
  isOwnKey,
  isPeople,
  isQuantity,
  isReference,
  isText,
} from "../schema.ts";
import { unitNamed, unitOf } from "../units.ts";
import type { Filter } from "./clause.ts";
import {
  amount,
  amountOf,
  boundOn,
  comparative,
  compare,
  comparedTo,
  fragment,
  MAX_LISTED_VALUES,
  rangeTest,
  testOf,
} from "./column-tests.ts";
import { COMPARISON, COPULA, DETERMINER, isInfinitive, MARKERS, NUMERAL, STATIVE, verbs } from "./lexicon.ts";
import { determiners, entity, field, implied, impliedDate, scaleVerb } from "./nouns.ts";
import {
  after,
  andThen,
  assume,
  cue,
  doubt,
  either,
  map,
  memoized,
  mention,
  notBefore,
  optional,
  type Parser,
  sequence,
  token,
  upTo,
  where,
  words,
} from "./parser.ts";
import { during, MONTH, type Span, span, UNIT } from "./periods.ts";

const filter = (condition: Condition): Filter => ({ kind: "filter", condition });
const bare = (found: Filter): Filter => ({ ...found, isBare: true });
const negated = (found: Filter): Filter => ({ ...found, condition: not(found.condition) });

/** What may stand between a column and its test. */
const gap = memoized(
  upTo(3, either(COPULA, DETERMINER, words("of|which|that|as|has|have|in|on|at|by|from|to|named|called|:|either|="))),
);

/** The same before a number or a time, which brings its own preposition. */
const shortGap = memoized(upTo(3, either(COPULA, DETERMINER, words("of|which|that|as|has|have|at|:|either|="))));

const held = mention(({ values }) => values);

/** "Brazil", or "Brazil, Chile or Peru". */
export const heldValues: Parser<Filter & Pick<Held, "field" | "isDerived">> = memoized(
  andThen(held, (first) => {
    const another = after(
      sequence(words("or|nor|,|, or|/"), optional(words("in|from|by|the|a"))),
      where(held, (next) => next.field === first.field),
    );
    return map(upTo(MAX_LISTED_VALUES, another), (others) => ({
      ...filter({ kind: "is", field: first.field, values: [first, ...others].flatMap(({ values }) => values) }),
      field: first.field,
      isDerived: first.isDerived,
      notes: [first, ...others].flatMap(({ note }) => note ?? []),
    }));
  }),
);

/** A loose name is the surer for a test that fits its column. */
const confirmedField: Parser<Field> = (input, at) =>
  field(input, at).map((match) => ({ ...match, cost: match.cost * 0.4 }));

function affirmedOrDenied(gap: Parser<unknown>, test: Parser<Filter>): Parser<Filter> {
  const denial = sequence(words("not|other than|!=|<>|does not|do not"), gap);
  return after(either(gap, sequence(gap, words("equal to|equals"))), either(test, map(after(denial, test), negated)));
}

/** A column and then its test: "whose country is not Brazil", "a price above 5 or below 1". */
const columnFirst: Parser<Filter> = either(
  andThen(either(field, scaleVerb), (subject) => affirmedOrDenied(shortGap, map(testOf(subject), filter))),
  andThen(confirmedField, (subject) =>
    affirmedOrDenied(
      // "The name of the Orion project" asks for the name.
      (input, at) => doubt(words("of the")(input, at).length > 0 ? 0.25 : 0, gap)(input, at),
      where(heldValues, (found) => found.field === subject),
    ),
  ),
  andThen(either(field, scaleVerb), (subject) => {
    const twice = after(shortGap, sequence(testOf(subject), words("and|but|or"), optional(COPULA), testOf(subject)));
    // No value is both 1 and 2, nor any day in two months.
    return doubt(
      0.05,
      map(twice, ([a, joint, , b]) => {
        if (joint === "or") return filter({ kind: "any", of: [a, b] });
        return a.kind === "compare" && b.kind === "compare" && overlap(a, b)
          ? filter({ kind: "all", of: [a, b] })
          : undefined;
      }),
    );
  }),
);

function overlap(...bounds: readonly { op: Comparison; value: Value }[]): boolean {
  const [low, high] = [">", "<"].map((sign) => bounds.find(({ op }) => op.startsWith(sign)));
  return Number(low?.value) < Number(high?.value);
}

const quantity = where(field, isQuantity);

/** A value or a number and then its column: "the Rock genre", "more than 100 seats", "'x' in their name". */
const columnLast: Parser<Filter> = either(
  andThen(sequence(COMPARISON, determiners, quantity, optional(words("of"))), ([op, , subject]) =>
    map(amountOf(subject), (value) => filter(compare(subject, op, value))),
  ),
  andThen(
    sequence(
      either(cue("greater|higher|larger|more", ">"), cue("lower|smaller|less|fewer", "<")),
      quantity,
      words("than"),
    ),
    ([op, subject]) => map(comparedTo(subject, op), filter),
  ),
  map(sequence(either(cue("above average", ">"), cue("below average", "<")), quantity), ([op, subject]) =>
    filter({ kind: "versusAverage", field: subject, op }),
  ),
  map(sequence(heldValues, optional(sequence(words("as"), determiners)), confirmedField), ([found, , named]) =>
    found.field === named && !found.isDerived ? found : undefined,
  ),
  map(sequence(boundOn(NUMERAL), optional(words("in|of")), quantity), ([{ op, value }, , subject]) =>
    filter(compare(subject, op, value)),
  ),
  doubt(
    0.3,
    map(sequence(NUMERAL, optional(words("in")), quantity), ([value, , subject]) =>
      filter(compare(subject, "=", value)),
    ),
  ),
  map(after(words("out of"), quantity), (subject) => filter(compare(subject, "<=", 0))),
  doubt(
    0.15,
    map(
      after(
        words("in"),
        where(quantity, ({ column }) => column.profile?.min === 0),
      ),
      (subject) => filter(compare(subject, ">", 0)),
    ),
  ),
  doubt(
    0.1,
    map(sequence(fragment, words("in"), determiners, where(field, isText)), ([text, , , subject]) =>
      filter({ kind: "contains", field: subject, text }),
    ),
  ),
);

/**
 * A value with no column. A bare number is seldom a text. A verb that is not a participle is a command, as in "reject
 * claim 7", unless it has a subject or is the noun of a figure, as in "did we reject" and "rejection rate".
 */
const bareValue: Parser<Filter> = (input, at) =>
  heldValues(input, at).flatMap(({ value, end, cost }) => {
    const { kind, word = "" } = input.tokens[at] ?? {};
    const hasSubject = /^(?:we|they|he|she|i)$/.test(input.tokens[at - 1]?.word ?? "");
    const isNoun =
      singular(word) !== word ||
      (either(MARKERS.rate, MARKERS.count, field)(input, end).length > 0 && entity(input, end).length === 0);
    if (value.isDerived && !hasSubject && !isNoun) return [];
    if (STATIVE.has(word) && isInfinitive(input.tokens, at)) return [];
    const isDirected = /^(?:from|to|into)$/.test(input.tokens[at - 1]?.word ?? "");
    if (endOf(value.field) && isDirected) return [];
    const guess = end === at + 1 && kind === "number" ? 0.7 : endOf(value.field) ? 0.35 : 0.1;
    return [{ value: bare(value), end, cost: cost + guess }];
  });

/** "From Leeds" and "to Hull", in a table that has an origin and a destination. */
const directed: Parser<Filter> = andThen(
  either(
    map(either(words("from|out of"), sequence(verbs("depart leave left"), optional(words("from")))), () => "from"),
    map(either(words("to|into"), sequence(verbs("arrive land"), words("in|at"))), () => "to"),
  ),
  (end) =>
    map(
      where(heldValues, (found) => endOf(found.field) === end),
      bare,
    ),
);

/** The number in "book 12" or "#12", which is the key of the table just named. "Books 2020" is no one book. */
const numbered: Parser<Filter> = (input, at) => {
  const noun = input.tokens[at - 1]?.word ?? "";
  const named = input.entities.filter(({ end }) => end === at).map(({ value }) => value);
  const isMarked = input.tokens[at]?.kind === "id";
  const owners = named.length === 0 && isMarked ? input.scope : named;
  const id = either(
    after(
      optional(words("number|no|no .|id")),
      where(NUMERAL, (value) => /^\d+$/.test(String(value))),
    ),
    token(({ kind, value }) => (kind === "id" ? Number(value) : undefined)),
  );
  const ids = where(
    sequence(id, upTo(MAX_LISTED_VALUES, after(words("and|or|,"), id))),
    ([, others]) => isMarked || others.length > 0 || singular(noun) === noun,
  );
  const isNumber = ({ words: name, entity: { words: own } }: Field): boolean =>
    /^(?:number|no|num)$/.test(name.filter((word) => !own.includes(word)).join(" "));
  // A table may have a number that people use besides its key.
  const keys = owners.flatMap(({ fields }) =>
    fields.filter((each) => (isOwnKey(each) && isNumeric(each)) || isNumber(each)),
  );
  const holding = (key: Field): Parser<Filter> =>
    map(ids, (found) =>
      filter({ kind: "is", field: key, values: found.flat().map((each) => (isNumeric(key) ? each : String(each))) }),
    );
  return either(...keys.map(holding))(input, at);
};

const MAX_AGE = 120;

/** "over 800 EUR" tests money, and "under 5 kg" a weight. With no unit, it is what was tested last, an age or money. */
const bareRange: Parser<Filter> = (input, at) => {
  const [said] = after(optional(either(COMPARISON, words("between"))), amount)(input, at);
  if (!said) return [];
  const isAge = (each: Field): boolean => each.words.includes("age") && Number(said.value.value) <= MAX_AGE;
  const isLikely = (each: Field): boolean => input.usedFields.includes(each) || (isAge(each) && isPeople(each.entity));
  const measured = implied(
    (each) =>
      isQuantity(each) && (isLikely(each) || isMoney(each) || isAge(each) || Boolean(each.column.unit ?? unitOf(each))),
  );
  const tests = andThen(measured, (subject) => map(rangeTest(subject), (condition) => ({ subject, condition })));
  return notBefore(tests, either(after(determiners, entity), MARKERS.count, MONTH, UNIT))(input, at).map(
    ({ value, end }) => {
      const hasUnit = input.tokens.slice(at, end).some(({ word }) => unitNamed(word) || singular(word) === "year");
      return { value: bare(filter(value.condition)), end, cost: isLikely(value.subject) ? 0 : hasUnit ? 0.1 : 0.3 };
    },
  );
};

/** Rows that have a start and an end may begin in a time, or only last into it. */
function lasting(start: Field, { from, to }: Span): Condition | undefined {
  const end =
    start.words.includes("start") && start.entity.fields.find((each) => isDated(each) && each.words.includes("end"));
  if (!end || !from || !to) return undefined;
  const goesOn: Condition = {
    kind: "any",
    of: [{ kind: "during", field: end, from }, not({ kind: "present", field: end })],
  };
  return { kind: "all", of: [{ kind: "during", field: start, to }, goesOn] };
}

const timeAlone = andThen(sequence(span, impliedDate), ([said, date]) =>
  map(
    either(
      during(date, said),
      assume(() => [lasting(date, said)]),
    ),
    (condition) => condition && bare(filter(condition)),
  ),
);

/** A time with no column. Where the word before it names a date, as "returned" may, that date is meant. */
const bareTime: Parser<Filter> = (input, at) => {
  const start = /^(?:in|on|during)$/.test(input.tokens[at - 1]?.word ?? "") ? at - 1 : at;
  const isNamed = input.fields.some(({ end, value, cost }) => end === start && cost < 0.5 && isDated(value));
  const isId = input.tokens[at]?.kind === "number" && numbered(input, at).length > 0;
  // "Closed last week" is not about the day of creation, in a table that also dates later events.
  const status = input.values.find(({ end }) => end === start && isParticiple(input.tokens[start - 1]?.word ?? ""));
  const mayBeLater = status?.value.field.entity.fields.some((each) => isDated(each) && each.column.profile?.nulls);
  return isId ? [] : doubt(isNamed || mayBeLater ? 0.6 : 0, timeAlone)(input, at);
};

const nullable = where(field, (each) => !isOwnKey(each) && !isLabel(each) && each.column.type !== "boolean");

const presence: Parser<Filter> = either(
  doubt(
    0.35,
    map(
      after(
        words("have a|has a|have an|has an|with a|with an"),
        where(nullable, ({ column }) => Boolean(column.profile?.nulls)),
      ),
      (of) => filter({ kind: "present", field: of }),
    ),
  ),
  doubt(
    0.2,
    map(
      after(
        words("no|without|without a|without an|missing|missing a|missing an"),
        where(nullable, (of) => !isQuantity(of) || Boolean(of.column.profile?.nulls)),
      ),
      (of) => filter(not({ kind: "present", field: of })),
    ),
  ),
);

/** The word that "unpaid" or "inactive" denies. */
const opposite = token(({ word }) => /^(?:un|in)(.{4,})/.exec(word)?.[1]);

/** "active" or "inactive", where that is a yes-or-no column. */
const flag: Parser<Filter> = (input, at) => {
  const holding = (answer: "yes" | "no") => (of: Field) => {
    const values = flagValues(of);
    return values && bare(filter(compare(of, "=", values[answer])));
  };
  const denied = andThen(opposite, (word) => implied((each) => each.words.at(-1) === word));
  return either(map(field, holding("yes")), map(denied, holding("no")))(input, at);
};

/**
 * "Paid" or "unassigned", where a date or a reference is filled in once that happens. A table that also has the word as
 * a status is not read so, since the two may disagree.
 */
const happened: Parser<Filter> = andThen(
  either(
    token(({ word }) => ({ word, isDone: true })),
    map(opposite, (word) => ({ word, isDone: false })),
  ),
  ({ word, isDone }) => {
    if (!isParticiple(word)) return either();
    const isStatus = ({ column }: Field): boolean =>
      column.profile?.values.some(({ value }) => String(value).toLowerCase() === word) ?? false;
    const records = (of: Field): boolean =>
      Boolean(of.column.profile?.nulls) &&
      (isDated(of) || isReference(of) || of.words.at(-1) === "to") &&
      of.words.some((part) => [root(word), `${root(word)}e`].includes(root(part))) &&
      !of.entity.fields.some(isStatus);
    return map(notBefore(implied(records), either(span, words("to|by"))), (of) => {
      const found = bare(filter({ kind: "present", field: of }));
      return isDone ? found : negated(found);
    });
  },
);

/** A business term that stands for a condition, as against a figure. */
const term: Parser<Filter> = (input, at) =>
  map(
    mention(({ terms }) => terms),
    ({ term: name, table, sql = "" }): Filter | undefined => {
      const owner = input.schema.entities.find(({ id }) => id === table);
      const tests = /[<>=]|\b(?:in|like|is|between)\b/i.test(sql.replace(/\bcase\b.*\bend\b|\(.*\)/gis, ""));
      return owner && tests ? bare(filter({ kind: "term", entity: owner, name })) : undefined;
    },
  )(input, at);

export const FILTER: Parser<Filter> = either(
  columnFirst,
  columnLast,
  bareValue,
  doubt(0.05, numbered),
  map(
    andThen(comparative, ({ field: measured, op }) => comparedTo(measured, op)),
    (condition) => bare(filter(condition)),
  ),
  bareRange,
  bareTime,
  presence,
  doubt(0.05, flag),
  doubt(0.3, happened),
  doubt(0.05, directed),
  term,
);
