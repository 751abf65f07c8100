import { createHash } from "node:crypto";
import { JsonSchema, WeirError } from "@weir/core";
import { z } from "zod";
import { badRow, readRows } from "../read-rows.ts";

const OutcomeSchema = z.object({
  correct: z.union([z.boolean(), z.number().min(0).max(1)]).transform(Number),
  cost: z.number().nonnegative(),
  answer: JsonSchema.default(null),
});
export type RecordedOutcome = z.output<typeof OutcomeSchema>;

const RecordingSchema = z.object({ prompt: z.string(), outcomes: z.record(z.string().min(1), OutcomeSchema) });
/** A prompt, and how each model did on it. */
export type Recording = z.output<typeof RecordingSchema>;

export interface Recordings {
  readonly models: readonly string[];
  readonly rows: readonly Recording[];
}

/** Throws unless every row has an outcome for every model. */
export async function readRecordings(file: string): Promise<Recordings> {
  const rows = await readRows(file, RecordingSchema);
  const models = [...new Set(rows.flatMap(({ outcomes }) => Object.keys(outcomes)))].sort();
  if (models.length < 2) throw new WeirError("invalid_input", `${file} needs the outcomes of at least two models.`);
  for (const [at, { outcomes }] of rows.entries()) {
    const missing = models.find((model) => !Object.hasOwn(outcomes, model));
    if (missing !== undefined) throw badRow(file, at, `has no outcome for "${missing}". Add it, or remove the row.`);
  }
  return { models, rows };
}

/** Deals the rows into parts by a seeded hash of the prompt, so a prompt that is there twice stays in one part. */
export function dealIntoFolds(rows: readonly Recording[], folds: number, seed: number): Recording[][] {
  const rank = (prompt: string): string => createHash("sha256").update(`${seed}\n${prompt}`).digest("hex");
  const ranks = rows.map(({ prompt }) => rank(prompt));
  const foldOf = new Map([...new Set(ranks)].sort().map((one, at) => [one, at % folds]));
  if (foldOf.size < folds) {
    throw new WeirError(
      "invalid_input",
      `${foldOf.size} prompts are too few for ${folds} folds. Add rows, or lower --folds.`,
    );
  }
  return Array.from({ length: folds }, (_, fold) =>
    rows.filter((_row, at) => foldOf.get(ranks[at] as string) === fold),
  );
}
