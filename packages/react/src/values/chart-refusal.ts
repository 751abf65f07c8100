import { isJsonObject, type Json } from "@weir/core";

/** The keys of a chart's spec that hold its data rows, whose fields may have any name. */
const ROWS = new Set(["values", "datasets"]);

/**
 * The reason not to draw a Vega-Lite chart, or undefined: it refers to something outside itself, or generates unbounded
 * rows.
 */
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
