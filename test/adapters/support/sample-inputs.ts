const AWKWARD_TEXT = "a/b?c=d&e #é%20";
const FORMATS = {
  "date-time": "2024-01-02T03:04:05Z",
  date: "2024-01-02",
  email: "a+b@example.com",
  uuid: "123e4567-e89b-12d3-a456-426614174000",
  uri: "https://example.invalid/",
  url: "https://example.com/",
};

/** A value for every input of an agent, the optional ones too, made from its schemas alone. */
export function sampleInputs(inputs): Record<string, unknown> {
  return Object.fromEntries(Object.entries(inputs).map(([name, port]) => [name, sample(port, port.$defs)]));
}

function sample(schema, definitions) {
  if (schema.$ref) return sample(definitions[schema.$ref.split("/").pop()], definitions);
  if (schema.enum) return schema.enum[0];
  if (schema.anyOf && !schema.properties) return sample(schema.anyOf[0], definitions);
  if (schema.allOf) return Object.assign({}, ...schema.allOf.map((part) => sample(part, definitions)));
  switch ([schema.type].flat()[0]) {
    case "string":
      return FORMATS[schema.format] ?? AWKWARD_TEXT.slice(0, schema.maxLength).padEnd(schema.minLength, "x");
    case "integer":
    case "number":
      return Math.min(schema.maximum ?? Number.POSITIVE_INFINITY, Math.max(1, schema.minimum ?? 1));
    case "boolean":
      return true;
    case "array":
      return Array.from({ length: schema.minItems || 1 }, () => sample(schema.items ?? {}, definitions));
    default: {
      const required = [...(schema.required ?? []), ...(schema.anyOf?.[0].required ?? [])];
      const own = Object.fromEntries(
        required.map((name) => [name, sample(schema.properties?.[name] ?? {}, definitions)]),
      );
      return { ...own, ...(schema.anyOf?.[0].$ref && sample(schema.anyOf[0], definitions)) };
    }
  }
}
