/** Cents, or three digits of a smaller amount. */
export function showUsd(usd: number): string {
  const digits = usd >= 1 ? { minimumFractionDigits: 2, maximumFractionDigits: 2 } : { maximumSignificantDigits: 3 };
  return `$${usd.toLocaleString("en-US", digits)}`;
}

export const showMs = (ms: number): string => `${ms >= 100 ? Math.round(ms) : Number(ms.toFixed(1))} ms`;
export const showShare = (share: number): string => `${(100 * share).toFixed(1)}%`;

/** A projected figure, which is absent where nothing was declared or measured. */
export const showProjected = (figure: number | undefined, show: (figure: number) => string): string =>
  figure === undefined ? "unknown" : show(figure);

export const showCount = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
