/**
 * The closed classes of English that a question is made of. Whatever belongs to a domain comes from the catalog.
 * Bars separate the phrases of a class.
 */
import { exactNumber } from "@weir/core";
import { type WordClass, wordClass } from "@weir/search";
import { isInitialism } from "../link/word-use.ts";
import {
  after,
  cue,
  either,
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
import { RELATING, STATIVE } from "./verbs.ts";

function ofClass(...classes: WordClass[]): Parser<string> {
  const any = token(({ word }) => (classes.some((name) => wordClass(word) === name) ? word : undefined));
  return (input, at) => (isInitialism(input.tokens, at) ? [] : any(input, at));
}

/** Parses a number. A long one stays text, so that no digit is lost. */
export const NUMERAL: Parser<number | string> = token(({ kind, value = "" }) =>
  (kind === "number" || kind === "word" || kind === "quote") && /^-?\d+(?:\.\d+)?$/.test(value)
    ? exactNumber(value)
    : undefined,
);
export const NUMBER = where(NUMERAL, (value) => typeof value === "number") as Parser<number>;
export const ORDINAL = token(({ kind, value }) => (kind === "ordinal" ? Number(value) : undefined));

export const DETERMINER = either(ofClass("article"), words("all|any|some|all of|corresponding|our|my|our own"));
export const POSSESSIVE = words("their|its|his|her|his or her");
export const COPULA = words("is|are|was|were|be|been|being");
const AND = words("and|,|, and|&|+|along with|together with|as well as|, as well as|plus");
export const DISTINCT = words("distinct|different|unique|various|possible");

const STOP = token(({ text }) => (/^[.?!;:\n—–-]$/.test(text) ? text : undefined));

/** Matches at the end of a sentence. */
export const END: Parser<unknown> = (input, at) =>
  at >= input.tokens.length ? [{ value: null, end: at, guesses: [] }] : STOP(input, at);

/** Matches at the end of a sentence, or before a comma. */
export const PAUSE = either(END, words(","));

const AUXILIARY = where(ofClass("auxiliary"), (word) => !word.startsWith("ha"));

/** Parses the "there" of "there are" and "are there". Any other "there" refers to a place that was named. */
const EXISTENTIAL: Parser<unknown> = (input, at) =>
  [at - 1, at + 1].some((index) => wordClass(input.tokens[index]?.word ?? "") === "auxiliary")
    ? words("there")(input, at)
    : [];

const SHOW =
  words(`show|showing|list|listing|find|get|give|giving|tell|telling|see|display|fetch|grab|return|report|select|compute|calculate|
  retrieve|identify|provide|name|check|checking|remind|pull|pull up|pulling up|bring up|look up|find out|work out|break|break down|split|group|compare`);

const MAY_I = sequence(words("can|could|may|might"), words("i|we"), optional(words("please|just")));

export const MARKERS = {
  and: either(
    AND,
    words("vs|vs .|versus|compared to|compared with"),
    onlyBefore(words("including"), either(POSSESSIVE, words("the"))),
  ),
  or: words("or|, or"),
  but: words("but|, but"),
  both: words("both|shared by"),
  not: either(
    ofClass("negation"),
    words(`not yet|no longer|neither|other than|somewhere other than|anywhere other than|anything other than|outside|outside of|
      except for|exclude|apart from|aside from|besides|minus|do not count|do not include|not counting|not including|w / o|zero|missing|lacking|nobody|
      no one|leave out|leaving out|take out|filter out|ignore|ignoring|skip|hide`),
    onlyBefore(words("drop"), words("anyone|anything|any|those|everyone")),
    onlyBefore(
      words("drop|remove"),
      sequence(
        words("the|any"),
        token(() => true),
        optional(token(() => true)),
        words("ones"),
      ),
    ),
  ),
  of: words("of|for"),
  possessive: words("'s|'|’"),
  preposition: either(
    words(
      `in|on|at|to|from|with|w|w /|among|amongst|across|within|into|as|during|about|regarding|re|that|whom|where|through|via|against|due to|because of|in which|for which`,
    ),
    notBefore(words("out of"), PAUSE),
    onlyBefore(words("over"), words("the phone|how many")),
    notBefore(words("under"), either(NUMERAL, words("$|€|£"))),
    (input, at) => (at > 0 ? notBefore(words("whose"), COPULA)(input, at) : []),
  ),
  auxiliary: either(
    AUXILIARY,
    onlyAfter(/^(?:that|which|who|what|much)$/, words("can|could|would")),
    onlyBefore(words("have|has|had"), either(words("we|i|they|you|been|ever|not|never"), NUMERAL)),
  ),
  verb: RELATING,
  /** A verb that needs an object or a subject to be read as `verb`. */
  stative: STATIVE,
  stop: STOP,
  filler: either(
    DETERMINER,
    ofClass("person"),
    onlyBefore(words("just"), either(SHOW, ofClass("question"), words("want|wondering|curious|need"))),
    onlyAfter(/^due$/, words("back")),
    onlyAfter(/^(?:business|economy|first|premium)$/, words("class")),
    after(
      words("the|our|the whole|the entire"),
      words("company|business|firm|bank|library|chain|clinic|practice|hotel|school|club|gym|charity|agency|group"),
    ),
    EXISTENTIAL,
    onlyAfter(/^$/, words("now")),
    words(`please|kindly|thanks|thank you|ok|okay|so|then|(|)|yet|ever|either|actually|really|very|already|so far|to date|
      up to now|at all|in all|anything|something|anyone|anybody|single|individual|one or more|at least one|at least once|exist|exists|
      respectively|here|on record|on file|on our database|in our database|in our system|on the system|stuff|end up|ends up|ended up|on the books|on our books|in the database|in the system|records of|list of|as a list|all up|
      the team|whole company|entire company|company wide|with the figures|with the numbers|
      with figures|with numbers|is fine|are fine|is enough|on our list|in numbers|between them|with the figure|will do|would do|would be great|to know|to see|dr|dr .|mr|mr .|mrs|mrs .|ms|ms .|
      can you|could you|would you|will you|would you mind|do you know|i wonder|i was wondering|if you would|if you could|if you can|
      if possible|when you can|when you get a chance|let me|let us|i would like|i would love|roughly|exactly`),
    onlyBefore(MAY_I, either(SHOW, words("ask|know"))),
  ),
  /** "Currently": the question is about the present, so a table that also holds the past needs a test of its state. */
  now: either(
    onlyAfter(/./, words("now")),
    words("currently|right now|just now|rn|at the mo|at the moment|at present|presently|still|as of today"),
  ),
  request: either(SHOW, after(MAY_I, words("have")), words("what|want|wondering|need|breakdown|breakdown of")),
  which: words("which"),
  who: either(
    words("who"),
    onlyAfter(/^$/, onlyBefore(words("anyone|anybody"), either(ofClass("negation"), words("with")))),
    onlyBefore(words("whose"), COPULA),
    (input, at) => words("whose")(input, at).filter(() => !/\w/.test(input.tokens[at - 1]?.word ?? "")),
  ),
  when: words("when|what date|on what date|what day was|on what day"),
  howMuch: words("how much"),
  count: either(
    words(`how many|number of|numbers of|no . of|no of|num of|# of|#|count|counts|count of|headcount of|how many times|
      number of times|how often`),
    onlyBefore(words("the number|total number"), PAUSE),
    onlyBefore(words("the number|total number|numbers"), words("by|per|for each|of each")),
  ),
  /** The time between two dates of a row. */
  interval: words("days|number of days|how many days|how long|time|turnaround|turnaround time"),
  share: words(
    "percentage|percent|pct|share|proportion|fraction|portion|%|as a percentage|as a percent|as a %|in percent",
  ),
  rate: words("rate|rates"),
  distinct: DISTINCT,
  everything: words("more about|more details|more information|information|info|details|data|everything|all columns"),
  by: words("by|down by|out by|up by|in terms of|based on|according to"),
  each: words(
    "each|every|per|each one|group by|grouped by|broken down by|split by|for different|across different|in different",
  ),
  sort: words("sort|sorted|order|ordered|rank|ranked|arrange|arranged|in order|in the order|leaderboard|ranking"),
  new: words("new"),
  pronoun: either(
    ofClass("pronoun"),
    (input, at) => (EXISTENTIAL(input, at).length > 0 ? [] : words("there")(input, at)),
    words("this|that|these|those|one|ones|his or her|the result|the results|the list|that list|that one|this one"),
  ),
  /** Repeats the last question with a change. */
  again: either(
    words(`what about|how about|what if|same|same thing|same again|same question|same but|same list|again|no ,|nope|nah|nah sorry|my mistake|my bad|no wait|no sorry|meant|no i meant|i wanted|do it|do that|redo|redo that|redo it|
      i mean|instead|make that|make it|change that to|change it to|switch to|try|rather|i would rather`),
    after(words("how"), sequence(words("does|did"), words("that|it"), words("look"))),
  ),
  only: words(
    "only|just|alone|narrow it to|narrow that to|narrow it down to|limit it to|limit that to|filter to|restrict it to",
  ),
  also: either(
    words("also|too|as well|add"),
    onlyAfter(
      /^(?:|and|also|now)$/,
      either(words("include"), onlyBefore(words("with"), either(POSSESSIVE, words("the")))),
    ),
  ),
  more: words("more|next|the rest"),
  /** Whether "the fewest" includes things with a count of zero. */
  withZero: words("including those with none|including zero"),
  withoutZero: words("excluding those with none|excluding zero"),
  /** The question is about all rows, and not just those of the last answer. */
  overall: words("overall|in general|across the board"),
  newTopic: either(
    words("never mind|nevermind|scrap that|scratch that"),
    onlyBefore(
      after(
        words("forget|forget about"),
        token(() => true),
      ),
      PAUSE,
    ),
  ),
} as const satisfies Record<string, Parser<unknown>>;

export type Marker = keyof typeof MARKERS;

export const HIGHEST = "highest|largest|greatest|biggest|maximum|max|maximal";
export const LOWEST = "lowest|smallest|minimum|min|minimal";

export const AGGREGATE = either(
  cue("average|averages|averaging|mean|avg|on average|on average in days|on average , in days|typical", "avg"),
  cue(
    "total|totals|sum|combined|in total|altogether|all together|all told|grand total|add up to|adds up to|add up|sum up",
    "sum",
  ),
  onlyBefore(
    cue("come to|comes to|came to|amount to|amounts to", "sum"),
    either(PAUSE, words("altogether|in total|all told")),
  ),
  cue(HIGHEST, "max"),
  cue(`${LOWEST}|least`, "min"),
);

export const COMPARISON = either(
  cue(
    "more than|greater than|higher than|larger than|bigger than|above|over|exceeding|exceeds|exceed|in excess of|>",
    ">",
  ),
  cue("less than|fewer than|lower than|smaller than|below|under|<", "<"),
  cue("at least|no less than|no fewer than|not less than|greater than or equal to|>=", ">="),
  cue("at most|no more than|not more than|up to|less than or equal to|<=", "<="),
  cue("exactly|equal to|equals|equal|=", "="),
);

export const OR_BEYOND = either(
  cue(
    "or more|or higher|or greater|or above|or over|or later|or older|or longer|or bigger|or better|and up|and above|and over|plus|+",
    ">=",
  ),
  cue(
    "or less|or fewer|or lower|or below|or under|or earlier|or younger|or shorter|or worse|and under|and below",
    "<=",
  ),
);

export const IN_TIME = either(
  cue("after|later than|newer than", ">"),
  cue("before|earlier than|older than|prior to|pre", "<"),
  cue("since|on or after|in or after", ">="),
  cue("before the end of|by the end of|on or before|in or before|until|up to|through", "<="),
);

export const TEXT_MATCH = either(
  cue("contain|contains|containing|include|includes|including|mention|mentions|mentioning|like", {}),
  cue("start with|starts with|starting with|begin with|begins with|beginning with", { at: "start" }),
  cue("end with|ends with|ending with|ending in|ends in", { at: "end" }),
);

/** Parses a sort direction. The value is true for descending. */
export const DIRECTION = either(
  cue(
    `ascending|asc|increasing|alphabetical|alphabetic|alphabetically|lexicographic|lexicographical|lexicographically|low to high|
    lowest to highest|smallest to largest|least to greatest|least to most|lowest first|smallest first|a to z`,
    false,
  ),
  cue(
    `descending|desc|decreasing|reverse alphabetical|reversed alphabetical|reversed lexicographical|high to low|highest to lowest|
    largest to smallest|greatest to least|most to least|highest first|largest first|biggest first`,
    true,
  ),
);
