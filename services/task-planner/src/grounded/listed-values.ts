import type { Json, JsonObject } from "@weir/core";
import { findLists } from "../text/lists.ts";
import type { Mention } from "../text/mentions.ts";
import type { PlanSkeleton } from "./plan-skeleton.ts";
import { type ValueCandidate, valuesFor } from "./value-candidates.ts";

/** A copy of a step, with another value for one input. */
export interface Repeat {
  readonly step: number;
  readonly port: string;
  readonly value: Json;
  readonly mention: Mention;
}

export interface Listed {
  readonly repeats: readonly Repeat[];
  /** An item that the plan would leave out, though it takes another of its list. */
  readonly dropped?: Mention;
}

/**
 * Repeats a step for the other items of a list of which it took one: "the weather in Paris and Berlin" becomes two
 * steps. Only a read-only step that feeds no other is repeated, and only for one list, since it is unclear how two
 * lists would pair up.
 */
export function repeatForLists(
  { analysis, steps, links }: PlanSkeleton,
  values: readonly ReadonlyMap<string, ValueCandidate>[],
  mentions: readonly Mention[],
  isPlaced: (mention: Mention) => boolean,
): Listed {
  const lists = findLists(analysis.wanted, mentions);
  const feeding = new Set(links.flatMap((byPort) => [...byPort.values()].map(({ step }) => step)));
  const repeats: Repeat[] = [];
  for (const [step, { entry }] of steps.entries()) {
    for (const [port, { mention: taken }] of values[step] ?? []) {
      const list = lists.find(({ items }) => items.some(({ start }) => start === taken?.start));
      const isRepeatable =
        list?.isOfEach &&
        entry.agent.effect === "read" &&
        !feeding.has(step) &&
        !repeats.some((it) => it.step === step);
      for (const mention of list?.items.filter((item) => !isPlaced(item)) ?? []) {
        // The words before the list's first item apply to every item.
        const mentions = [{ ...mention, before: taken?.before ?? [] }];
        const slot = { entry, port, schema: entry.agent.inputs[port] as JsonObject };
        const value = isRepeatable
          ? valuesFor(slot, { wanted: "", mentions, today: analysis.today })[0]?.value
          : undefined;
        if (value === undefined) return { repeats: [], dropped: mention };
        repeats.push({ step, port, value, mention });
      }
    }
  }
  return { repeats };
}
