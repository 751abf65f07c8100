/** The sizes of the workloads, which every contender shares. */
export const PAYLOAD = "x".repeat(200);
export const CHAIN = Array.from({ length: 10 }, (_, i) => `step${i}`);
export const BRANCHES = Array.from({ length: 32 }, (_, i) => `branch${i}`);
export const CHUNKS = 20_000;
export const HISTORY = 1_000;
