import { type Json, type JsonObject, type Ports, parse } from "@weir/core";
import type { HttpParameter } from "@weir/messages";
import { placeholdersOf } from "../http/build-request.ts";
import { optionalPort } from "../object-ports.ts";
import { dereference, portSchema } from "../port-schema.ts";
import { type Document, type Parameter, ParameterSchema } from "./document.ts";

const PARAMETER_SCHEMA_BYTES = 2048;
/** The client sets these itself, and OpenAPI says to ignore the first three. */
const OWN_HEADERS = /^(?:accept|content-type|authorization|content-length|host|connection|transfer-encoding)$/i;
const COLLECTION_STYLES = {
  csv: undefined,
  multi: undefined,
  ssv: "spaceDelimited",
  tsv: "tabDelimited",
  pipes: "pipeDelimited",
} as const;

/**
 * The path's parameters, overridden by the operation's of the same name. A path variable that is not declared is added.
 */
export function listParameters(written: readonly Json[], path: string, { root }: Document): Parameter[] {
  const placeholders = placeholdersOf(path);
  const implied = placeholders.map((name) => ({ name, in: "path", schema: { type: "string" } }));
  const all = [...implied, ...written].map((each, at) =>
    parse(ParameterSchema, dereference(each, root), { what: `its parameter ${at - implied.length + 1}` }),
  );
  const distinct = new Map(all.map((parameter) => [`${parameter.in} ${parameter.name}`, parameter]));
  return [...distinct.values()].filter(
    ({ name, in: place }) =>
      !(place === "header" && OWN_HEADERS.test(name)) && (place !== "path" || placeholders.includes(name)),
  );
}

/** OpenAPI 2.0 writes a parameter's schema in the parameter itself. */
export function schemaOf(parameter: Parameter): JsonObject {
  const { required: _required, description, ...inline } = parameter;
  const schema = parameter.schema ?? Object.values(parameter.content ?? {})[0]?.schema ?? inline;
  return { ...(schema as JsonObject), ...(description && { description }) };
}

export interface ParameterPorts {
  readonly inputs: Ports;
  readonly parameters: Record<string, HttpParameter>;
}

export function parameterPorts(parameters: readonly Parameter[], { root, isVersion2 }: Document): ParameterPorts {
  const inputs = new Map<string, JsonObject>();
  const places = new Map<string, HttpParameter>();
  for (const parameter of parameters) {
    const { name, in: place, collectionFormat = "csv" } = parameter;
    if (place === "body" || place === "formData") continue;
    const port = inputs.has(name) ? `${name}_${place}` : name;
    const schema = portSchema(schemaOf(parameter), root, PARAMETER_SCHEMA_BYTES);
    inputs.set(port, parameter.required || place === "path" ? schema : optionalPort(schema));
    const style = isVersion2 ? COLLECTION_STYLES[collectionFormat] : parameter.content ? "json" : parameter.style;
    const explode = isVersion2 ? collectionFormat === "multi" : parameter.explode;
    places.set(port, { in: place, name, ...(style && { style }), ...(explode !== undefined && { explode }) });
  }
  return { inputs: Object.fromEntries(inputs) as Ports, parameters: Object.fromEntries(places) };
}
