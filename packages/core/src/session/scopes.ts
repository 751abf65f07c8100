import type { Json } from "../json.ts";
import type { Labels } from "../labels.ts";
import type { SessionState } from "./state.ts";

/** Whether an agent in one scope hears a message from another. It hears its own scope and the enclosing ones only. */
export function hears(listener: string, speaker: string): boolean {
  return speaker === "" || listener === speaker || listener.startsWith(`${speaker}:`);
}

export function valueKey(kind: "scope" | "agent", owner: string, key: string): string {
  return JSON.stringify([kind, owner, key]);
}

/** The keys under which a scope's value may be, innermost first. */
export function sharedKeys(scope: string, key: string): string[] {
  const names = scope === "" ? [] : scope.split(":");
  return Array.from({ length: names.length + 1 }, (_, up) =>
    valueKey("scope", names.slice(0, names.length - up).join(":"), key),
  );
}

export function writeValue(state: SessionState, key: string, value: Json | undefined, labels: Labels): void {
  if (value === undefined) state.values.delete(key);
  else state.values.set(key, { value, labels });
}
