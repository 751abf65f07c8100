import { mean } from "@weir/core";

const FEATURES = 2 ** 16;
/** The regularization strength. It is high, since verdicts are noisy. */
const RIDGE = 6;
const SOLVER_ROUNDS = 15;
const TOKEN = /\p{L}+|\p{N}+|[^\p{L}\p{N}\s]/gu;

/** The hashed words and pairs of words of a text, each once. A number counts by its length. */
export type Features = Int32Array;

export function featuresOf(text: string): Features {
  const tokens = (text.toLowerCase().match(TOKEN) ?? []).map((token) =>
    /^\p{N}/u.test(token) ? `#${token.length}` : token,
  );
  const pairs = tokens.map((token, at) => `${tokens[at - 1] ?? ""} ${token}`);
  const length = `length:${Math.round(2 * Math.log2(text.length + 1))}`;
  return Int32Array.from(new Set([...tokens, ...pairs, length].map(hash)));
}

/** FNV-1a. */
function hash(token: string): number {
  let state = 0x811c9dc5;
  for (let at = 0; at < token.length; at++) state = Math.imul(state ^ token.charCodeAt(at), 0x01000193);
  return (state >>> 0) % FEATURES;
}

/** Ridge regression from words to a number, solved in its dual form by conjugate gradients. */
export function fitTextModel(texts: readonly Features[], targets: readonly number[]): (text: Features) => number {
  const base = mean(targets);
  const weights = new Float64Array(FEATURES);
  const setWeights = (amounts: Float64Array): void => {
    weights.fill(0);
    texts.forEach((text, row) => {
      const share = (amounts[row] as number) / Math.sqrt(text.length);
      for (const feature of text) weights[feature] = (weights[feature] as number) + share;
    });
  };
  const predict = (text: Features): number => {
    let total = 0;
    for (const feature of text) total += weights[feature] as number;
    return total / Math.sqrt(text.length);
  };
  let solution: Float64Array = new Float64Array(texts.length);
  let residual: Float64Array = Float64Array.from(targets, (target) => target - base);
  let direction = residual;
  for (let round = 0, squaredError = dot(residual, residual); round < SOLVER_ROUNDS && squaredError > 1e-9; round++) {
    setWeights(direction);
    const image = direction.map((amount, row) => predict(texts[row] as Features) + RIDGE * amount);
    const stepSize = squaredError / dot(direction, image);
    solution = plus(solution, stepSize, direction);
    residual = plus(residual, -stepSize, image);
    const before = squaredError;
    squaredError = dot(residual, residual);
    direction = plus(residual, squaredError / before, direction);
  }
  setWeights(solution);
  return (text) => base + predict(text);
}

function dot(a: Float64Array, b: Float64Array): number {
  return a.reduce((total, value, at) => total + value * (b[at] as number), 0);
}

function plus(a: Float64Array, times: number, b: Float64Array): Float64Array {
  return a.map((value, at) => value + times * (b[at] as number));
}
