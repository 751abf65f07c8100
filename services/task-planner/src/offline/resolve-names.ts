import type { Json, Step } from "@weir/core";
import type { CatalogColumn, TableEntry } from "@weir/messages";
import { splitWords } from "@weir/search";
import { portKey } from "../catalog.ts";
import type { Dialogue, Outcome, Serving } from "./dialogue.ts";
import { serveJob } from "./jobs.ts";
import type { Job } from "./memo.ts";
import { identifier } from "./rows.ts";
import { quoted, readable, showValue } from "./sentences.ts";

/**
 * Serves a job once the names in it are checked against the data. An input that is also a column may have been given the
 * name of a row, and then takes that row's value: "the meter of Kestrel" needs the berth of the boat Kestrel.
 */
export async function* serveWithNamesResolved(job: Job, dialogue: Dialogue): Serving<Outcome> {
  const notes: string[] = [];
  const steps: Record<string, Step> = {};
  for (const [name, step] of Object.entries(job.plan.steps)) {
    const inputs = { ...step.inputs };
    for (const [port, binding] of Object.entries(step.inputs)) {
      const given = "value" in binding && !binding.transform ? binding.value : undefined;
      if (typeof given !== "string" || /\d/.test(given) || job.request.includes(`"${given}"`)) continue;
      const values = await valuesMeant(port, given, dialogue);
      const [value] = values ?? [];
      if (values === undefined) continue;
      if (value === undefined || values.length > 1) {
        return { kind: "decline", text: `I could not tell which ${readable(port)} ${quoted(given)} stands for.` };
      }
      inputs[port] = { value: String(value) };
      notes.push(`The ${readable(port)} of ${given} is ${showValue(value, "id")}.`);
    }
    steps[name] = { ...step, inputs };
  }
  const outcome = yield* serveJob({ ...job, plan: { ...job.plan, steps } }, dialogue);
  return { ...outcome, text: [...notes, outcome.text].join(" ").trim() };
}

/** The values of the input's column in the rows of that name. Undefined: the text is a value as it stands. */
async function valuesMeant(port: string, text: string, dialogue: Dialogue): Promise<Json[] | undefined> {
  const columnOf = ({ table }: TableEntry): CatalogColumn | undefined =>
    table.columns.find(({ name, type, sensitive }) => type === "text" && !sensitive && portKey(name) === portKey(port));
  const holders = (dialogue.turn.context.tables ?? []).filter(columnOf);
  const found: Json[] = [];
  for (const entry of holders) {
    const column = identifier(columnOf(entry)?.name as string);
    const label = entry.table.columns.find(
      ({ name, type }) => type === "text" && /^(?:name|title)$/.test(splitWords(name).at(-1) ?? ""),
    );
    const tests = [column, ...(label ? [identifier(label.name)] : [])].map((name) => `lower(${name}) = lower($text)`);
    const from = `${identifier(entry.source.name)}.${identifier(entry.table.name)}`;
    const sql = `SELECT DISTINCT ${column} FROM ${from} WHERE ${tests.join(" OR ")}`;
    found.push(...((await dialogue.lookUp({ sql, parameters: { text } }))?.rows.flat() ?? []));
  }
  if (found.some((value) => String(value).toLowerCase() === text.toLowerCase())) return undefined;
  // A column of codes holds no words, so other words are not a value that it merely lacks.
  const samples = holders.flatMap((entry) => columnOf(entry)?.profile?.values ?? []);
  const holdsCodes = samples.length > 0 && samples.every(({ value }) => /^\S*\d\S*$/.test(String(value)));
  return found.length > 0 || holdsCodes ? [...new Set(found)].filter((value) => value !== null) : undefined;
}
