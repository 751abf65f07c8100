import { isAmount, scoreOf } from "../amounts.ts";
import { isOrdered } from "../dates.ts";
import { wordSet } from "../link/word-forms.ts";
import { aggregateOf, countOf, fieldTerm } from "../reading.ts";
import { hasWord, isPeople, parentsOf } from "../schema.ts";
import { boundOn, quantity } from "./comparisons.ts";
import { HIGHEST, LOWEST, NUMBER } from "./lexicon.ts";
import { column, entity, implied, table } from "./names.ts";
import {
  after,
  before,
  cue,
  either,
  guessing,
  map,
  notBefore,
  onlyAfter,
  onlyBefore,
  optional,
  type Parser,
  sequence,
  token,
  where,
  words,
} from "./parser.ts";
import type { Bound, Phrase, Superlative, Trade } from "./phrase.ts";
import { SUPERLATIVE } from "./scales.ts";
import { storedValues } from "./value-tests.ts";
import { verbs } from "./verbs.ts";

const MAX_TOP = 1000;
const QUANTITIES = wordSet("quantity unit");

const traded: Parser<Trade> = map(
  implied(
    (each) =>
      isAmount(each) &&
      hasWord(each, QUANTITIES) &&
      each.words.filter((word) => !/^(?:sold|ordered)$/.test(word)).length === 1,
  ),
  (sold) => {
    const goods = parentsOf(sold.entity).filter((parent) => parent.labels.length > 0 && !isPeople(parent));
    return { kind: "trade", quantity: sold, goods: goods.length === 1 ? goods[0] : undefined };
  },
);

const TRADING = verbs("buy sell purchase");

/** "What is in order 7" asks for the goods. */
const contents: Parser<unknown> = (input, at) =>
  input.tokens[at - 2]?.word === "what" ? onlyBefore(onlyAfter(/^(?:is|was)$/, words("in|on")), entity)(input, at) : [];

/** Parses a verb of buying or selling. Where no column counts the goods, it only relates two things. */
export const TRADE: Parser<Phrase> = either(
  after(either(TRADING, words("ordered"), contents), traded),
  map(notBefore(TRADING, traded), () => ({ kind: "verb" }) as const),
);

const ends = (high: string, low: string): Parser<boolean> => either(cue(high, true), cue(low, false));
const EXTREME = ends(HIGHEST, LOWEST);
const MOST = ends("most", "fewest|least");
const BEST = ends("top|best|strongest|leading", "bottom");
const ANY_END = either(EXTREME, MOST, BEST);

const by = (key: Superlative["by"], end: Parser<boolean>): Parser<Superlative> =>
  map(end, (descending) => ({ kind: "superlative", descending, by: key }));

const ranking: Parser<Superlative> = either(
  by("size", EXTREME),
  by("number", before(MOST, optional(words("times|often|of")))),
  by("merit", BEST),
  // The worst may have the most of something, so only a score can rank them.
  map(
    sequence(
      words("worst|weakest"),
      implied((each) => scoreOf(each.entity) === each),
    ),
    ([, score]): Superlative => ({ kind: "superlative", descending: false, by: fieldTerm(score) }),
  ),
  by(
    "frequency",
    before(either(MOST, BEST), words("common|commonly|frequent|frequently|popular|used|requested|chosen")),
  ),
  by("frequency", ends("busiest|commonest", "quietest|rarest")),
  by(
    "recency",
    ends("most recent|most recently|latest|newest|last", "earliest|first|oldest|longest serving|longest standing"),
  ),
  by(
    "recency",
    map(
      sequence(words("been with us|been here|worked here|with us"), optional(words("the")), words("longest")),
      () => false,
    ),
  ),
  by("imminence", onlyBefore(cue("next", false), after(optional(storedValues), entity))),
  map(SUPERLATIVE, ({ field, said }): Superlative => ({ kind: "superlative", descending: said, by: fieldTerm(field) })),
  // These put the key before the noun: "most borrowed books", "highest priced rooms", "best selling lamps".
  map(
    sequence(
      MOST,
      optional(words("often|frequently|commonly")),
      where(table, ({ form }) => form === "verb"),
    ),
    ([descending, , rows]): Superlative => ({ kind: "superlative", descending, by: countOf(rows.entity) }),
  ),
  map(
    onlyBefore(sequence(ANY_END, column), entity),
    ([
      descending,
      {
        fields: [key],
      },
    ]): Superlative | undefined =>
      isOrdered(key) ? { kind: "superlative", descending, by: fieldTerm(key) } : undefined,
  ),
  map(
    sequence(
      either(ANY_END, cue("worst", false)),
      words("selling|sold|seller|sellers|bought|ordered|purchased"),
      traded,
    ),
    ([descending, , { quantity: sold }]): Superlative => ({
      kind: "superlative",
      descending,
      by: aggregateOf("sum", sold),
    }),
  ),
);

const howMany = where(NUMBER, (count) => Number.isInteger(count) && count > 0 && count <= MAX_TOP);
const first = token(({ kind, value }) => (kind === "id" && value === "1" ? true : undefined));

const anyRanking: Parser<Phrase> = either(
  ranking,
  map(sequence(after(optional(words("top")), howMany), ranking), ([count, rest]) => ({ ...rest, count })),
  map(sequence(notBefore(ranking, words("one")), howMany), ([rest, count]) => ({ ...rest, count })),
  by("frequency", either(first, cue("number one", true))),
  guessing(
    "slight",
    map(
      onlyBefore(
        howMany,
        where(either(table, column), ({ form }) => form === "plural"),
      ),
      (count) => ({ kind: "limit", count }) as const,
    ),
  ),
);

/** Parses a superlative, with the number of rows if it has one. "At least" and "at most" are bounds, and rank nothing. */
export const RANKING: Parser<Phrase> = (input, at) =>
  input.tokens[at - 1]?.word === "at" && /^(?:least|most)$/.test(input.tokens[at]?.word ?? "")
    ? []
    : anyRanking(input, at);

const times = either(before(NUMBER, words("times")), cue("once", 1), cue("twice", 2));
const figure = map(quantity, ({ value, unit }) =>
  typeof value === "number" && (!unit || /^(?:[$€£]|usd|eur|gbp|dollar|euro|pound)$/.test(unit)) ? value : undefined,
);

/** Parses a test of a figure. "At least one" is none: it only says that one exists, as "a" does. */
export const BOUND: Parser<Bound> = where(
  either(
    map(boundOn(figure), ({ op, to }): Bound => ({ kind: "bound", op, value: to })),
    map(boundOn(times), ({ op, to }): Bound => ({ kind: "bound", op, value: to, isTimes: true })),
    cue("multiple|several", { kind: "bound", op: ">", value: 1 }),
    guessing(
      "secondChoice",
      map(
        onlyBefore(after(optional(words("only")), NUMBER), entity),
        (value): Bound => ({ kind: "bound", op: "=", value }),
      ),
    ),
  ),
  ({ op, value }) => !(op === ">=" && value === 1),
);
