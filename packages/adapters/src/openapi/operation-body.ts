import { isJsonObject, type Json, type JsonObject, type Ports, parse, valueAt, WeirError } from "@weir/core";
import type { HttpBody } from "@weir/messages";
import { z } from "zod";
import { type BodyKind, bodyKind } from "../http/encode-body.ts";
import { objectPorts, optionalPort } from "../object-ports.ts";
import { dereference, FILE_SCHEMA, isReadOnly, portSchema } from "../port-schema.ts";
import { ContentSchema, type Document, type Operation, type Parameter } from "./document.ts";
import { schemaOf } from "./operation-parameters.ts";

const INPUT_SCHEMA_BYTES = 16_384;
const OUTPUT_SCHEMA_BYTES = 4096;
const MAX_ALL_OF_DEPTH = 8;
const PREFERRED: readonly BodyKind[] = ["json", "form", "multipart", "raw"];
const SEPARATORS = { csv: ",", ssv: " ", tsv: "\t", pipes: "|", multi: undefined };
const SCALARS: ReadonlySet<unknown> = new Set(["string", "number", "integer", "boolean", "null"]);

const RequestBodySchema = z.object({ required: z.boolean().default(false), content: ContentSchema });

interface Body {
  readonly mediaType: string;
  readonly schema: Json | undefined;
  readonly required: boolean;
  readonly separators: Record<string, string>;
}

/** The request's body, in the media type that suits values best. */
export function findBody(operation: Operation, parameters: readonly Parameter[], document: Document): Body | undefined {
  if (document.isVersion2) return version2Body(parameters, operation.consumes ?? document.consumes ?? []);
  if (!operation.requestBody) return undefined;
  const written = dereference(operation.requestBody, document.root);
  const { required, content } = parse(RequestBodySchema, written, { what: "its requestBody" });
  const offered = preferred(Object.keys(content));
  if (offered === undefined) return undefined;
  const joined = Object.entries(content[offered]?.encoding ?? {}).filter(([, { explode }]) => explode === false);
  const separators = Object.fromEntries(joined.map(([name]) => [name, ","]));
  return { mediaType: concrete(offered), schema: content[offered]?.schema, required, separators };
}

function version2Body(parameters: readonly Parameter[], consumes: readonly string[]): Body | undefined {
  const whole = parameters.find((parameter) => parameter.in === "body");
  if (whole) {
    return {
      mediaType: concrete(preferred(consumes) ?? "*/*"),
      schema: schemaOf(whole),
      required: whole.required ?? false,
      separators: {},
    };
  }
  const fields = parameters.filter((parameter) => parameter.in === "formData");
  if (fields.length === 0) return undefined;
  const required = fields.filter((field) => field.required).map(({ name }) => name);
  const multipart = fields.some(({ type }) => type === "file") || bodyKind(preferred(consumes) ?? "") === "multipart";
  const lists = fields.filter(({ type, collectionFormat }) => type === "array" && collectionFormat !== "multi");
  return {
    mediaType: multipart ? "multipart/form-data" : "application/x-www-form-urlencoded",
    schema: { properties: Object.fromEntries(fields.map((field) => [field.name, schemaOf(field)])), required },
    required: required.length > 0,
    separators: Object.fromEntries(
      lists.map(({ name, collectionFormat = "csv" }) => [name, SEPARATORS[collectionFormat] ?? ","]),
    ),
  };
}

function concrete(mediaType: string): string {
  return /^(?:\*|application)\/\*/.test(mediaType) ? "application/json" : mediaType;
}

function preferred(mediaTypes: readonly string[]): string | undefined {
  const rank = (mediaType: string): number => PREFERRED.indexOf(bodyKind(concrete(mediaType)));
  return mediaTypes.toSorted((a, b) => rank(a) - rank(b))[0];
}

/** A port for each field of the body where that loses nothing, and otherwise one for all of it. */
export function bodyPorts(body: Body, taken: Ports, { root }: Document): { inputs: Ports; body: HttpBody } {
  const { mediaType, required, separators } = body;
  const kind = bodyKind(mediaType);
  const object = kind === "raw" ? undefined : asPlainObject(body.schema, root, 0);
  const properties = Object.entries(object?.properties ?? {}).filter(([, property]) => !isReadOnly(property, root));
  const fields = objectPorts(
    { properties: Object.fromEntries(properties), required: required ? object?.required : [] },
    root,
    INPUT_SCHEMA_BYTES,
  );
  const files = Object.keys(fields).filter((name) =>
    [fields[name]?.format, valueAt(fields[name], ["items", "format"])].includes("binary"),
  );

  if (properties.length > 0 && properties.every(([name]) => !Object.hasOwn(taken, name))) {
    return { inputs: fields, body: { mediaType, files, separators, ...(required && { otherwise: {} }) } };
  }
  if (kind === "raw" && /^multipart\/|\*/.test(mediaType) && !mediaType.startsWith("image/")) {
    throw new WeirError("invalid_document", `its body is ${mediaType}, which Weir cannot write`);
  }
  const input = Object.hasOwn(taken, "body") ? "requestBody" : "body";
  const schema =
    kind === "raw"
      ? { ...FILE_SCHEMA, description: `The body, as ${mediaType}` }
      : portSchema(body.schema, root, INPUT_SCHEMA_BYTES);
  return {
    inputs: { [input]: required ? schema : optionalPort(schema) } as Ports,
    body: { mediaType, input, files, separators },
  };
}

interface PlainObject {
  readonly properties: JsonObject;
  readonly required: readonly Json[];
}

/** The fields of an object that has only named ones, with `allOf` merged. */
function asPlainObject(written: Json | undefined, root: JsonObject, depth: number): PlainObject | undefined {
  const schema = dereference(written, root);
  const open =
    schema.anyOf || schema.oneOf || schema.discriminator || schema.additionalProperties || schema.patternProperties;
  if (open || depth > MAX_ALL_OF_DEPTH) return undefined;
  const own = {
    properties: isJsonObject(schema.properties) ? schema.properties : {},
    required: [schema.required ?? []].flat(),
  };
  const parts = [...[schema.allOf ?? []].flat().map((part) => asPlainObject(part, root, depth + 1)), own];
  if (!parts.every((part) => part !== undefined)) return undefined;
  return {
    properties: Object.assign({}, ...parts.map((part) => part.properties)),
    required: parts.flatMap((part) => part.required),
  };
}

/** `body` is the whole response. Its plain fields are outputs too, so that a plan can wire them by name. */
export function responsePorts({ responses }: Operation, { root }: Document): Ports {
  const success = Object.entries(responses ?? {}).find(([status]) => status.startsWith("2"))?.[1];
  const response = dereference(success ?? responses?.default, root);
  const offered = isJsonObject(response.content) ? preferred(Object.keys(response.content)) : undefined;
  const isJson = offered !== undefined && bodyKind(concrete(offered)) === "json";
  const schema = isJson ? valueAt(response.content, [offered, "schema"]) : response.schema;
  const scalars = Object.entries(asPlainObject(schema, root, 0)?.properties ?? {}).filter(([, property]) =>
    [dereference(property, root).type].flat().every((type) => SCALARS.has(type)),
  );
  const fields = scalars.map(([name, property]) => [name, portSchema(property, root, 0)]);
  return { ...Object.fromEntries(fields), body: portSchema(schema, root, OUTPUT_SCHEMA_BYTES) };
}
