import type { Member, Place, Token } from "./state.ts";

/** The tokens that one firing takes, in the order of the member's places. */
export type Tuple = readonly (readonly Token[])[];

/**
 * Takes from a member's places every tuple that a new token makes possible. The token is already in each place of
 * `entered`. `zip`, `key` and `collect` consume what they take; `latest` and `cross` keep it.
 */
export function takeTuples(member: Member, entered: readonly Place[], token: Token): Iterable<Tuple> {
  const { pairing, places } = member;
  if (pairing === "zip") return takeOne(places, () => true);
  if (pairing === "latest") return latest(places);
  if (pairing === "cross") return cross(places, entered);
  if (pairing.kind === "key") return takeOne(places, (candidate) => candidate.key === token.key);
  return pairing.count === undefined ? [] : collect(places, pairing.count);
}

/** For `collect` with no count: all that a stream gave, once it has closed and the other places are filled. */
export function takeClosed(places: readonly Place[], isClosed: (stream: string | undefined) => boolean): Tuple[] {
  const takes = places.map(({ gathers, tokens }) => {
    if (!gathers) return tokens.slice(0, 1);
    const first = tokens.find(({ stream }) => isClosed(stream));
    return first ? tokens.filter(({ stream }) => stream === first.stream) : [];
  });
  if (!isComplete(places, takes)) return [];
  places.forEach((place, i) => {
    const taken = new Set(takes[i]);
    place.tokens = place.tokens.filter((token) => !taken.has(token));
  });
  return [takes, ...takeClosed(places, isClosed)];
}

function isComplete(places: readonly Place[], tuple: Tuple): boolean {
  return places.every((place, i) => place.optional || tuple[i]?.length) && tuple.some((taken) => taken.length > 0);
}

function takeOne(places: readonly Place[], fits: (token: Token) => boolean): Tuple[] {
  const found = places.map(({ tokens }) => tokens.findIndex(fits));
  if (!places.every((place, i) => place.optional || found[i] !== -1)) return [];
  return [places.map(({ tokens }, i) => (found[i] === -1 ? [] : tokens.splice(found[i] as number, 1)))];
}

function latest(places: readonly Place[]): Tuple[] {
  for (const place of places) place.tokens = place.tokens.slice(-1);
  const tuple = places.map(({ tokens }) => [...tokens]);
  return isComplete(places, tuple) ? [tuple] : [];
}

function collect(places: readonly Place[], count: number): Tuple[] {
  const need = (place: Place): number => (place.gathers ? count : 1);
  const required = places.filter((place) => !place.optional);
  const isFull = (place: Place): boolean => place.tokens.length >= need(place);
  const ready = required.length > 0 ? required.every(isFull) : places.some(isFull);
  return ready ? [places.map((place) => place.tokens.splice(0, need(place)))] : [];
}

/**
 * Gives each combination that holds the new token exactly once, by fixing it in one place and excluding it from earlier
 * ones.
 */
function* cross(places: readonly Place[], entered: readonly Place[]): Generator<Tuple> {
  for (const [turn, fixed] of entered.entries()) {
    const choices = places.map((place): (readonly Token[])[] => {
      if (place === fixed) return [place.tokens.slice(-1)];
      if (place.optional && place.tokens.length === 0) return [[]];
      const tokens = entered.slice(0, turn).includes(place) ? place.tokens.slice(0, -1) : place.tokens;
      return tokens.map((token) => [token]);
    });
    yield* product(choices);
  }
}

function* product(choices: readonly (readonly (readonly Token[])[])[]): Generator<Tuple> {
  const [first, ...others] = choices;
  if (first === undefined) return yield [];
  for (const choice of first) for (const rest of product(others)) yield [choice, ...rest];
}
