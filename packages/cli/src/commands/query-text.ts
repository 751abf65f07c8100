import { cellText } from "@weir/core";
import type { QueryResult } from "@weir/messages";

const VALUES_NAMED = 8;

/** The warnings to print with a query's rows. */
export function caveats({ truncated, rows, provenance }: QueryResult): string[] {
  const resolved = provenance.resolved.map(({ phrase, values, via, fromModel }) => {
    const more = values.length > VALUES_NAMED ? ` and ${values.length - VALUES_NAMED} more` : "";
    const meant = values.length > 0 ? `${values.slice(0, VALUES_NAMED).map(cellText).join(", ")}${more}` : "nothing";
    return `"${phrase}" was read as ${meant} (${fromModel ? "a model's answer" : `from ${via}`}).`;
  });
  const models = provenance.models.map(({ operator, model, columns, rows: asked, calls, cached, unanswered }) => {
    const filled = columns.length > 0 ? ` It wrote ${columns.join(", ")}.` : "";
    const missing = unanswered > 0 ? ` No usable answer for ${unanswered} of them.` : "";
    return `${operator} by ${model}: ${asked} rows, ${calls} calls, ${cached} from the cache.${missing}${filled}`;
  });
  const cut = truncated ? [`Only the first ${rows.length} rows are shown. Raise --max-rows for more.`] : [];
  return [...provenance.notes, ...resolved, ...models, ...cut];
}

export function nativeQueries({ provenance }: QueryResult): string[] {
  return provenance.queries.map(
    ({ source, query, parameters, rows }) =>
      `${source}: ${query}${parameters.length > 0 ? ` with ${JSON.stringify(parameters)}` : ""} (${rows} rows)`,
  );
}
