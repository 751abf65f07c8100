import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { expect, it, onTestFinished, vi } from "vitest";
import { addAllCommands } from "../../packages/cli/src/all-commands.ts";
import { CommandKit } from "../../packages/cli/src/command-kit.ts";
import { approvalsIn, openRefunds } from "./support.ts";

/** Runs a command in this process. It reaches the open Weir over HTTP, as one in a second terminal does. */
async function weirIn(folder: string, ...args: string[]) {
  const program = new Command().exitOverride().option("--json").option("--config <file>");
  const kit = new CommandKit(program);
  addAllCommands(program, kit);
  const out: string[] = [];
  const write = vi.spyOn(process.stdout, "write").mockImplementation((text) => out.push(text) > 0);
  try {
    await program.parseAsync([...args, "--config", join(folder, "weir.yaml")], { from: "user" });
  } finally {
    write.mockRestore();
    await kit.close();
  }
  return out.join("");
}

it("tests a policy, decides an approval, exports the audit and stops runs", { timeout: 120_000 }, async () => {
  const { weir, folder, plan, paid } = await openRefunds();
  const cli = (...args: string[]) => weirIn(folder, ...args);
  onTestFinished(() => {
    process.exitCode = undefined;
  });

  expect(await cli("policy", "test", join(folder, "policy.cases.yaml"))).toContain("5 of 5 cases passed");
  writeFileSync(
    join(folder, "wrong.yaml"),
    "- { name: big, agent: issue-refund, args: { amount: 2000 }, expect: allow }",
  );
  expect(await cli("policy", "test", join(folder, "wrong.yaml"))).toContain(
    "expected allow, got deny by refund-ceiling",
  );
  expect(process.exitCode).toBe(1);

  const session = await weir.sessions.create();
  const run = session.run({ plan, input: { ticket: "T-2" } });
  const [{ id }] = await approvalsIn(weir, session);
  expect(await cli("approvals")).toContain("amount = 240\n    from check.amount (trusted)");
  await cli("approvals", "edit", id, "--set", "amount=120", "--as", "ben");
  await run;
  expect(await paid()).toEqual([{ order: "A-1002", amount: 120 }]);
  const lines = (await cli("audit", "--lines", "--user", "ben")).trim().split("\n");
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { kind: "approval", decision: "edit" },
    { kind: "action" },
  ]);

  await cli("sources", "disable", "orders");
  await expect(weir.query({ sql: "SELECT id FROM orders" })).rejects.toThrow();
  await cli("stop");
  expect((await session.run({ plan, input: { ticket: "T-1" } })).error.code).toBe("stopped");
});
