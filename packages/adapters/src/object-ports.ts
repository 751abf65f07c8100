import { isJsonObject, type Json, type JsonObject, ownValue, type Ports } from "@weir/core";
import { portSchema } from "./port-schema.ts";

/** An input that may be left out. Its default is the server's to apply: sent by us, it could overwrite a stored value. */
export function optionalPort({ default: preset, ...schema }: JsonObject): Ports[string] {
  return { ...schema, "x-optional": true, ...(preset !== undefined && { "x-default": preset }) } as Ports[string];
}

/** A port for each property of an object's schema. References are looked up in `root`, within `budgetBytes` in all. */
export function objectPorts(object: JsonObject, root: JsonObject, budgetBytes: number): Ports {
  const properties = Object.entries(isJsonObject(object.properties) ? object.properties : {});
  const required = Array.isArray(object.required) ? object.required : [];
  const sharers = properties.filter(([, property]) => JSON.stringify(property).includes('"$ref"')).length;
  const ports = properties.map(([name, property]) => {
    const schema = portSchema(property, root, budgetBytes / Math.max(1, sharers));
    return [name, required.includes(name) ? schema : optionalPort(schema)];
  });
  return Object.fromEntries(ports);
}

/**
 * Maps a result to outputs. Each output takes the field of its name. The output `whole` takes the entire result, as
 * does a sole output with no such field.
 */
export function toOutputs(result: Json, ports: Ports, whole?: string): JsonObject {
  const names = Object.keys(ports);
  const outputs = names.map((name) => {
    const field = isJsonObject(result) ? ownValue(result, name) : undefined;
    const takesAll = whole === undefined ? names.length === 1 && field === undefined : name === whole;
    return [name, takesAll ? result : field];
  });
  return Object.fromEntries(outputs.filter(([, value]) => value !== undefined));
}
