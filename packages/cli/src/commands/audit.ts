import { once } from "node:events";
import { parse } from "@weir/core";
import { type AuditEntry, AuditQuerySchema } from "@weir/messages";
import type { AddCommands } from "../command-kit.ts";

const COLUMNS = ["at", "user", "kind", "agent", "on", "decision", "rule", "by", "outcome", "session"];

export const addCommands: AddCommands = (parent, kit) => {
  parent
    .command("audit")
    .description("Export who did what, on which data, under which decision")
    .option("--session <id>", "only this session")
    .option("--user <name>", "only what was done for or decided by this person")
    .option("--agent <name>", "only this agent")
    .option("--from <time>", "a UTC day or an ISO time")
    .option("--to <time>", "the same, exclusive")
    .option("--lines", "stream JSON Lines, for an export of any size")
    .action(async ({ lines, ...flags }: { lines?: boolean }) => {
      const query = parse(AuditQuerySchema, flags, { what: "The query", code: "usage" });
      const entries: AuditEntry[] = [];
      for await (const entry of (await kit.weir()).audit(query)) {
        if (!lines) entries.push(entry);
        else if (!process.stdout.write(`${JSON.stringify(entry)}\n`)) await once(process.stdout, "drain");
      }
      if (!lines)
        kit.print(entries, () => (entries.length > 0 ? kit.table(COLUMNS, entries.map(rowOf)) : "Nothing matches."));
    });
};

function rowOf(entry: AuditEntry): string[] {
  const { at, user, kind, agent, sources, model, decision, rule, by, outcome, session } = entry;
  const on = sources?.join(", ") ?? model ?? (entry.arguments && JSON.stringify(entry.arguments));
  return [at, user, kind, agent, on, decision, rule, by, outcome, session].map((cell) => cell ?? "");
}
