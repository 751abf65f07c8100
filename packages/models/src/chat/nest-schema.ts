import type { JsonObject } from "@weir/core";

/** A schema as it must read once it sits at `pointer` inside another, where its own references start from there. */
export function nestSchema(schema: JsonObject, pointer: string): JsonObject {
  return JSON.parse(JSON.stringify(schema), (key, value: unknown) =>
    key === "$ref" && typeof value === "string" && value.startsWith("#") ? pointer + value.slice(1) : value,
  );
}
