import type { ServiceName } from "./services.ts";

const READ = ["find"];
const WRITE = [...READ, "insert", "update", "remove", "createIndex", "listIndexes"];

/** They reach users' databases and APIs, so they resolve the secrets that a client has stored. */
const SECRET_READERS: readonly string[] = ["data-registry", "data-planner", "agent-factory"];

export interface MongoRole {
  readonly createRole: string;
  readonly privileges: readonly { resource: { db: string; collection: string }; actions: readonly string[] }[];
  readonly roles: readonly string[];
}

/** The `createRole` command that gives a process its services' own collections, and what every process shares. */
export function mongodbRole(services: readonly (ServiceName | "gateway" | "reconciler")[], db: string): MongoRole {
  const rights = new Map([["archiver", READ]]);
  if (services.some((service) => SECRET_READERS.includes(service))) rights.set("secrets", READ);
  if (services.includes("gateway")) rights.set("secrets", WRITE);
  const buckets = ["records", "snapshots", ...services].flatMap((owner) => [`${owner}.files`, `${owner}.chunks`]);
  for (const collection of ["format", "runtime", ...services, ...buckets]) rights.set(collection, WRITE);
  return {
    createRole: `weir-${services.join("-")}`,
    privileges: [...rights].map(([collection, actions]) => ({ resource: { db, collection }, actions })),
    roles: [],
  };
}
