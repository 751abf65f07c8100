import { type Json, type JsonObject, WeirError } from "@weir/core";
import { loadSchemaCompiler } from "@weir/models";

/** Refuses an answer that does not fit its form, so that the question stays open for a better one. */
export async function checkAnswer(schema: JsonObject, value: Json): Promise<void> {
  const issues = (await loadSchemaCompiler())(schema)(value);
  if (issues.length === 0) return;
  const lines = issues.map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message));
  throw new WeirError("invalid_input", `The answer does not fit the form. ${lines.join("; ")}`);
}
