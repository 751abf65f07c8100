import { DATA_FORMAT, type Environment, readDataFormat, sessionIndex, setDataFormat } from "@weir/agent";

/** Refuses data from a newer Weir before anything is written. Only the coordinator's process upgrades older data. */
export async function upgradeData(env: Environment, mayMigrate: boolean): Promise<void> {
  const found = await readDataFormat(env.store);
  if (found === DATA_FORMAT || !mayMigrate) return;
  const isNew = found === 1 && (await sessionIndex(env.store).list({ limit: 1 })).length === 0;
  if (isNew) await setDataFormat(env.store, { version: DATA_FORMAT });
  else await (await import("@weir/operations")).migrate(env, found);
}
