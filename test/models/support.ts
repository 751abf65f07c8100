import { onTestFinished, vi } from "vitest";
import { createWeir } from "weir";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";

/** A Weir that finds its provider in these variables, as a user's does. */
export async function weirWith(env, options = {}) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  return closedAfterTest(await createWeir({ config: false, dataDir: scratchFolder(), embedding: false, ...options }));
}

export const runOf = (agent, inputs = {}) => ({
  plan: {
    steps: {
      only: { agent, inputs: Object.fromEntries(Object.entries(inputs).map(([name, value]) => [name, { value }])) },
    },
    outputs: { answer: { from: "only.answer" } },
  },
});
