import { editDistance } from "@weir/core";
import { splitWords } from "@weir/search";

/** The words of a list that is written with spaces between them. */
export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

const IRREGULAR: ReadonlyMap<string, string> = new Map(
  Object.entries({ people: "person", children: "child", men: "man", women: "woman", movies: "movie", ids: "id" }),
);

/** Words that schemas and askers use for one another. */
const SYNONYMS: readonly ReadonlySet<string>[] = [
  "sex gender",
  "phone telephone",
  "film movie",
  "id identifier",
  "price cost",
  "type kind",
  "number no num nbr count",
  "quantity qty",
  "birth born",
  "zip postal",
  "employee staff",
  "salary pay wage",
  "created opened raised filed",
  "hire hired joined started signup registered",
].map(wordSet);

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

/**
 * The root that "enrolled", "enrolling" and "enrollment" share. A search stemmer is too aggressive: it also merges
 * "manager" with "manage".
 */
export function root(word: string): string {
  const base = singular(word);
  const stripped = base.replace(/(?:ed|ing|ment|ion|e|ly)$/, "").replace(/(.)\1$/, "$1");
  return stripped.length >= 3 ? stripped : base;
}

/** The regular inflections of a verb. It over-generates, so some are not English words. */
export function inflections(verb: string): string[] {
  const stems = [verb, verb.replace(/e$/, ""), verb.replace(/y$/, "i"), verb + verb.at(-1)];
  return [verb, `${verb}s`, ...stems.flatMap((stem) => [`${stem}es`, `${stem}ed`, `${stem}ing`])];
}

export const isParticiple = (word: string): boolean => /..ed$|^paid$|^sent$/.test(word);

export function areSynonyms(a: string, b: string): boolean {
  return SYNONYMS.some((group) => group.has(a) && group.has(b));
}

/** Whether `short` abbreviates `word`, by truncation ("addr") or by dropping letters ("dept", "apt"). */
export function abbreviates(short: string, word: string): boolean {
  if (short.length < 3 || short.length > word.length - 2 || short[0] !== word[0]) return false;
  if (word.startsWith(short))
    return (short.length <= 4 && word.length - short.length > 2) || (short.length === 5 && word.length > 8);
  if (short.length > 4 || /[aeiou]/.test(short.slice(2))) return false;
  let at = 0;
  for (const letter of word) if (letter === short[at]) at++;
  return at === short.length;
}

/** The words of a name, singular and in lower case: `BillingAddress_line1` has four. */
export const partsOf = (name: string): string[] => splitWords(name).map(singular);

/**
 * Whether two words are one edit apart. Short words, numbers and first letters must match exactly: Iran is not Iraq,
 * nor Gambia Zambia.
 */
export function isMisspelling(typed: string, held: string): boolean {
  const [a, b] = [typed.toLowerCase(), held.toLowerCase()];
  if (a.length < 5 || a[0] !== b[0] || Math.abs(a.length - b.length) > 1 || /\d/.test(a + b)) return false;
  return editDistance(a, b) === 1;
}
