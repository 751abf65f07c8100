import { existsSync } from "node:fs";
import { WeirError } from "@weir/core";
import type { BackupSummary, Truncation } from "@weir/operations";
import type { Command } from "commander";
import type { CommandKit } from "../command-kit.ts";

const describe = ({ sessions, records, documents, takenAt }: BackupSummary): string =>
  `${sessions} sessions (${records} records) and ${documents} documents, as of ${new Date(takenAt).toISOString()}`;

const describeTruncation = ({ partition, lost }: Truncation): string =>
  `Partition ${partition}: ${lost > 0 ? `${lost} records were deleted before they were archived` : "the archive has every record"}.`;

export function addBackupCommands(parent: Command, kit: CommandKit): void {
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

  parent
    .command("repair")
    .description("Recover after Kafka deleted records that were not yet archived (log_truncated)")
    .option("--accept-loss", "go on without the records that were never archived")
    .action(async ({ acceptLoss }: { acceptLoss?: boolean }) => {
      const settings = await kit.settings();
      if (!settings.kafka || settings.url !== undefined)
        throw new WeirError("usage", "A repair works on Kafka itself. Give it the cluster's settings, and no --url.");
      const [{ findTruncations, repairPartition }, { withStorage }] = await Promise.all([
        import("@weir/operations"),
        import("@weir/weir/node/backups.ts"),
      ]);
      await withStorage(settings, async (env) => {
        const found = await findTruncations(env);
        const lines = found.map(describeTruncation);
        if (!acceptLoss && found.some(({ lost }) => lost > 0)) {
          const mend = "Nothing was changed. Restore a backup, or stop the services and pass --accept-loss.";
          throw new WeirError("log_truncated", [...lines, mend].join("\n"));
        }
        for (const truncation of found) await repairPartition(env, truncation);
        kit.print(found, () => [...lines, found.length > 0 ? "Repaired." : "Nothing needs repair."].join("\n"));
      });
    });
}
