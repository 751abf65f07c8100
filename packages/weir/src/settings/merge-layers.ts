import { didYouMean, isJsonObject, type Json, keysAt, valueAt, WeirError } from "@weir/core";
import type { Layer } from "./from-environment.ts";
import { type Settings, SettingsSchema } from "./settings-schema.ts";

function merge(under: unknown, over: unknown): unknown {
  if (!isJsonObject(under) || !isJsonObject(over)) return over ?? under;
  const keys = new Set([...Object.keys(under), ...Object.keys(over)]);
  // A key with nothing after it is how YAML writes "not set".
  const entries = [...keys].map((key) => [key, merge(valueAt(under, [key]), valueAt(over, [key]))]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined && value !== null));
}

/** Later layers win. A wrong setting is named with the place it came from, and an unknown one with the nearest. */
export function mergeLayers(layers: readonly Layer[]): Settings {
  const result = SettingsSchema.safeParse(layers.reduce((under: unknown, { values }) => merge(under, values), {}));
  if (result.success) return result.data;
  const originOf = (path: readonly string[]): string =>
    layers.findLast(({ values }) => valueAt(values as Json, path) !== undefined)?.origin ?? originOf(path.slice(0, -1));
  const lines = result.error.issues.flatMap((issue) => {
    const path = issue.path.map(String);
    if (issue.code !== "unrecognized_keys") return `${path.join(".")} (from ${originOf(path)}): ${issue.message}`;
    return issue.keys.map(
      (key) =>
        `${[...path, key].join(".")} (from ${originOf([...path, key])}) is not a setting.${didYouMean(key, keysAt(SettingsSchema, path))}`,
    );
  });
  throw new WeirError(
    "invalid_settings",
    `The settings are not valid.\n${lines.map((line) => `  ${line}`).join("\n")}`,
  );
}
