/**
 * The closed classes of English that a question is made of. Whatever belongs to a domain comes from the catalog.
 * Bars separate the phrases of a class.
 */
import { exactNumber } from "@weir/core";
import { type Token, type WordClass, wordClass } from "@weir/search";
import { inflections, wordSet } from "../link/word-forms.ts";
import type { Marker } from "./clause.ts";
import { cue, either, isInitialism, notBefore, onlyBefore, type Parser, token, where, words } from "./parser.ts";

function ofClass(...classes: WordClass[]): Parser<string> {
  const any = token(({ word }) => (classes.some((name) => wordClass(word) === name) ? word : undefined));
  return (input, at) => (isInitialism(input, at) ? [] : any(input, at));
}

/** Any form of these verbs. */
export const verbs = (list: string): Parser<string> => words(list.trim().split(/\s+/).flatMap(inflections).join("|"));

export const DETERMINER = either(ofClass("article"), words("all|any|some|all of|corresponding|our|my"));
export const POSSESSIVE = words("their|its|his|her|his or her");
export const COPULA = words("is|are|was|were|be|been|being");
export const AND = words("and|,|, and|&|along with|together with|as well as|, as well as|plus");
export const DISTINCT = words("distinct|different|unique|various|possible");
export const TRADING = verbs("buy bought sell sold purchase");

/**
 * Verbs that say only that two things are related; a key or a value then decides how. Verbs that may select some of the
 * related rows (cancel, fail, leave, win) are left out on purpose.
 */
const RELATING = verbs(`have has had own hold held belong live reside work locate base situate come came make made
  produce write wrote written take took taken play contain include offer provide associate correspond involve
  participate teach taught study go went gone get got give gave given place create appear happen occur found operate
  carry feature stay compose affiliate build built file raise log represent perform conduct originate refer direct
  design supply sit see saw seen need require drive drove driven fly flew flown bring brought`);

/** Verbs that relate two things, but name a state when they have no object: "used cars", "which are open". */
export const STATIVE: ReadonlySet<string> = new Set(
  [
    ...wordSet(`open use attend serve publish release run process done assign handle employ enroll register submit book
  host store receive send sent`),
  ].flatMap(inflections),
);

/** Whether a word is the main verb after an earlier "did", as "open" is in "how many did Ada open?". */
export function isInfinitive(tokens: readonly Token[], at: number): boolean {
  const before = tokens.slice(0, at).map(({ word }) => word);
  return before.includes("did") && !before.includes("have") && !tokens.slice(at).some(({ word }) => word === "have");
}

/** Parses the "there" of "there are" and "are there". Any other "there" refers to a place that was named. */
const EXISTENTIAL: Parser<unknown> = (input, at) =>
  [at - 1, at + 1].some((index) => wordClass(input.tokens[index]?.word ?? "") === "auxiliary")
    ? words("there")(input, at)
    : [];

const STOP = token(({ text }) => (/^[.?!;:\n]$/.test(text) ? text : undefined));

/** Matches at the end of a sentence. */
export const END: Parser<unknown> = (input, at) =>
  at >= input.tokens.length ? [{ value: null, end: at, cost: 0 }] : STOP(input, at);

const ADDS_UP = either(
  words("add up to|adds up to|add up"),
  onlyBefore(words("come to|comes to|amount to|amounts to"), END),
);

