import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { isJsonObject, type Json, type JsonObject, WeirError } from "@weir/core";
import { type Layer, layersOfEnvironment, type Variables } from "./from-environment.ts";
import { mergeLayers } from "./merge-layers.ts";
import type { Settings } from "./settings-schema.ts";

const FILE_NAMES = ["weir.yaml", "weir.yml"];

/** These match a setting's JSON pointer, such as `/sources/0/url`. */
const PATH_SETTING =
  /^\/(?:dataDir|policy|(?:agents|connectors|kafka\/ssl)\/\w+|sources\/\d+\/url|reconciler\/template)$/;
const MODEL_SETTING = /^\/(?:model|embedding|reranker|models\/[^/]+(?:\/model)?)$/;
const MODEL_FILE = /\.gguf$|^\.\.?\//i;
const URL_SCHEME = /^[a-z][\w+.-]+:/i;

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
  const dataDir = values.dataDir ?? ".weir";
  return { origin: path, values: withPathsFrom(dirname(path), { ...values, dataDir }) as JsonObject };
}

/** Resolves the relative paths in a settings file against its folder, so that they mean the same wherever Weir starts. */
function withPathsFrom(folder: string, value: Json | undefined, at = ""): Json | undefined {
  const resolved = (item: Json | undefined, key: string | number): Json | undefined =>
    withPathsFrom(folder, item, `${at}/${encodeURIComponent(key)}`);
  if (Array.isArray(value)) return value.map(resolved) as Json;
  if (isJsonObject(value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, resolved(item, key)]));
  if (typeof value !== "string" || URL_SCHEME.test(value)) return value;
  const isPath = PATH_SETTING.test(at) || (MODEL_SETTING.test(at) && MODEL_FILE.test(value));
  return isPath ? resolve(folder, value) : value;
}
