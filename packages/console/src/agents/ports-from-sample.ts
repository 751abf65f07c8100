import { isJsonObject, type Json, type JsonObject, ownValue, WeirError } from "@weir/core";

/** What a registration needs so that its agent sends a request of the same shape as the sample. */
export interface SampledRequest {
  readonly inputs: JsonObject;
  /** If the sample is not an object, the one input that holds the whole body. */
  readonly body?: { readonly input: string };
}

/** Each field of the sample becomes an input of its type. No value of the sample is kept, since it may be private. */
export function portsFromSample(text: string): SampledRequest {
  let sample: Json;
  try {
    sample = JSON.parse(text);
  } catch (cause) {
    const message = `The sample request is not JSON: ${(cause as Error).message}. Paste only the body of the request.`;
    throw new WeirError("invalid_input", message, { cause });
  }
  if (!isJsonObject(sample)) return { inputs: { body: schemaOf([sample]) }, body: { input: "body" } };
  const ports = Object.entries(sample).map(([name, value = null]) => [
    name,
    value === null ? { "x-optional": true } : schemaOf([value]),
  ]);
  return { inputs: Object.fromEntries(ports) };
}

const typeOf = (value: Json): string => (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);

/** Infers a JSON Schema that fits all the samples. An integer is typed as any number, and null as any value. */
function schemaOf(samples: readonly Json[]): JsonObject {
  const [type, ...others] = new Set(samples.map(typeOf));
  if (type === undefined || type === "null" || others.length > 0) return {};
  if (type === "array") return { type, items: schemaOf(samples.flatMap((sample) => sample as Json[])) };
  if (type !== "object") return { type };
  const objects = samples.filter(isJsonObject);
  const seen = [...new Set(objects.flatMap(Object.keys))].map((name) => ({
    name,
    values: objects.map((object) => ownValue(object, name)).filter((value) => value !== undefined),
  }));
  if (seen.length === 0) return { type };
  return {
    type,
    properties: Object.fromEntries(seen.map(({ name, values }) => [name, schemaOf(values)])),
    required: seen
      .filter(({ values }) => values.length === samples.length && !values.includes(null))
      .map(({ name }) => name),
  };
}
