import { type Db, MongoClient } from "mongodb";
import { refuseNewerFormat } from "../format.ts";
import type { Store } from "../store.ts";
import { gridBlobs } from "./grid-blobs.ts";
import { collectionNames, mongoCollection } from "./mongo-collection.ts";
import { explained } from "./mongo-failure.ts";
import { startProbe } from "./probe.ts";

const FORMAT = 1;
const DEFAULT_DATABASE = "weir";
/** For those that the URL does not set. Without the second, a call to a frozen server would wait for ever. */
const TIMEOUTS = { serverSelectionTimeoutMS: 15_000, socketTimeoutMS: 20_000 };
/** How long a write waits for a majority of the replica set. */
const MAJORITY_TIMEOUT_MS = 10_000;

export function connectMongoStore(url: string): Promise<Store> {
  return explained(async () => {
    const client = new MongoClient(url, {
      // Whatever the URL says: an acknowledged write must outlive a failover, and the next read must see it.
      writeConcern: { w: "majority", journal: true, wtimeoutMS: MAJORITY_TIMEOUT_MS },
      readPreference: "primary",
      ...Object.fromEntries(Object.entries(TIMEOUTS).filter(([name]) => !new RegExp(`${name}=`, "i").test(url))),
    });
    const db = client.db(/^[^/]+\/\/[^/]+\/[^?]/.test(url) ? undefined : DEFAULT_DATABASE);
    try {
      await client.connect();
      await checkFormat(db);
    } catch (error) {
      await client.close();
      throw error;
    }
    const closing = new AbortController();
    return {
      collection: (name) => mongoCollection(db, name),
      collections: () => explained(() => collectionNames(db)),
      blobs: gridBlobs(db),
      reachability: startProbe(() => db.command({ ping: 1 }), closing.signal),
      close() {
        closing.abort();
        return client.close();
      },
    };
  });
}

async function checkFormat(db: Db): Promise<void> {
  const formats = db.collection<{ _id: string; version: number }>("format");
  const found = (await formats.findOne({ _id: "store" }))?.version ?? 0;
  refuseNewerFormat({ place: `The MongoDB database "${db.databaseName}"`, found, supported: FORMAT });
  if (found < FORMAT) await formats.updateOne({ _id: "store" }, { $max: { version: FORMAT } }, { upsert: true });
}
