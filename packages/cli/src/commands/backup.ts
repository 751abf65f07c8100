import { existsSync } from "node:fs";
import { WeirError } from "@weir/core";
import type { BackupSummary } from "@weir/operations";
import type { AddCommands } from "../command-kit.ts";

const describe = ({ sessions, records, documents, takenAt }: BackupSummary): string =>
  `${sessions} sessions (${records} records) and ${documents} documents, as of ${new Date(takenAt).toISOString()}`;

export const addCommands: AddCommands = (parent, kit) => {
  parent
    .command("backup <file>")
    .description("Back up the sessions, registries and keys to one file. Weir can be running")
    .option("--force", "replace the file, once the new backup is whole")
    .action(async (path: string, { force }: { force?: boolean }) => {
      if (!force && existsSync(path))
        throw new WeirError("usage", `${path} exists. Name another file, or pass --force.`);
      const summary = await (await import("@weir/weir/node/backups.ts")).backUpTo(path, await kit.settings());
      kit.print(summary, () => `Backed up ${describe(summary)}.`);
    });

  parent
    .command("restore <source>")
    .description("Restore a backup, or copy a data folder, into a new data folder or cluster")
    .option("--check", "only read the backup, and say whether it is whole")
    .action(async (source: string, { check }: { check?: boolean }) => {
      const summary = check
        ? await (await import("@weir/operations")).verifyBackup(source)
        : await (await import("@weir/weir/node/backups.ts")).restoreFrom(source, await kit.settings());
      kit.print(summary, () => `${check ? "It is whole, with" : "Restored"} ${describe(summary)}.`);
    });
};
