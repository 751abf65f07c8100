/** Says why tests will be skipped. Under `WEIR_TEST_NO_SKIP=1`, as in CI, it fails them instead. */
export function skipBecause(reason: string): undefined {
  if (process.env.WEIR_TEST_NO_SKIP === "1") throw new Error(`${reason} WEIR_TEST_NO_SKIP=1 allows no skip.`);
  console.warn(`Skipping tests: ${reason}`);
  return undefined;
}
