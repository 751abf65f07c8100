import { isJsonObject, type JsonObject, ownValue, WeirError } from "@weir/core";
import type { ColumnType } from "@weir/messages";
import type { TypedColumn } from "../connector.ts";
import { type Driver, type DriverTarget, type QueryIn, RowCollector } from "../driver.ts";

/** Beyond this a model repeats itself or invents. */
const MAX_ROWS_ASKED = 200;
const JSON_TYPES: Readonly<Partial<Record<ColumnType, JsonObject>>> = {
  integer: { type: "integer" },
  number: { type: "number" },
  boolean: { type: "boolean" },
  array: { type: "array", items: { type: "string" } },
};
const INSTRUCTIONS = `Answer the question from what you know, as the rows of a table. Give every row that you are sure of, \
each once. If you do not know, give no rows.`;

/** A language model as a source: `model:` for the default one, or `model:NAME`. It has no tables until it is asked. */
export function open({ name, connection }: DriverTarget): Driver<QueryIn<"prompt">> {
  const model = connection.url.replace(/^model:(?:\/\/)?/i, "") || undefined;
  return {
    describe: async () => ({ tables: [], unreadable: [] }),
    sample: async ({ columns }) => ({ columns: [...columns], rows: [], truncated: true }),
    async query({ question, columns }, limits) {
      if (limits.askModel === undefined) throw new WeirError("no_model", `The source "${name}" needs a chat model.`);
      const names = columns.map((column) => column.name);
      const { value } = await limits.askModel({
        model,
        messages: [
          { role: "system", content: INSTRUCTIONS },
          { role: "user", content: `${question}\n\nColumns: ${names.join(", ")}` },
        ],
        schema: tableSchema(columns, Math.min(limits.maxRows, MAX_ROWS_ASKED)),
      });
      if (!isJsonObject(value) || !Array.isArray(value.rows)) {
        throw new WeirError("bad_answer", `The model behind "${name}" did not answer with a table.`, {
          retryable: true,
        });
      }
      const rows = value.rows.filter(isJsonObject).map((row) => names.map((column) => ownValue(row, column) ?? null));
      const collector = new RowCollector(limits);
      [...new Map(rows.map((row) => [JSON.stringify(row), row])).values()].every((row) => collector.add(row));
      return collector.result(names);
    },
    close: async () => {},
  };
}

function tableSchema(columns: readonly TypedColumn[], maxItems: number): JsonObject {
  const object = (properties: JsonObject): JsonObject => ({
    type: "object",
    properties,
    required: Object.keys(properties),
    additionalProperties: false,
  });
  const row = object(
    Object.fromEntries(columns.map(({ name, type }) => [name, JSON_TYPES[type] ?? { type: "string" }])),
  );
  return object({ rows: { type: "array", items: row, maxItems } });
}
