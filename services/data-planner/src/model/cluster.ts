import { isJsonObject, WeirError } from "@weir/core";
import { inputOf, type PlanOf, type Row } from "../plan/plan.ts";
import { annotate } from "./annotate.ts";
import { batches, DATA_NOTICE, rowWriter } from "./prompt-rows.ts";
import type { QueryModel, Tally } from "./query-model.ts";

const SAMPLE_ROWS = 40;

/** The model names the groups from a sample that is spread over the rows, then puts every row in one. */
export async function cluster(
  plan: PlanOf<"cluster">,
  rows: readonly Row[],
  model: QueryModel,
  tally: Tally,
): Promise<Row[]> {
  if (rows.length === 0) return [];
  const { instruction, reads, count, name, inputs } = plan;
  const lines = [...new Set(rows.map(rowWriter(inputOf(plan), reads)))];
  const stride = Math.ceil(lines.length / SAMPLE_ROWS);
  const [sample = []] = batches(
    lines.filter((_, index) => index % stride === 0),
    SAMPLE_ROWS,
  );
  const system = `Name at most ${count} groups that these rows fall into, by ${instruction}.
Reply as {"groups": ["a short name", ...]}. ${DATA_NOTICE}`;
  const groups = { type: "array", items: { type: "string", maxLength: 60 }, minItems: 1, maxItems: count };
  const reply = await model.askOnce(
    {
      messages: [
        { role: "system", content: system },
        { role: "user", content: sample.join("\n") },
      ],
      schema: { type: "object", properties: { groups }, required: ["groups"] },
    },
    tally,
  );
  if (!isJsonObject(reply))
    throw new WeirError("invalid_model_output", "The model named no groups. Use classify with labels of your own.");
  const adds = [{ name, type: "text", choices: [...new Set(reply.groups as string[])] }] as const;
  return annotate({ kind: "annotate", task: "cluster", instruction, reads, adds, inputs }, rows, model, tally);
}
