import type { CatalogSource } from "@weir/messages";
import type { QueryContext } from "../query-context.ts";

const DEFAULT_MODEL: CatalogSource = {
  name: "model",
  revision: "",
  connection: { kind: "model", url: "model:" },
  tables: [],
  terms: [],
  examples: [],
};

/** The models that can be queried like a table: those that are registered as sources, or else the default model. */
export async function modelSources({ catalog, model }: QueryContext): Promise<CatalogSource[]> {
  if (model.name === undefined) return [];
  const registered = await catalog.entries(await catalog.names("model"));
  return registered.length > 0 ? registered : [DEFAULT_MODEL];
}
