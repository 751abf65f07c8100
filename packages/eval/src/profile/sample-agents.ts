import { isJsonObject, type Json, type JsonObject, JsonSchema, type Run, sum, WeirError } from "@weir/core";
import { type RegisteredAgent, type StatsObservation, statsRecord } from "@weir/messages";
import { agree, answerKey } from "@weir/optimizer";
import type { Weir } from "@weir/weir/create-weir.ts";
import { z } from "zod";
import { agentSubject } from "../cases/subject.ts";
import type { OnProgress } from "../progress.ts";

/** `input` and `expected` are by port. A bare value stands for the only port. */
export const LabelledSchema = z.object({
  input: JsonSchema.refine((value) => value !== undefined, "give the agent's input"),
  expected: JsonSchema.refine((value) => answerKey(value) !== null, "give the right answer"),
});
export type Labelled = z.output<typeof LabelledSchema>;

/** An agent, with one of the models that it may be given. */
export interface Contender {
  readonly spec: RegisteredAgent;
  readonly variant: string | undefined;
}

export interface SampleOptions {
  readonly contenders: readonly Contender[];
  readonly examples: readonly Labelled[];
  readonly costUsd: number;
  readonly onProgress: OnProgress;
}

export interface Sampled {
  /** How many examples every contender answered. */
  readonly examples: number;
  readonly costUsd: number;
}

/** Gives each example to every contender, until the examples or the budget run out, and tells the optimizer. */
export async function sampleAgents(
  weir: Weir,
  { contenders, examples, costUsd, onProgress }: SampleOptions,
): Promise<Sampled> {
  const writer = contenders.find(({ spec }) => spec.effect !== "read");
  if (writer)
    throw new WeirError("invalid_input", `"${writer.spec.name}" has effects, so it cannot be tried on examples.`);
  const session = await weir.sessions.create({ budget: { costUsd } });
  let [done, spentUsd] = [0, 0];
  for (const example of examples) {
    const tries = contenders.map(async (contender) => {
      const input = byPort(example.input, contender.spec, "inputs");
      const expected = byPort(example.expected, contender.spec, "outputs");
      const run = await session.run({ plan: agentSubject(contender.spec, contender.variant).plan, input });
      return { run, observation: judge(contender, input, expected, run) };
    });
    const results = await Promise.all(tries);
    spentUsd += sum(results.map(({ run }) => run.usage.costUsd));
    if (results.some(({ run }) => run.status === "aborted")) break;
    await weir.request(statsRecord, { observations: results.map(({ observation }) => observation) });
    onProgress({ done: ++done, total: examples.length });
  }
  return { examples: done, costUsd: spentUsd };
}

function byPort(value: Json, spec: RegisteredAgent, side: "inputs" | "outputs"): JsonObject {
  const ports = Object.keys(spec[side]);
  if (isJsonObject(value) && Object.keys(value).every((key) => ports.includes(key))) return value;
  const [only, ...others] = ports.filter((port) => port !== "confidence");
  if (only !== undefined && others.length === 0) return { [only]: value };
  throw new WeirError(
    "invalid_input",
    `An example must name the ${side} of "${spec.name}", which are: ${ports.join(", ")}.`,
  );
}

/** Grades one answer. A failed call counts as wrong. */
function judge({ spec, variant }: Contender, input: JsonObject, expected: JsonObject, run: Run): StatsObservation {
  const output = run.outputs;
  const isRight = Object.entries(expected).every(([port, value]) => agree(answerKey(value), answerKey(output[port])));
  return { agent: spec.name, variant, input, output, quality: Number(isRight), costUsd: run.usage.costUsd };
}