export const MARKERS: Readonly<Record<Marker, Parser<unknown>>> = {
  and: either(AND, words("vs|vs .|versus|with their|with its|with the corresponding|including|including their")),
  or: words("or|, or"),
  but: words("but|, but"),
  both: words("both|shared by"),
  not: either(ofClass("negation"), words("not yet|neither|other than|outside|non|except for|exclude|apart from")),
  of: words("of|for"),
  possessive: words("'s|'|’"),
  preposition: either(
    words("in|on|at|to|from|with|by|among|amongst|across|within|into|as|during|about|regarding|that|whom|where"),
    notBefore(words("whose"), COPULA),
  ),
  auxiliary: where(ofClass("auxiliary"), (word) => !word.startsWith("ha")),
  verb: either(
    (input, at) => (ADDS_UP(input, at).length > 0 ? [] : RELATING(input, at)),
    words([...STATIVE].join("|")),
    words("named|called|listed|recorded"),
  ),
  stop: STOP,
  filler: either(
    DETERMINER,
    ofClass("person", "courtesy"),
    EXISTENTIAL,
    words(`yet|ever|either|actually|currently|right now|now|so far|to date|still|in total|altogether|all together|exist|exists|
      respectively|on record|in the database|records of|list of|a list of|one or more|at least one|thanks|
      thank you|ok|okay|so|then|(|)|can you|could you|would you|i would like|anything|to know|to see|
      dr|dr .|mr|mr .|mrs|mrs .|ms|ms .`),
  ),
  request: either(
    where(ofClass("request"), (word) => word !== "look" && word !== "know" && word !== "like"),
    words(
      "what|return|report|select|compute|calculate|retrieve|identify|provide|group|name|find out|look up|pull up|break|break down|breakdown|breakdown of|split",
    ),
  ),
  sort: words("sort|order|rank|arrange"),
  which: words("which"),
  who: either(words("who"), onlyBefore(words("whose"), COPULA)),
  when: words("when"),
  howMuch: words("how much|how much money"),
  addsUp: ADDS_UP,
  count: words(
    "how many|number of|numbers of|total number of|count of|total count of|count|counts|count the number of|the number|total number|headcount",
  ),
  share: words("percentage|percent|share|proportion|fraction|%"),
  rate: words("rate|rates"),
  distinct: DISTINCT,
  everything: words("more about|more details|more information|information|info|details|data|everything|all columns"),
  pronoun: either(
    ofClass("pronoun"),
    (input, at) => (EXISTENTIAL(input, at).length > 0 ? [] : words("there")(input, at)),
    words("this|that|these|those|one|ones|his or her|the result|the results|the list|that one|this one"),
  ),
  again: words(
    "what about|how about|same for|the same for|no ,|nope|sorry|no i meant|i meant|i mean|instead|make that|rather|i would rather",
  ),
  only: words("only|just"),
  also: words("also|too|as well|add"),
  more: words("more|next|the rest"),
  withZero: words("including those with none|including zero"),
  withoutZero: words("excluding those with none|excluding zero"),
  overall: words("overall|in general|never mind|nevermind|all time|of all time"),
};

const HIGHEST = "highest|largest|greatest|biggest|maximum|max|maximal|top";
const LOWEST = "lowest|smallest|minimum|min|minimal|least|fewest";

export const AGGREGATE = either(
  cue("average|mean|avg", "avg"),
  cue("total|sum|total sum|combined|sum of the total|total amount of", "sum"),
  cue(HIGHEST, "max"),
  cue(LOWEST, "min"),
);

/** Parses a superlative. The value is true for the highest, and false for the lowest. */
export const SUPERLATIVE = either(cue(`${HIGHEST}|most`, true), cue(LOWEST, false));
export const EXTREME = either(cue(HIGHEST, true), cue(LOWEST, false));
export const MOST = either(cue("most", true), cue("fewest|least", false));

export const FREQUENT = words(
  "common|commonly|frequent|frequently|often|popular|times|number of times|used|requested|asked for|chosen",
);

export const COMPARISON = either(
  cue("more than|greater than|higher than|larger than|bigger than|above|over|exceeding|exceeds|exceed|>", ">"),
  cue("less than|fewer than|lower than|smaller than|below|under|<", "<"),
  cue("at least|no less than|no fewer than|greater than or equal to|>=", ">="),
  cue("at most|no more than|up to|less than or equal to|<=", "<="),
  cue("exactly|equal to|equals|equal|only|=", "="),
);

export const OR_BEYOND = either(
  cue("or more|or higher|or greater|or above|or later|or older|and up|and above|+", ">="),
  cue("or less|or fewer|or lower|or below|or earlier|or younger|and under", "<="),
);

export const IN_TIME = either(
  cue("after|later than|newer than", ">"),
  cue("before|earlier than|older than|prior to", "<"),
  cue("since|on or after|in or after", ">="),
  cue("on or before|in or before|until|up to|through", "<="),
);

