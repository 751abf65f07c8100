import { existsSync } from "node:fs";
import { readdir, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { WeirError } from "@weir/core";
import { readDataFile } from "@weir/weir/files/read-data-file.ts";
import type { Command } from "commander";
import { Option } from "commander";
import type { CommandKit } from "../command-kit.ts";
import { copyExample } from "../copy-example.ts";
import { exampleFolder } from "../examples-folder.ts";
import { modelHint } from "../model-hint.ts";

export function addInitCommand(parent: Command, kit: CommandKit): void {
  parent
    .command("init [folder]")
    .description("Start a project: a weir.yaml, an agent and a plan")
    .addOption(
      new Option("--example <name>", "start from this example")
        .choices(["starter", "support", "yourjourney", "refunds"])
        .default("starter"),
    )
    .action(async (given: string | undefined, { example }: { example: string }) => {
      const folder = resolve(given ?? ".");
      const files = (await readdir(exampleFolder(example))).filter((file) => !file.endsWith(".test.ts"));
      const taken = [...files, ...(files.includes("generate.ts") ? ["data"] : [])].filter((file) =>
        existsSync(join(folder, file)),
      );
      if (taken.length > 0)
        throw new WeirError(
          "conflict",
          `${folder} already has ${taken.join(", ")}. Nothing was written. Name an empty folder.`,
        );
      await copyExample(example, folder);
      // The data folder holds stored passwords. npm leaves a .gitignore out of a package, so no example can bring one.
      const ignore = join(folder, ".gitignore");
      if (!existsSync(ignore)) await writeFile(ignore, "node_modules/\n.weir/\n");
      const demo = (await readDataFile(join(folder, "demo.json"))) as { request?: string; command?: string };
      const steps = [
        ...(given === undefined ? [] : [`cd ${given}`]),
        demo.command ?? `weir ask ${JSON.stringify(demo.request)}`,
      ];
      const hint = process.env.WEIR_MODEL ? undefined : modelHint(process.env);
      const done = `Wrote ${files.join(", ")}. Try it:\n\n${steps.map((step) => `  ${step}`).join("\n")}`;
      kit.print({ folder, files, hint }, () => (hint ? `${done}\n\n${hint}` : done));
    });
}
