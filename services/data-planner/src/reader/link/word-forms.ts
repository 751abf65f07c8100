import { editDistance, ownValue } from "@weir/core";
import { splitWords } from "@weir/search";

/** The words of a list that is written with spaces between them. */
export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

const IRREGULAR: ReadonlyMap<string, string> = new Map(
  Object.entries({
    people: "person",
    children: "child",
    men: "man",
    women: "woman",
    movies: "movie",
    ids: "id",
    ups: "up",
    ins: "in",
  }),
);

/** The past forms of irregular verbs, each with its base. */
const BASES: ReadonlyMap<string, string> = new Map(
  `begin began begun,birth born,break broke broken,bring brought,build built,buy bought,choose chose chosen,come came,
  deal dealt,do done,draw drew drawn,drive drove driven,fly flew flown,freeze frozen,get got gotten,give gave given,
  go went gone,grow grew grown,hold held,keep kept,know known,lead led,leave left,lend lent,lose lost,make made,meet met,
  pay paid,ride rode ridden,run ran,see saw seen,sell sold,send sent,show shown,sing sang sung,sit sat,speak spoke spoken,
  spend spent,steal stolen,take took taken,teach taught,win won,withdraw withdrew withdrawn,write wrote written`
    .split(",")
    .map((forms) => forms.trim().split(" "))
    .flatMap(([base = "", ...past]) => past.map((form) => [form, base] as const)),
);

export function singular(word: string): string {
  const irregular = IRREGULAR.get(word);
  if (irregular !== undefined) return irregular;
  if (word.length <= 3 || /(?:ss|us|is)$/.test(word)) return word;
  if (/[^aeiou]ies$/.test(word) && word.length > 4) return `${word.slice(0, -3)}y`;
  return /(?:ss|x|ch|sh|[mtn][pu]?us)es$/.test(word) ? word.slice(0, -2) : word.replace(/s$/, "");
}

export function plural(word: string): string {
  const irregular = [...IRREGULAR].find(([, one]) => one === word)?.[0];
  if (irregular !== undefined) return irregular;
  if (/(?:staff|data|info|stock)$/.test(word)) return word;
  return /[^aeiou]y$/.test(word) ? `${word.slice(0, -1)}ies` : word + (/(?:s|x|ch|sh)$/.test(word) ? "es" : "s");
}

export const isPlural = (word: string): boolean => singular(word) !== word || word === "staff";

/** The endings that turn a verb into a noun or an adjective, each with what takes its place. The first that fits is used. */
const ENDINGS: readonly (readonly [RegExp, string])[] = [
  [/(?<=...)(?:ication|icant|ied)$/, "y"],
  [/ription$/, "rib"],
  [/(?<=sol)ution$/, "v"],
  [/(?<=..m)ission$/, "it"],
  [/(?<=..er)y$/, ""],
  [/(?<=....)(?:at(?:e|ed|ing|ion)|ance|ure|al|ern|ous|e?ly)$/, ""],
  [/(?<=...)(?:ed|ing|(?<!art)e?ment|ion|e)$/, ""],
];

/**
 * The root that "enrolled", "enrolling" and "enrollment" share. A search stemmer is too aggressive: it also merges
 * "manager" with "manage".
 */
export function root(word: string): string {
  const base = BASES.get(word) ?? singular(word);
  // A rate is no rating.
  if (base === "rate") return base;
  const [ending, replacement = ""] = ENDINGS.find(([pattern]) => pattern.test(base)) ?? [];
  const stem = ending ? base.replace(ending, replacement) : base;
  // "Cancelled" is "canceled", but "filled" is not "filed".
  return /^..ll$/.test(stem) ? stem : stem.replace(/(?<=..)(.)\1$/, "$1").replace(/(?<=...)er$/, "r");
}

/** The root of the verb for what a person does, such as that of "drive" for "driver". */
export const deedOf = (noun: string): string | undefined =>
  /...(?:er|or|ee)$/.test(noun) ? root(`${noun.slice(0, -2)}ed`) : undefined;

/** The forms of a verb. It over-generates, so some are not English words. */
export function inflections(verb: string): string[] {
  const stems = [verb, verb.replace(/e$/, ""), verb.replace(/y$/, "i"), verb + verb.at(-1)];
  const irregular = [...BASES].flatMap(([form, base]) => (base === verb ? [form] : []));
  return [verb, `${verb}s`, ...irregular, ...stems.flatMap((stem) => [`${stem}es`, `${stem}ed`, `${stem}ing`])];
}

export const isParticiple = (word: string): boolean => /..[^e]ed$|^used$/.test(word) || BASES.has(word);

/** Whether `short` abbreviates `word`, by truncation ("addr") or by dropping letters ("crs", "apt"). */
export function abbreviates(short: string, word: string): boolean {
  if (short.length < 3 || short.length > word.length - 2 || short[0] !== word[0]) return false;
  if (word.startsWith(short))
    return (short.length <= 4 && word.length - short.length > 2) || (short.length === 5 && word.length > 8);
  if (short.length > 4 || /[aeiou]/.test(short.slice(1))) return false;
  let at = 0;
  for (const letter of word) if (letter === short[at]) at++;
  return at === short.length;
}

/** The words of a name, singular and in lower case: `BillingAddress_line1` has four. */
export const partsOf = (name: string): string[] => splitWords(name).map(singular);

const ABBREVIATIONS: Readonly<Record<string, string>> = Object.fromEntries(
  `acct:account addr:address amt:amount appt:appointment cnt:count cust:customer dept:department desc:description dt:date
  emp:employee flg:flag hrs:hours lvl:level mgr:manager nm:name qty:quantity txn:transaction`
    .split(/\s+/)
    .map((pair) => pair.split(":")),
);

/** The words of a name, with common abbreviations spelled out. */
export const expandedWordsOf = (name: string): string[] =>
  splitWords(name).map((word) => ownValue(ABBREVIATIONS, word) ?? word);

export const expandedPartsOf = (name: string): string[] => expandedWordsOf(name).map(singular);

/**
 * Whether two words are one edit apart. Short words, numbers and first letters must match exactly: Iran is not Iraq,
 * nor Gambia Zambia.
 */
export function isMisspelling(typed: string, held: string): boolean {
  const [a, b] = [typed.toLowerCase(), held.toLowerCase()];
  if (a.length < 5 || a[0] !== b[0] || Math.abs(a.length - b.length) > 1 || /\d/.test(a + b)) return false;
  return editDistance(a, b) === 1;
}
