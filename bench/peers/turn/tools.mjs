import Database from "better-sqlite3";
import { z } from "zod";
import { TABLE, TRACKING } from "./shop.mjs";

/** The peers' two tools, as plainly as they can be written. */
export function shopTools({ database, url }) {
  const db = new Database(database, { readonly: true });
  return [
    {
      name: "query",
      description: `Runs a SELECT on ${TABLE}`,
      schema: z.object({ sql: z.string() }),
      run: async ({ sql }) => JSON.stringify(db.prepare(sql).all()),
    },
    {
      name: "track",
      description: TRACKING,
      schema: z.object({ tracking_number: z.string() }),
      run: async ({ tracking_number }) => (await fetch(`${url}/parcels/${tracking_number}`)).text(),
    },
  ];
}
