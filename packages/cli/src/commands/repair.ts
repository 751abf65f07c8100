import { WeirError } from "@weir/core";
import type { Truncation } from "@weir/operations";
import type { AddCommands } from "../command-kit.ts";

const describe = ({ partition, lost }: Truncation): string =>
  `Partition ${partition}: ${lost > 0 ? `${lost} records were deleted before they were archived` : "the archive has every record"}.`;

export const addCommands: AddCommands = (parent, kit) => {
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
        const lines = found.map(describe);
        if (!acceptLoss && found.some(({ lost }) => lost > 0)) {
          const mend = "Nothing was changed. Restore a backup, or stop the services and pass --accept-loss.";
          throw new WeirError("log_truncated", [...lines, mend].join("\n"));
        }
        for (const truncation of found) await repairPartition(env, truncation);
        kit.print(found, () => [...lines, found.length > 0 ? "Repaired." : "Nothing needs repair."].join("\n"));
      });
    });
};
