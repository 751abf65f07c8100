import { WeirError } from "@weir/core";
import { refuseNewerFormat, type Store } from "@weir/store";

/** The version of what the records and documents mean, on any back end. Raising it takes a migration and a fixture. */
export const DATA_FORMAT = 3;

interface StoredFormat {
  readonly version: number;
  readonly restoring?: boolean;
}

const ID = "data";
const formats = (store: Store) => store.collection<StoredFormat>("runtime.format");

export const setDataFormat = (store: Store, format: StoredFormat): Promise<void> => formats(store).put(ID, format);

/**
 * Reads the stored data's format version, and throws if this version of Weir cannot use it. Data with no marker is
 * format 1.
 */
export async function readDataFormat(store: Store): Promise<number> {
  const { version = 1, restoring } = (await formats(store).get(ID))?.value ?? {};
  refuseNewerFormat({ place: "The stored data", found: version, supported: DATA_FORMAT });
  if (!restoring) return version;
  const mend = "Wait for it, or if it was cut short, restore again into a new folder, or a new topic and database.";
  throw new WeirError("restore_unfinished", `A restore into this data has not ended. ${mend}`);
}
