import { Ajv } from "ajv";
import type { Received } from "./local-server.ts";

/** Checks requests against an OpenAPI document as a server would. It shares no code with the importer. */
export function documentChecker(document) {
  // Ajv knows `nullable` only beside a `type`, and no sample is null.
  const root = JSON.parse(JSON.stringify(document), (key, value) =>
    key === "nullable" && typeof value === "boolean" ? undefined : value,
  );
  const options = { strict: false, validateSchema: false, validateFormats: false, inlineRefs: false };
  const [exact, fromText] = [new Ajv(options), new Ajv({ ...options, coerceTypes: "array" })];
  for (const ajv of [exact, fromText])
    ajv.addSchema({ definitions: root.definitions, components: root.components }, "doc");
  const follow = (part) =>
    part?.$ref
      ? follow(
          part.$ref
            .split("/")
            .slice(1)
            .reduce((at, key) => at[key], root),
        )
      : part;
  function faults(ajv, schema, value, what) {
    const inDocument = JSON.parse(JSON.stringify(schema).replaceAll('"$ref":"#', '"$ref":"doc#'));
    const validate = ajv.compile({ properties: { value: inDocument } });
    return validate({ value }) ? [] : [`${what}: ${ajv.errorsText(validate.errors)}`];
  }

  function parameterFaults(parameter, values) {
    if (values.length === 0) return parameter.required ? [`${parameter.name} is missing`] : [];
    const { required: _, ...inline } = parameter;
    const schema = parameter.schema ?? (parameter.type === "file" ? {} : inline);
    return faults(fromText, schema, follow(schema).type === "array" ? values : values[0], parameter.name);
  }

  function authFaults(operation, { headers, url }: Received) {
    const schemes = root.components?.securitySchemes ?? root.securityDefinitions;
    const isMet = (name) => {
      const scheme = schemes[name];
      if (scheme.type === "apiKey")
        return scheme.in === "query" ? url.searchParams.has(scheme.name) : scheme.name in headers;
      return headers.authorization?.startsWith(scheme.scheme === "basic" ? "Basic " : "Bearer ");
    };
    const choices = operation.security ?? root.security ?? [];
    return choices.length === 0 || choices.some((choice) => Object.keys(choice).every(isMet)) ? [] : ["no credentials"];
  }

  function bodyFaults(operation, parameters, mediaType, request: Received, form) {
    const declared = follow(operation.requestBody) ?? parameters.find((parameter) => parameter.in === "body");
    if (request.body.length === 0) return declared?.required ? ["the body is missing"] : [];
    if (!declared)
      return form && parameters.some((parameter) => parameter.in === "formData") ? [] : ["no body is expected"];
    const { schema } = declared.content ? (declared.content[mediaType] ?? {}) : declared;
    if (!schema) return [`${mediaType} is not accepted`];
    if (mediaType === "application/json") return faults(exact, schema, JSON.parse(request.body.toString()), "body");
    if (!form) return [];
    const unknown = [...form.keys()].filter((name) => !(name in follow(schema).properties));
    const fields = [...form].map(([name, value]) => [name, typeof value === "string" ? value : value.name]);
    return [...unknown, ...faults(fromText, schema, Object.fromEntries(fields), "form")];
  }

  /** The operation that a request is for, and what is wrong with the request. */
  return async (request: Received): Promise<{ operation?: string; faults: string[] }> => {
    const method = request.method.toLowerCase();
    const pattern = (path) => new RegExp(`^${path.replace(/\{[^}]+\}/g, "([^/]+)")}$`);
    const [path] = Object.keys(root.paths)
      .filter((each) => root.paths[each][method] && pattern(each).test(request.url.pathname))
      .sort((a, b) => a.split("{").length - b.split("{").length);
    if (!path) return { faults: [`no operation at ${request.target}`] };
    const operation = root.paths[path][method];
    const parameters = [...(root.paths[path].parameters ?? []), ...(operation.parameters ?? [])].map(follow);
    const contentType = request.headers["content-type"] ?? "";
    const form = /form/.test(contentType)
      ? await new Response(request.body, { headers: { "content-type": contentType } }).formData()
      : undefined;
    const segments = pattern(path).exec(request.url.pathname).slice(1).map(decodeURIComponent);
    const valuesOf = {
      path: (name) => [segments[path.match(/\{[^}]+\}/g).indexOf(`{${name}}`)]],
      query: (name) => request.url.searchParams.getAll(name),
      header: (name) => [request.headers[name.toLowerCase()] ?? []].flat(),
      formData: (name) => form?.getAll(name) ?? [],
    };
    const strays = [...request.url.searchParams.keys()].filter(
      (name) => !parameters.some((each) => each.name === name),
    );
    return {
      operation: `${method} ${path}`,
      faults: [
        ...strays.map((name) => `${name} is no parameter`),
        ...parameters.flatMap((each) =>
          each.in === "body" ? [] : parameterFaults(each, valuesOf[each.in](each.name)),
        ),
        ...bodyFaults(operation, parameters, contentType.split(";")[0], request, form),
        ...authFaults(operation, request),
      ],
    };
  };
}
