import { both, costOf, type Guess, type Scored } from "../guesses.ts";
import type { Linked } from "../link/link-question.ts";
import type { Entity } from "../schema.ts";
import { type Match, memoized, type Parser } from "./parser.ts";
import { entitiesIn, type Kind, type Phrase, type Placed } from "./phrase.ts";
import { PHRASE } from "./phrases.ts";

const BEAM_WIDTH = 120;
/** A partial parse is dropped if it costs this much more than the best one that ends at the same word. */
const BEAM_DEPTH = 1.3;
/** The cost of each further table during the search, as an estimate of the joins that it will need. */
const TABLE_COST = 0.25;
/** The cost of each phrase during the search, since a longer phrase is more often right than its pieces. */
const PHRASE_COST = 0.04;
/** The kinds of phrase that most questions lack, although their words could often be parsed as one. */
const RARE: ReadonlySet<Kind> = new Set(["number", "position", "more", "sort", "interval", "mention", "limit"]);
const RARE_COST = 0.2;
const WHOLE_COST = 0.25;

interface Parse {
  readonly last?: Placed;
  readonly before?: Parse;
  readonly guesses: readonly Guess[];
  /** The cost so far, plus an estimate of what the phrases will add once they are combined. */
  readonly estimate: number;
  readonly entities: readonly Entity[];
}

/** The cheapest ways to cut a question into phrases, by a beam search from left to right. The likeliest is first. */
export function search(input: Linked): Scored<Placed[]>[] {
  const wholes = input.tokens.flatMap((_, start) =>
    phrasesAt(input, start).flatMap((match) => (isWhole(match, start, input) ? [{ ...match, start }] : [])),
  );
  const beams: Parse[][] = Array.from({ length: input.tokens.length + 1 }, () => []);
  beams[0]?.push({ guesses: [], estimate: 0, entities: input.known });
  for (const start of input.tokens.keys()) {
    const beam = cheapest(beams[start] ?? []);
    const unplaced: Match<Phrase> = { value: { kind: "unplaced" }, end: start + 1, guesses: ["unplaced"] };
    for (const match of beam.length > 0 ? [...phrasesAt(input, start), unplaced] : []) {
      const [last, named] = [{ ...match.value, start, end: match.end }, entitiesIn(match.value)];
      const whole = wholes.find(
        ({ value, start: from, end }) =>
          from < start &&
          end === match.end &&
          !(value.kind === "time" && last.kind === "time" && isPrepositionOnly(input, from, start)),
      );
      const guesses = whole ? both(match.guesses, [whole.value.kind === "time" ? "shadowed" : "piece"]) : match.guesses;
      const cost = costOf({ guesses }) + PHRASE_COST + (RARE.has(last.kind) ? RARE_COST : 0);
      for (const before of beam) {
        // "May 2024" is one time, and not two.
        const isSplit = last.kind === "time" && before.last?.kind === "time";
        const added = named.filter((entity) => !before.entities.includes(entity));
        beams[match.end]?.push({
          last,
          before,
          guesses: both(before.guesses, isSplit ? [...guesses, "piece"] : guesses),
          estimate: before.estimate + cost + added.length * TABLE_COST,
          entities: added.length > 0 ? [...before.entities, ...added] : before.entities,
        });
      }
    }
  }
  return cheapest(beams.at(-1) ?? []).map((parse) => ({ value: phrasesOf(parse), guesses: parse.guesses }));
}

/** Whether a phrase of several words is so sure that parsing its words apart is a guess. */
function isWhole(match: Match<Phrase>, start: number, { tokens }: Linked): boolean {
  const { value } = match;
  const isFixed =
    ["time", "unrestricted", "mention", "again", "superlative"].includes(value.kind) ||
    (value.kind === "test" && !tokens.slice(start, match.end).some(({ word }) => word === "of"));
  const isName =
    (value.kind === "column" || value.kind === "table") && match.guesses.every((guess) => guess === "abridged");
  return match.end > start + 1 && (isName || (isFixed && costOf(match) <= WHOLE_COST));
}

const isPrepositionOnly = ({ tokens }: Linked, from: number, to: number): boolean =>
  tokens.slice(from, to).every(({ word }) => /^(?:in|on|during|from|for|of|within|over|the)$/.test(word));

const phrasesOf = ({ before, last }: Parse): Placed[] => (before && last ? [...phrasesOf(before), last] : []);

/** The phrases that start here, each at its lowest cost. */
export const phrasesAt: Parser<Phrase> = memoized((input, start) => {
  const seen = new Set<string>();
  return PHRASE(input, start)
    .filter(({ end }) => end > start)
    .sort((a, b) => costOf(a) - costOf(b))
    .filter(({ value, end }) => seen.size < seen.add(JSON.stringify([end, value])).size);
});

function cheapest(parses: Parse[]): Parse[] {
  const sorted = parses.sort((a, b) => a.estimate - b.estimate).slice(0, BEAM_WIDTH);
  return sorted.filter(({ estimate }) => estimate <= (sorted[0]?.estimate ?? 0) + BEAM_DEPTH);
}
