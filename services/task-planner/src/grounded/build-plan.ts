import {
  type Binding,
  isOptionalPort,
  type JsonObject,
  ownValue,
  type Plan,
  type Step,
  schemaProperties,
} from "@weir/core";
import type { Catalog } from "../catalog.ts";
import { finalOutputs, nameQuestion, nameStep, targetOf } from "../draft.ts";
import type { Mention } from "../text/mentions.ts";
import type { Candidate } from "./evidence.ts";
import type { Link } from "./links.ts";
import type { Reading } from "./read-request.ts";
import { findValues, mentionsOf, takesAnyText } from "./values.ts";

export interface Built {
  readonly plan: Plan;
  /** The inputs that the user will be asked for, by the position of their step. */
  readonly questions: readonly { readonly step: number; readonly port: string }[];
  /** Whether some step is given the request whole, so that no part of it is lost. */
  readonly passesRequest: boolean;
  /** The values in the request that no input took. */
  readonly unplaced: readonly Mention[];
}

export interface Outline {
  readonly request: string;
  readonly input: JsonObject;
  readonly reading: Reading;
  readonly steps: readonly Candidate[];
  readonly links: readonly ReadonlyMap<string, Link>[];
}

/** Feeds every input: from an earlier step, the caller's input, a value in the request, the request, or a question. */
export function buildPlan({ request, input, reading, steps, links }: Outline, catalog: Catalog): Built {
  const unfed = steps.map((step, i) => ({
    step,
    ports: Object.keys(step.entry.agent.inputs).filter((port) => !links[i]?.has(port) && !Object.hasOwn(input, port)),
  }));
  const values = findValues(reading, unfed);
  const asked = new Set<string>();
  const questions: { step: number; port: string }[] = [];
  const planned: Record<string, Step> = {};
  const names: string[] = [];
  let passesRequest = false;
  for (const [i, { entry }] of steps.entries()) {
    const bind = (port: string, schema: JsonObject): Binding | undefined => {
      const link = links[i]?.get(port);
      const found = values[i]?.get(port);
      if (link) return { from: `${names[link.step]}.${link.output}`, ...(!link.fits && { transform: true }) };
      if (ownValue(input, port) !== undefined) return { from: `input.${port}` };
      if (found) return { value: found.value };
      if (isOptionalPort(schema)) return undefined;
      const isRecord = Object.keys(schemaProperties(schema)).length > 0;
      if (!isRecord && !takesAnyText(port, schema)) {
        questions.push({ step: i, port });
        return { from: `input.${nameQuestion(port, asked)}` };
      }
      passesRequest = true;
      return { value: request, ...(isRecord && { transform: true }) };
    };
    const bindings = Object.entries(entry.agent.inputs).map(([port, schema]) => [port, bind(port, schema)] as const);
    const name = nameStep(entry.name, planned);
    names.push(name);
    planned[name] = {
      ...targetOf(entry.agent),
      inputs: Object.fromEntries(bindings.flatMap(([port, binding]) => (binding ? [[port, binding]] : []))),
    };
  }
  const placed = new Set(values.flatMap((byPort) => [...byPort.values()].map(({ mention }) => mention?.start)));
  const unplaced = mentionsOf(reading, steps).filter(({ start }) => !placed.has(start));
  return {
    plan: { steps: planned, outputs: finalOutputs(planned, catalog) },
    questions,
    passesRequest,
    unplaced,
  };
}
