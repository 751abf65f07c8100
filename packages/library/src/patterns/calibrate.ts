import { groupBy } from "@weir/core";

/** A classifier's stated confidence on a held-out case, and whether its answer was right. */
export interface CalibrationSample {
  readonly confidence: number;
  readonly correct: boolean;
}

interface Band {
  readonly from: number;
  right: number;
  count: number;
}

/**
 * Turns a stated confidence into the share of answers that were right at that confidence, by isotonic regression. Each
 * band counts one wrong answer more than it had, so a few lucky samples do not make for certainty.
 */
export function calibrate(samples: readonly CalibrationSample[]): (confidence: number) => number {
  const levels = [...groupBy(samples, ({ confidence }) => confidence)].map(
    ([from, level]): Band => ({ from, right: level.filter(({ correct }) => correct).length, count: level.length }),
  );
  const bands: Band[] = [];
  for (let band of levels.sort((a, b) => a.from - b.from)) {
    for (
      let lower = bands.at(-1);
      lower && lower.right * band.count >= band.right * lower.count;
      lower = bands.at(-1)
    ) {
      band = { from: lower.from, right: lower.right + band.right, count: lower.count + band.count };
      bands.pop();
    }
    bands.push(band);
  }
  return (confidence) =>
    Math.max(0, ...bands.filter(({ from }) => from <= confidence).map(({ right, count }) => right / (count + 1)));
}
