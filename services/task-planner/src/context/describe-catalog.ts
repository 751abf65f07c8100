import type { Selection } from "@weir/agent";
import type { Ports } from "@weir/core";
import {
  type AgentSpec,
  describeSchema,
  isOptionalPort,
  type JsonObject,
  joined,
  oneLine,
  schemaItems,
  schemaProperties,
} from "@weir/core";
import type { TableEntry } from "@weir/messages";

const MAX_DESCRIPTION_CHARS = 1_000;
const MAX_NOTE_CHARS = 240;
const MAX_PORTS = 40;
const MAX_FIELD_DEPTH = 3;
const MAX_LISTED_FILES = 30;
const MAX_LISTED_VALUES = 500;

export function describeAgent({ name, description, effect, inputs, outputs }: AgentSpec): string {
  const ports = Object.entries(inputs).filter(([, schema], at) => at < MAX_PORTS || !isOptionalPort(schema));
  const gives = Object.entries(columnsOfOutputs(outputs))
    .slice(0, MAX_PORTS)
    .map(([port, schema]) => `${port} ${describeSchema(schema)}`);
  return joined(
    [
      `${name}${effect === "read" ? "" : " (writes)"}: ${oneLine(description, MAX_DESCRIPTION_CHARS)}`,
      ...ports.flatMap(([port, schema]) => describeField(port, schema, isOptionalPort(schema), 1)),
      gives.length > 0 && `  gives: ${oneLine(gives.join("; "), MAX_DESCRIPTION_CHARS)}`,
    ],
    "\n",
  );
}

/** A result's columns are the fields of an output that holds the whole of it, such as an imported API's `body`. */
function columnsOfOutputs(outputs: Ports): Readonly<Record<string, JsonObject>> {
  const [only, ...others] = Object.values(outputs);
  const whole = others.length === 0 ? only : outputs.body;
  const record = whole?.type === "array" && others.length === 0 ? schemaItems(whole) : whole;
  return record?.type === "object" ? schemaProperties(record) : outputs;
}

function describeField(name: string, schema: JsonObject, isOptional: boolean, depth: number): string[] {
  const about = typeof schema.description === "string" && `- ${oneLine(schema.description, MAX_NOTE_CHARS)}`;
  const format = typeof schema.format === "string" && `(${schema.format})`;
  const type = oneLine(describeSchema(schema), MAX_DESCRIPTION_CHARS);
  const record = schema.type === "array" ? schemaItems(schema) : schema;
  const required = Array.isArray(record.required) ? record.required : [];
  const fields = depth < MAX_FIELD_DEPTH ? Object.entries(schemaProperties(record)).slice(0, MAX_PORTS) : [];
  return [
    "  ".repeat(depth) + joined([`${name}${isOptional ? "?" : ""}:`, type, format, about]),
    ...fields.flatMap(([field, part]) => describeField(field, part, !required.includes(field), depth + 1)),
  ];
}

export function describeDocuments({ source, table }: TableEntry): string {
  const files = table.columns.find(({ name }) => name === "file")?.profile?.values ?? [];
  const listed = files.slice(0, MAX_LISTED_FILES).map(({ value }) => value);
  const notes = [source.description, listed.length > 0 && `files such as ${listed.join(", ")}`];
  return oneLine(joined([source.name, joined(notes, "; ")], ": "), MAX_DESCRIPTION_CHARS);
}

export function describeSelection({ name, source, table, column, values, restrictsTo }: Selection): string {
  if (restrictsTo !== undefined) return `Every query of ${source}.${table} is already narrowed to ${restrictsTo}.`;
  const rows = `"${name}" is ${values.length} rows of ${source}.${table}`;
  return values.length > MAX_LISTED_VALUES ? rows : `${rows}, with ${column} in ${JSON.stringify(values)}`;
}
