import { type Db, MongoClient } from "mongodb";
import { refuseNewerFormat } from "../format.ts";
import type { Store } from "../store.ts";
import { gridBlobs } from "./grid-blobs.ts";
import { collectionNames, mongoCollection } from "./mongo-collection.ts";
import { explained } from "./mongo-failure.ts";

const FORMAT = 1;
const DEFAULT_DATABASE = "weir";
const SERVER_SELECTION_TIMEOUT_MS = 15_000;

export function connectMongoStore(url: string): Promise<Store> {
  return explained(async () => {
    const client = new MongoClient(url, {
      // Whatever the URL says: an acknowledged write must outlive a failover, and the next read must see it.
      writeConcern: { w: "majority", journal: true },
      readPreference: "primary",
      ...(/serverSelectionTimeoutMS=/i.test(url) ? {} : { serverSelectionTimeoutMS: SERVER_SELECTION_TIMEOUT_MS }),
    });
    const db = client.db(/^[^/]+\/\/[^/]+\/[^?]/.test(url) ? undefined : DEFAULT_DATABASE);
    try {
      await client.connect();
      await checkFormat(db);
    } catch (error) {
      await client.close();
      throw error;
    }
    return {
      collection: (name) => mongoCollection(db, name),
      collections: () => explained(() => collectionNames(db)),
      blobs: gridBlobs(db),
      close: () => client.close(),
    };
  });
}

async function checkFormat(db: Db): Promise<void> {
  const formats = db.collection<{ _id: string; version: number }>("format");
  const found = (await formats.findOne({ _id: "store" }))?.version ?? 0;
  refuseNewerFormat({ place: `The MongoDB database "${db.databaseName}"`, found, supported: FORMAT });
  if (found < FORMAT) await formats.updateOne({ _id: "store" }, { $max: { version: FORMAT } }, { upsert: true });
}
