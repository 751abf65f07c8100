import { isOptionalPort, type JsonObject, type Ports } from "@weir/core";

/** A schema as it must read once it sits at `pointer` inside another, where its own references start from there. */
export function nestSchema(schema: JsonObject, pointer: string): JsonObject {
  return JSON.parse(JSON.stringify(schema), (key, value: unknown) =>
    key === "$ref" && typeof value === "string" && value.startsWith("#") ? pointer + value.slice(1) : value,
  );
}

/** An agent's inputs or outputs as the schema of one object, for a model to fill in. */
export function schemaOfPorts(byName: Ports): JsonObject {
  const ports = Object.entries(byName);
  const pointer = (name: string): string =>
    `#/properties/${encodeURIComponent(name.replaceAll("~", "~0").replaceAll("/", "~1"))}`;
  return {
    type: "object",
    properties: Object.fromEntries(ports.map(([name, port]) => [name, nestSchema(port, pointer(name))])),
    required: ports.filter(([, port]) => !isOptionalPort(port)).map(([name]) => name),
    additionalProperties: false,
  };
}
