/** An OpenAPI document of 300 operations and over 3 MB, whose 600 schemas all lead to each other and to themselves. */
export function largeDocument() {
  const ref = (at: number) => ({ $ref: `#/components/schemas/Model${at % 600}` });
  const json = (at: number) => ({ content: { "application/json": { schema: ref(at) } } });
  const field = (at: number) => [`field${at}`, { type: "string", description: `Field ${at} of a record. `.repeat(8) }];
  const schema = (at: number) => ({
    type: "object",
    required: ["id"],
    properties: {
      id: { type: "integer" },
      ...Object.fromEntries(Array.from({ length: 24 }, (_, each) => field(each))),
      children: { type: "array", items: ref(at) },
      next: ref(at + 1),
      either: { oneOf: [ref(at * 7 + 3), { type: "string" }] },
    },
  });
  const operation = (at: number) => ({
    operationId: `save${at}`,
    requestBody: { required: true, ...json(at) },
    responses: { 200: { description: "Saved", ...json(at + 300) } },
  });
  return {
    openapi: "3.0.3",
    info: { title: "Large", version: "1" },
    paths: Object.fromEntries(Array.from({ length: 300 }, (_, at) => [`/records${at}`, { put: operation(at) }])),
    components: { schemas: Object.fromEntries(Array.from({ length: 600 }, (_, at) => [`Model${at}`, schema(at)])) },
  };
}