export const TEXT_MATCH = either(
  cue("contain|contains|containing|include|includes|including|mention|mentions|mentioning|like", {}),
  cue("start with|starts with|starting with|begin with|begins with|beginning with", { at: "start" }),
  cue("end with|ends with|ending with|ending in|ends in", { at: "end" }),
);

export const SORTED = words("sorted|ordered|ranked|arranged|sort|order|in order|in the order|listed");

/** Parses a sort direction. The value is true for descending. */
export const DIRECTION = either(
  cue(
    `ascending|asc|increasing|alphabetical|alphabetic|alphabetically|lexicographic|lexicographical|lexicographically|from low to high|
    from lowest to highest|from smallest to largest|from least to greatest|lowest first|smallest first|a to z`,
    false,
  ),
  cue(
    `descending|desc|decreasing|reverse alphabetical|reversed alphabetical|reversed lexicographical|from high to low|
    from highest to lowest|from largest to smallest|from greatest to least|highest first|largest first|biggest first`,
    true,
  ),
);

/** The words for one end of a scale. */
interface End {
  readonly comparative: string;
  readonly superlative: string;
}

/** A dimension such as age or price: the words in the names of columns that hold it, and the words that ask for it. */
export interface Scale {
  readonly columns: string;
  readonly high: End;
  readonly low: End;
  readonly question?: string;
  readonly verbs?: string;
}

const end = (comparative: string, superlative: string): End => ({ comparative, superlative });
const [OLD, YOUNG] = [end("older", "oldest|eldest"), end("younger", "youngest")];

export const SCALES: readonly Scale[] = [
  { columns: "age", high: OLD, low: YOUNG, question: "how old", verbs: "aged" },
  { columns: "birth dob", high: YOUNG, low: OLD },
  {
    columns: "height",
    high: end("taller|higher", "tallest|highest"),
    low: end("shorter|lower", "shortest|lowest"),
    question: "how tall",
  },
  {
    columns: "length duration minute second millisecond",
    high: end("longer", "longest"),
    low: end("shorter", "shortest"),
    question: "how long",
    verbs: "last",
  },
  {
    columns: "distance",
    high: end("longer|further|farther", "longest|furthest|farthest"),
    low: end("shorter|nearer", "shortest|nearest"),
    question: "how far",
  },
  {
    columns: "weight",
    high: end("heavier", "heaviest"),
    low: end("lighter", "lightest"),
    question: "how heavy",
    verbs: "weigh",
  },
  {
    columns: "price cost fee rent fare hourly",
    high: end("more expensive", "most expensive|priciest|dearest|costliest"),
    low: end("cheaper|less expensive", "cheapest|least expensive"),
    verbs: "cost price charge",
  },
  {
    columns: "salary wage pay earning",
    high: end(
      "better paid",
      "highest paid|best paid|highest paying|best paying|top paid|highest earning|top earner|top earners",
    ),
    low: end("worse paid", "lowest paid|worst paid|lowest paying|lowest earning"),
    verbs: "earn pay paid make ask",
  },
  {
    columns: "total amount",
    high: end("bigger|larger", "biggest|largest"),
    low: end("smaller", "smallest"),
    verbs: "worth",
  },
  {
    columns: "rating score star",
    high: end("better rated", "best rated|top rated|highest rated"),
    low: end("worse rated", "worst rated|lowest rated"),
  },
];

/** Parses a word of recency. The value is true for the latest, and false for the earliest. */
export const RECENCY = either(
  cue("most recent|most recently|latest|newest|last", true),
  cue("earliest|first|oldest", false),
);

/** Parses a number. A long one stays text, so that no digit is lost. */
export const NUMERAL: Parser<number | string> = token(({ kind, value = "" }) =>
  (kind === "number" || kind === "word" || kind === "quote") && /^-?\d+(?:\.\d+)?$/.test(value)
    ? exactNumber(value)
    : undefined,
);

export const NUMBER = where(NUMERAL, (value) => typeof value === "number") as Parser<number>;
