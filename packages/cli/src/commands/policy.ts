import { parse } from "@weir/core";
import { type CaseResult, PolicyCasesSchema, runCase } from "@weir/policy";
import { readDataFile } from "@weir/weir/files/read-data-file.ts";
import { loadPolicy } from "@weir/weir/settings/load-policy.ts";
import type { Command } from "commander";
import type { CommandKit } from "../command-kit.ts";

export function addPolicyCommands(parent: Command, kit: CommandKit): void {
  parent
    .command("policy")
    .description("Check the rules that allow, deny or hold actions")
    .command("test <cases...>")
    .description("Check the policy against test cases in YAML or JSON files")
    .option("--policy <file>", "in place of the policy in the settings")
    .action(async (files: string[], flags: { policy?: string }) => {
      const policy = await loadPolicy(flags.policy ?? (await kit.settings()).policy);
      const results: CaseResult[] = [];
      for (const file of files) {
        const cases = parse(PolicyCasesSchema, await readDataFile(file), { what: `The list of cases in ${file}` });
        results.push(...cases.map((given) => runCase(policy, given)));
      }
      const failed = results.filter(({ passed }) => !passed).length;
      const total = `${results.length - failed} of ${results.length} cases passed.`;
      kit.print({ passed: results.length - failed, failed, results }, () =>
        [...results.map(describe), total].join("\n"),
      );
      if (failed > 0) process.exitCode = 1;
    });
}

function describe({ name, passed, expected, reason, ...got }: CaseResult): string {
  const show = ({ decision, rule }: CaseResult["expected"]): string => (rule ? `${decision} by ${rule}` : decision);
  return passed ? `ok    ${name}` : `FAIL  ${name}: expected ${show(expected)}, got ${show(got)}. ${reason ?? ""}`;
}
