import { idRange } from "../id-range.ts";
import type { Blobs, Collection, Store, Stored } from "../store.ts";
import { bytesOf, type Connection } from "./connection.ts";
import { GroupCommit } from "./group-commit.ts";
import { openDurable } from "./open-durable.ts";

const FORMAT = 1;

// Ids are blobs, so that any text, even with a NUL in it, comes back whole and sorts by its UTF-8 bytes.
const SCHEMA = `
  CREATE TABLE IF NOT EXISTS documents (
    collection TEXT NOT NULL, id BLOB NOT NULL, revision INTEGER NOT NULL, json TEXT NOT NULL,
    PRIMARY KEY (collection, id)
  );
  CREATE TABLE IF NOT EXISTS blobs (id BLOB PRIMARY KEY, bytes BLOB NOT NULL)`;

const NO_LIMIT = -1;

interface DocumentRow {
  readonly id: ArrayBuffer | Uint8Array;
  readonly revision: number;
  readonly json: string;
}

/** Documents and blobs in one SQLite file. */
export async function openSqliteStore({ path }: { readonly path: string }): Promise<Store> {
  const connection = openDurable({ path, format: FORMAT, schema: SCHEMA });
  const commits = new GroupCommit(connection, path);
  return {
    collection: collections(connection, commits),
    async collections() {
      commits.requireOpen();
      const names = connection.prepare<{ name: string }>(
        "SELECT DISTINCT collection AS name FROM documents ORDER BY 1",
      );
      return names.all().map(({ name }) => name);
    },
    blobs: blobs(connection, commits),
    close: async () => commits.close(),
  };
}

function collections(connection: Connection, commits: GroupCommit): Store["collection"] {
  const select = "SELECT id, revision, json FROM documents WHERE collection = ?";
  const insert = "INSERT INTO documents (json, collection, id, revision) VALUES (?, ?, ?, 1) ON CONFLICT DO";
  const get = connection.prepare<DocumentRow>(`${select} AND id = ?`);
  const listUp = connection.prepare<DocumentRow>(`${select} AND id >= ? AND id < ? ORDER BY id LIMIT ?`);
  const listDown = connection.prepare<DocumentRow>(`${select} AND id >= ? AND id < ? ORDER BY id DESC LIMIT ?`);
  const put = connection.prepare(`${insert} UPDATE SET json = excluded.json, revision = revision + 1`);
  const create = connection.prepare(`${insert} NOTHING`);
  const replace = connection.prepare(
    "UPDATE documents SET json = ?, revision = revision + 1 WHERE collection = ? AND id = ? AND revision = ?",
  );
  const remove = connection.prepare("DELETE FROM documents WHERE collection = ? AND id = ?");
  const removeRange = connection.prepare("DELETE FROM documents WHERE collection = ? AND id >= ? AND id < ?");

  return <T>(name: string): Collection<T> => {
    const putMany: Collection<T>["putMany"] = async (documents) => {
      const rows = documents.map(({ id, value }) => [JSON.stringify(value) ?? "null", name, Buffer.from(id)]);
      await commits.write(() => rows.map((row) => put.run(...row)));
    };
    return {
      putMany,
      put: (id, value) => putMany([{ id, value }]),
      async get(id) {
        commits.requireOpen();
        const [row] = get.all(name, Buffer.from(id));
        return row && toStored<T>(row);
      },
      async putIf(id, value, revision) {
        const row = [JSON.stringify(value) ?? "null", name, Buffer.from(id)];
        return (await commits.write(() => (revision === 0 ? create.run(...row) : replace.run(...row, revision)))) > 0;
      },
      async restore(documents) {
        const add = connection.prepare("INSERT INTO documents (json, collection, id, revision) VALUES (?, ?, ?, ?)");
        const rows = documents.map(({ id, value, revision }) => [
          JSON.stringify(value) ?? "null",
          name,
          Buffer.from(id),
          revision,
        ]);
        await commits.write(() => rows.map((row) => add.run(...row)));
      },
      async delete(ids) {
        const keys = ids.map((id) => Buffer.from(id));
        await commits.write(() => keys.map((key) => remove.run(name, key)));
      },
      async deletePrefix(prefix) {
        const { low, high } = idRange({ prefix });
        await commits.write(() => removeRange.run(name, low, high));
      },
      async list(options = {}) {
        commits.requireOpen();
        const { low, high } = idRange(options);
        const limit = Number.isFinite(options.limit) ? Math.trunc(Number(options.limit)) : NO_LIMIT;
        return (options.descending ? listDown : listUp).all(name, low, high, limit).map(toStored<T>);
      },
    };
  };
}

function blobs(connection: Connection, commits: GroupCommit): Blobs {
  const put = connection.prepare("INSERT OR REPLACE INTO blobs (id, bytes) VALUES (?, coalesce(?, x''))");
  const get = connection.prepare<{ bytes: ArrayBuffer | Uint8Array }>("SELECT bytes FROM blobs WHERE id = ?");
  const removeRange = connection.prepare("DELETE FROM blobs WHERE id >= ? AND id < ?");
  return {
    async put(id, bytes) {
      const key = Buffer.from(id);
      await commits.write(() => put.run(key, bytes));
    },
    async get(id) {
      commits.requireOpen();
      const [row] = get.all(Buffer.from(id));
      return row && bytesOf(row.bytes);
    },
    async deletePrefix(prefix) {
      const { low, high } = idRange({ prefix });
      await commits.write(() => removeRange.run(low, high));
    },
  };
}

function toStored<T>({ id, revision, json }: DocumentRow): Stored<T> {
  return { id: bytesOf(id).toString(), revision, value: JSON.parse(json) as T };
}
