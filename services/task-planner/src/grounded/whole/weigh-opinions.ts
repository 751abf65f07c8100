import { total } from "../evidence.ts";

/** How sharply a lead in log-likelihood, of so much for each example, turns into the say. */
const SHARPNESS = 2;
/** Two models err in different places, so even the better one leaves the other some say. */
const MAX_SAY = 0.72;
/** A blunder costs no more than this chance would, or one odd example would decide. */
const LEAST_CHANCE = 1e-4;

/** The chance that a model gave to each of some accepted plans, and how many weights it had fitted to them. */
export interface TrackRecord {
  readonly chances: readonly number[];
  readonly weights: number;
}

/**
 * The say of one model beside another, from 0 to 1, by the examples that both have a record on. A fitted weight
 * flatters a log-likelihood by about 1 (Akaike, "A new look at the statistical model identification", 1974).
 */
export function sayOf(model: TrackRecord, other: TrackRecord): number {
  const count = Math.min(model.chances.length, other.chances.length);
  const merit = ({ chances, weights }: TrackRecord): number =>
    total(chances.slice(0, count).map((chance) => Math.log(chance + LEAST_CHANCE))) / count - weights / chances.length;
  return MAX_SAY / (1 + Math.exp(SHARPNESS * (merit(other) - merit(model))));
}
