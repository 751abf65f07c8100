import { isJsonObject, type Json } from "@weir/core";

/** @example describeArguments({ order: { id: "A-7" }, amount: 90 }); // 'order.id: "A-7", amount: 90' */
export function describeArguments(value: Json | undefined, path: readonly string[] = []): string {
  if (value === undefined) return "";
  if (!isJsonObject(value)) return `${path.join(".")}: ${JSON.stringify(value)}`;
  return Object.entries(value)
    .map(([name, part]) => describeArguments(part, [...path, name]))
    .filter(Boolean)
    .join(", ");
}
