import type { Command } from "commander";
import type { CommandKit } from "../command-kit.ts";
import type { Finding } from "../doctor/examine.ts";

const STATUS_WIDTH = "problem  ".length;

export function addDoctorCommand(parent: Command, kit: CommandKit): void {
  parent
    .command("doctor")
    .description("Check the settings, disk, servers, sources and models, and say how to fix each problem")
    .action(async () => {
      const { examine } = await import("../doctor/examine.ts");
      const findings = await examine(kit.settings(), process.env);
      const ok = findings.every(({ status }) => status !== "problem");
      kit.print({ ok, findings }, () => describeFindings(findings));
      if (!ok) process.exitCode = 1;
    });
}

function describeFindings(findings: readonly Finding[]): string {
  const width = Math.max(...findings.map(({ check }) => check.length)) + 2;
  const indent = `\n${" ".repeat(STATUS_WIDTH + width)}`;
  return findings
    .map(
      ({ status, check, message }) =>
        status.padEnd(STATUS_WIDTH) + check.padEnd(width) + message.replaceAll("\n", indent),
    )
    .join("\n");
}
