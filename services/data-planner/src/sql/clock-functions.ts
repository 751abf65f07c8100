import { type AstExpression, type AstNode, type AstQuery, nodesOf, replaceNodes } from "./ast.ts";
import type { SqlParser } from "./sql-parser.ts";
import { type Clock, localTime } from "./time-zone.ts";

const DAY_NAMES = ["current_date", "today"];
const TIME_NAMES = ["now", "current_timestamp", "localtimestamp", "current_localtimestamp", "get_current_timestamp"];

function clockTypeOf({ function_name, arguments: given, column_names: path }: AstNode): string | undefined {
  const name = (path?.length === 1 ? path[0] : given?.length ? "" : function_name)?.toLowerCase() ?? "";
  if (DAY_NAMES.includes(name)) return "DATE";
  return TIME_NAMES.includes(name) ? "TIMESTAMP" : undefined;
}

/** Puts the request's own date and time in the place of `current_date` and `now()`, so that no engine's clock is read. */
export async function withClock(statement: AstQuery, clock: Clock, parser: SqlParser): Promise<AstQuery> {
  if (!nodesOf(statement).some(clockTypeOf)) return statement;
  const time = localTime(clock);
  const items: AstExpression[] = [];
  for (const item of statement.select_list ?? []) {
    const keepsHeading = !item.alias && nodesOf(item).some(clockTypeOf);
    items.push(keepsHeading ? { ...item, alias: await parser.printExpression(item) } : item);
  }
  return replaceNodes({ ...statement, ...(statement.select_list && { select_list: items }) }, (node) => {
    const type = clockTypeOf(node);
    if (type === undefined) return undefined;
    const literal = { kind: "STRING", text: type === "DATE" ? time.split("T")[0] : time };
    return {
      class: "CAST",
      type: "OPERATOR_CAST",
      alias: node.alias,
      child: { class: "CONSTANT", type: "VALUE_CONSTANT", literal },
      type_expr: { class: "TYPE", type: "TYPE", type_name: type, qualified_name: { path: [type] } },
    };
  });
}
