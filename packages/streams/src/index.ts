export {
  inspectKafkaLog,
  type KafkaLogOptions,
  type KafkaSasl,
  openKafkaLog,
  type TopicReport,
} from "./kafka/index.ts";
export * from "./log.ts";
export { openSqliteLog } from "./sqlite/sqlite-log.ts";
