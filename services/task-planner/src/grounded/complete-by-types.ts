import { isOptionalPort, type JsonObject, schemaFits, schemaTypes } from "@weir/core";
import { portKey } from "../catalog.ts";
import { type Candidate, RELATED_MEANING } from "./evidence.ts";
import { isStructured } from "./links.ts";

const MAX_ADDED = 6;

/**
 * Whether an agent has a structured output that fits this input's name and schema. Texts and numbers are too generic to
 * match this way.
 */
function supplies({ entry }: Candidate, port: string, schema: JsonObject): boolean {
  if (!isStructured(schema) || entry.needs.includes(portKey(port))) return false;
  const outputs = Object.entries(entry.agent.outputs);
  return outputs.some(
    ([output, given]) => portKey(output) === portKey(port) && isStructured(given) && schemaFits(given, schema),
  );
}

/** Whether an agent can look up the id that this input needs. Users rarely know ids. */
const looksUp = ({ entry }: Candidate, port: string): boolean =>
  /.id$/.test(portKey(port)) && entry.gives.has(portKey(port)) && !entry.needs.includes(portKey(port));

const requiredInputs = ({ entry }: Candidate): [string, JsonObject][] =>
  Object.entries(entry.agent.inputs).filter(([, schema]) => !isOptionalPort(schema));

/**
 * Adds the steps that a request takes for granted: before a step, the agent that makes the record or id that it needs, and
 * after the last, an agent that only puts its result into words. `candidates` come best first.
 */
export function completeByTypes(
  chosen: readonly Candidate[],
  candidates: readonly Candidate[],
  { input, lacksIds }: { readonly input: JsonObject; readonly lacksIds: boolean },
): Candidate[] {
  const steps: Candidate[] = [];
  const visiting = new Set<Candidate>();
  const place = (step: Candidate): void => {
    visiting.add(step);
    for (const [port, schema] of requiredInputs(step)) {
      const isProducer = (other: Candidate): boolean =>
        !visiting.has(other) && (supplies(other, port, schema) || (lacksIds && looksUp(other, port)));
      if (Object.hasOwn(input, port) || steps.some(isProducer)) continue;
      const producer = chosen.find(isProducer) ?? candidates.filter(onlyReads).find(isProducer);
      if (producer && visiting.size <= MAX_ADDED) place(producer);
    }
    visiting.delete(step);
    steps.push(step);
  };
  for (const [i, step] of chosen.entries()) if (!steps.includes(step) || chosen.indexOf(step) < i) place(step);
  const unused = candidates.filter((candidate) => !steps.includes(candidate) && onlyReads(candidate));
  return [...steps, ...(pathToText(steps.at(-1) as Candidate, unused, 2) ?? [])];
}

/** An agent that nobody asked for is added only if it writes nothing. */
const onlyReads = ({ entry }: Candidate): boolean => entry.agent.effect === "read";

/**
 * Finds a chain of agents that turns `last`'s output into text. Each must be related to the request, and get all its
 * inputs from the one before.
 */
function pathToText(last: Candidate, unused: readonly Candidate[], depth: number): Candidate[] | undefined {
  for (const next of depth > 0 ? unused : []) {
    const needs = requiredInputs(next);
    if (
      (next.vector && next.words === 0 && next.meaning < RELATED_MEANING) ||
      needs.length === 0 ||
      !needs.every(([port, schema]) => supplies(last, port, schema))
    )
      continue;
    const outputs = Object.values(next.entry.agent.outputs);
    const isText = outputs.length === 1 && schemaTypes(outputs[0] as JsonObject)?.join() === "string";
    const rest = isText
      ? []
      : pathToText(
          next,
          unused.filter((other) => other !== next),
          depth - 1,
        );
    if (rest) return [next, ...rest];
  }
  return undefined;
}
