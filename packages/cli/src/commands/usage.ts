import { parse } from "@weir/core";
import { type SpendReport, usageReport } from "@weir/messages";
import type { Command } from "commander";
import type { CommandKit } from "../command-kit.ts";
import { showUsd } from "../figures.ts";
import { table } from "../terminal.ts";

const GROUPS = { tenant: "tenants", user: "users", agent: "agents", model: "models" } as const;

export function addUsageCommand(parent: Command, kit: CommandKit): void {
  parent
    .command("usage")
    .description("Report spend by tenant, user, agent and model")
    .option("--from <day>", "the first UTC day, as YYYY-MM-DD")
    .option("--to <day>", "the last UTC day")
    .option("--all-tenants", "every tenant's spend, for an admin of the default tenant")
    .action(async (options: { allTenants?: boolean }) => {
      const period = parse(usageReport.request, options, { what: "The period", code: "usage" });
      const report = await (await kit.weir()).usage({ ...period, allTenants: options.allTenants });
      kit.print(report, () => describe(report));
    });
}

function describe(report: SpendReport): string {
  if (report.calls === 0) return "Nothing has been spent.";
  const tables = Object.entries(GROUPS)
    .filter(([, group]) => report[group].length > 0)
    .map(([heading, group]) =>
      table(
        [heading, "cost", "tokens", "calls", "overcharged"],
        report[group].map((line) => [line.name, showUsd(line.costUsd), line.tokens, line.calls, line.overcharged]),
      ),
    );
  const flag = `${report.overcharged} of these calls charged more than their agent declared. Raise its maxCostUsd.`;
  const total = `${showUsd(report.costUsd)} and ${report.tokens} tokens in ${report.calls} metered calls.`;
  return [total, ...tables, ...(report.overcharged > 0 ? [flag] : [])].join("\n\n");
}
