import { isJsonObject, type Json } from "@weir/core";

/** These hold the chart's own rows, whose fields may have any name. */
const ROWS = new Set(["values", "datasets"]);

/** Why a Vega-Lite chart is not drawn, if it is not: it reaches outside itself, or makes up rows without limit. */
export function chartRefusal(part: Json | undefined): string | undefined {
  if (Array.isArray(part)) return part.map(chartRefusal).find(Boolean);
  if (!isJsonObject(part)) return undefined;
  if (part.url !== undefined || part.href !== undefined)
    return "This chart loads or links to an address, which the console does not allow. Put its rows in data.values.";
  if (part.sequence !== undefined) return "This chart generates its rows. Put them in data.values.";
  return Object.entries(part)
    .map(([key, inner]) => (ROWS.has(key) ? undefined : chartRefusal(inner)))
    .find(Boolean);
}
