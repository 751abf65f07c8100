export { refuseNewerFormat } from "./format.ts";
export { openMongoStore } from "./mongodb/index.ts";
export * from "./pages.ts";
export { openQdrantVectors } from "./qdrant/index.ts";

export { type Sketched, SketchTable, sketch } from "./sketch.ts";
export {
  bytesOf,
  type Connection,
  connect as connectSqlite,
  type Statement,
} from "./sqlite/connection.ts";
export { lockFolder } from "./sqlite/lock-folder.ts";
export { emptyWriteAheadLog, openDurable, writeFailure } from "./sqlite/open-durable.ts";
export { openSqliteStore } from "./sqlite/sqlite-store.ts";
export * from "./store.ts";
export { storedVectors } from "./stored-vectors.ts";
export * from "./update-document.ts";
export * from "./vectors.ts";
