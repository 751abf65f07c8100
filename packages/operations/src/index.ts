export { answerOperation } from "./answer-operation.ts";
export { type BackupSummary, verifyBackup } from "./backup/read-backup.ts";
export { restoreBackup } from "./backup/restore-backup.ts";
export { takeBackup } from "./backup/take-backup.ts";
export { eraseSession } from "./erasure/erase.ts";
export { Janitor } from "./erasure/janitor.ts";
export { migrate } from "./migrate.ts";
export type { OperationContext } from "./operation-context.ts";
export { findTruncations, repairPartition, type Truncation } from "./repair-log.ts";
