import type { Store } from "../store.ts";

export interface MongoStoreOptions {
  /** A connection string. Its path names the database, which is `weir` by default. */
  readonly url: string;
}

/** Documents in MongoDB, and blobs in GridFS. The driver is loaded only now. */
export async function openMongoStore(options: MongoStoreOptions): Promise<Store> {
  const { connectMongoStore } = await import("./mongo-store.ts");
  return connectMongoStore(options.url);
}
