import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Connector, locateSources, openConnector } from "@weir/connectors";
import { type SourceConnection, splitPassword } from "@weir/messages";
import Database from "libsql";
import { expect } from "vitest";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";

/** Opens a path or URL as the source "t", until the test ends. */
export async function connect(address: string, more: Partial<SourceConnection> = {}): Promise<Connector> {
  const { url, password } = splitPassword(address);
  const [place] = await locateSources(url);
  const connection = { kind: place.kind, url: place.url, passwordFrom: password, ...more };
  return closedAfterTest(await openConnector({ name: "t", connection }, { secrets: { resolve: async (it) => it } }));
}

export const sql = (text: string, ...params: (string | number | boolean | null)[]) => ({
  language: "sql" as const,
  text,
  params,
});

export const failure = (code: string, message?: RegExp) => ({
  code,
  ...(message && { message: expect.stringMatching(message) }),
});

/** A scratch folder that holds these files. */
export function folderOf(files: Record<string, string | Uint8Array>): string {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export const fileOf = (name: string, content: string | Uint8Array): string => join(folderOf({ [name]: content }), name);

/** Runs statements on a SQLite file, new unless its path is given. */
export function sqliteFile(statements: string, path = join(scratchFolder(), "shop.sqlite")): string {
  const database = new Database(path);
  database.exec(statements);
  database.close();
  return path;
}
