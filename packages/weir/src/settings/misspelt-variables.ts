import { editDistance, nearestName } from "@weir/core";

const PREFIX = "WEIR_";
const MAX_TYPOS = 2;
const LETTERS_PER_TYPO = 4;

const lettersOf = (name: string): string => [...name].sort().join("");

/**
 * The `WEIR_*` variables that look like typos of a known one, each with that one. Others are ignored: a user may keep a
 * key in `WEIR_KEY`, and Kubernetes sets several for each Service whose name starts with "weir".
 */
export function misspeltVariables(given: readonly string[], known: readonly string[]): [string, string][] {
  return given
    .filter((name) => name.startsWith(PREFIX) && !known.includes(name))
    .map((name): [string, string] => [name, nearestName(name, known) as string])
    .filter(([name, nearest]) => {
      const typos = Math.min(MAX_TYPOS, Math.floor((nearest.length - PREFIX.length) / LETTERS_PER_TYPO));
      const distance = editDistance(name.toUpperCase(), nearest);
      // Two letters that changed places are one typo.
      return distance <= typos || (distance === 2 && lettersOf(name.toUpperCase()) === lettersOf(nearest));
    });
}
