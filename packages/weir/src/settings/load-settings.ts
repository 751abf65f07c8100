import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { isJsonObject, type Json, type JsonObject, WeirError } from "@weir/core";
import { type Layer, layersOfEnvironment, type Variables } from "./from-environment.ts";
import { mergeLayers } from "./merge-layers.ts";
import type { Settings } from "./settings-schema.ts";

const FILE_NAMES = ["weir.yaml", "weir.yml"];

export interface SettingsSources {
  /** A settings file, or `false` for none. By default, WEIR_CONFIG, else `weir.yaml` in the working folder if it is there. */
  readonly config?: string | false;
  readonly env: Variables;
  /** Flags or options, which win over both. */
  readonly given: Layer;
}

/** The file, then `WEIR_*` variables, then flags. Paths come back absolute. */
export async function loadSettings({ config, env, given }: SettingsSources): Promise<Settings> {
  const file = config ?? (env.WEIR_CONFIG || FILE_NAMES.find((name) => existsSync(name)));
  const layers = [...(file ? [await layerOfFile(resolve(file))] : []), ...layersOfEnvironment(env), given];
  const settings = mergeLayers(layers);
  return { ...settings, dataDir: resolve(settings.dataDir), agents: settings.agents.map((path) => resolve(path)) };
}

async function layerOfFile(path: string): Promise<Layer> {
  const { readDataFile } = await import("../files/read-data-file.ts");
  const values = (await readDataFile(path)) ?? {};
  if (!isJsonObject(values))
    throw new WeirError("invalid_settings", `${path} must hold settings by name, such as "port: 7411".`);
  return { origin: path, values: withPathsFrom(dirname(path), values) };
}

/** A path in the file means the same wherever Weir is started. */
function withPathsFrom(folder: string, values: JsonObject): JsonObject {
  type Change = (value: Json | undefined) => Json | undefined;
  const path: Change = (value) =>
    typeof value === "string" && !/^[a-z][\w+.-]+:/i.test(value) ? resolve(folder, value) : value;
  const modelFile: Change = (value) =>
    typeof value === "string" && /\.gguf$|^\.\.?\//i.test(value) ? path(value) : value;
  const field =
    (key: string, change: Change): Change =>
    (value) =>
      isJsonObject(value) && key in value ? { ...value, [key]: change(value[key]) } : value;
  const each =
    (change: Change): Change =>
    (value) => {
      if (Array.isArray(value)) return value.map(change) as Json;
      return isJsonObject(value)
        ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, change(item)]))
        : value;
    };
  const changes = [
    field("dataDir", path),
    field("agents", each(path)),
    field("connectors", each(path)),
    field("sources", each(field("url", path))),
    field("policy", path),
    field("model", modelFile),
    field("embedding", modelFile),
    field("reranker", modelFile),
    field(
      "models",
      each((model) => field("model", modelFile)(modelFile(model))),
    ),
    field("reconciler", field("template", path)),
    field("kafka", field("ssl", each(path))),
  ];
  return changes.reduce((all: Json | undefined, change) => change(all), {
    ...values,
    dataDir: values.dataDir ?? ".weir",
  }) as JsonObject;
}
