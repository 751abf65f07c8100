import { once } from "node:events";
import { parse } from "@weir/core";
import { type AuditEntry, AuditQuerySchema } from "@weir/messages";
import type { Command } from "commander";
import type { CommandKit } from "../command-kit.ts";
import { writeJsonLine } from "../terminal.ts";

export function addAuditCommand(parent: Command, kit: CommandKit): void {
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
        else if (!writeJsonLine(entry)) await once(process.stdout, "drain");
      }
      if (!lines) kit.printList(entries, "Nothing matches.", rowOf);
    });
}

function rowOf(entry: AuditEntry): Record<string, unknown> {
  const { at, user, kind, agent, sources, model, decision, rule, by, outcome, session } = entry;
  const on = sources?.join(", ") ?? model ?? (entry.arguments && JSON.stringify(entry.arguments));
  return { at, user, kind, agent, on, decision, rule, by, outcome, session };
}
