export { type KafkaLogOptions, type KafkaSasl, openKafkaLog } from "./kafka/index.ts";
export * from "./log.ts";
export { openSqliteLog, type SqliteLogOptions } from "./sqlite/sqlite-log.ts";
