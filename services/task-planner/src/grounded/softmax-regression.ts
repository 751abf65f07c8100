import { timeSlice } from "@weir/agent";
import { softmax } from "@weir/core";
import { addTo } from "@weir/search";

export type SparseVector = readonly { readonly feature: number; readonly value: number }[];

export interface Sample {
  readonly features: SparseVector;
  /** The right classes, numbered from 0. */
  readonly classes: readonly number[];
}

const EPOCHS = 5;
const LEARNING_RATE = 2;
/** Smaller errors are not applied, which leaves most of each row untouched. */
const NEGLIGIBLE = 2e-3;

/** Fits a linear classifier by stochastic gradient descent, and returns a function from features to probabilities. */
export async function fitSoftmaxRegression(
  samples: readonly Sample[],
  classCount: number,
): Promise<(features: SparseVector) => number[]> {
  const rows: (Float32Array | undefined)[] = [];
  const predict = (features: SparseVector): number[] => {
    const scores = new Float32Array(classCount);
    for (const { feature, value } of features) if (rows[feature]) addTo(scores, rows[feature], value);
    return softmax([...scores]);
  };
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const rate = LEARNING_RATE * (1 - epoch / EPOCHS);
    for (const { features, classes } of samples) {
      const errors = predict(features).map((share, at) => Number(classes.includes(at)) - classes.length * share);
      const wrong = [...errors.keys()].filter((at) => Math.abs(errors[at] as number) > NEGLIGIBLE);
      for (const { feature, value } of features) {
        const row = rows[feature] ?? new Float32Array(classCount);
        rows[feature] = row;
        for (const at of wrong) (row[at] as number) += rate * value * (errors[at] as number);
      }
      await timeSlice();
    }
  }
  return predict;
}
