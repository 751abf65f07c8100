import { randomUUID } from "node:crypto";
import { exactNumber, isJsonObject, type Json, type JsonObject, WeirError } from "@weir/core";
import type { CatalogTable } from "@weir/messages";
import {
  Binary,
  BSON,
  type CollationOptions,
  type Collection,
  Decimal128,
  type Document,
  Long,
  MongoClient,
  MongoServerError,
  UUID,
} from "mongodb";
import type { Rows } from "../connector.ts";
import { describeEach } from "../describe-each.ts";
import { documentRows, plainTable } from "../documents.ts";
import {
  CONNECT_TIMEOUT_MS,
  type Driver,
  type DriverTarget,
  type Limits,
  type QueryIn,
  RowCollector,
  stoppable,
  timedOut,
} from "../driver.ts";
import { type SourceErrorCode, sourceError } from "../source-errors.ts";
import { qualifiedName } from "../table-facts.ts";
import { instanceAsText, toJson } from "../to-json.ts";
import { withPassword } from "../with-password.ts";
import { exactMatch } from "./exact-match.ts";
import { columnsOf, type FieldShape, shapePipeline } from "./infer-fields.ts";

const OWN_DATABASES = ["admin", "config", "local"];
const TIME_EXCEEDED = 50;
/** 40601 is a `$out` or `$merge` that is not the last stage. */
const ERROR_CODES: Readonly<Record<number, SourceErrorCode>> = {
  13: "permission_denied",
  18: "wrong_password",
  8000: "wrong_password",
  40601: "read_only",
};
const SCRIPT_OPERATORS = new Set(["$where", "$function", "$accumulator"]);

export function open(target: DriverTarget): Driver<QueryIn<"mongodb">> {
  return new MongoDriver(target);
}

class MongoDriver implements Driver<QueryIn<"mongodb">> {
  readonly #target: DriverTarget;
  readonly #client: MongoClient;
  /** The one in the URL. With none, every database is read. */
  readonly #database: string | undefined;

  constructor(target: DriverTarget) {
    const { url } = target.connection;
    const waits = /serverSelectionTimeoutMS=/i.test(url) ? {} : { serverSelectionTimeoutMS: CONNECT_TIMEOUT_MS };
    this.#target = target;
    this.#client = new MongoClient(withPassword(url, target.password), { appName: "weir", ...waits });
    this.#database = /:\/\/[^/]*\/[^?]/.test(url) ? this.#client.db().databaseName : undefined;
  }

  readonly describe: Driver["describe"] = async (options) => {
    const guarded = <T>(work: (limits: Limits) => Promise<T>): Promise<T> =>
      options.limited((limits) => work(limits).catch((error) => Promise.reject(this.#failure(error, limits))));
    return describeEach(await guarded(() => this.#list()), options, (table) =>
      guarded((limits) => this.#inspect(table, limits)),
    );
  };

  readonly sample: NonNullable<Driver["sample"]> = async ({ table, columns }, limits) => {
    const isAddressable = (name: string): boolean => !/(?:^|\.)(?:\$|\.|$)/.test(name);
    const outermost = columns.filter(
      (name) => isAddressable(name) && !columns.some((other) => name.startsWith(`${other}.`)),
    );
    const projection = { _id: 0, ...Object.fromEntries(outermost.map((name) => [name, 1])) };
    if (outermost.length === 0) return { columns: [...columns], rows: [], truncated: true };
    return documentRows(await this.#aggregate(this.#collection(table), [{ $project: projection }], limits), columns);
  };

  async query({ table, pipeline, bytewise }: QueryIn<"mongodb">, limits: Limits): Promise<Rows> {
    refuseScripts(pipeline);
    const known = this.#target.tables?.find(({ name }) => name === table) ?? { name: table, columns: [] };
    const stages = pipeline
      .map((stage) =>
        isJsonObject(stage.$match) ? { ...stage, $match: exactMatch(stage.$match, known.columns) } : stage,
      )
      .map((stage) => BSON.EJSON.deserialize(stage) as Document);
    return documentRows(
      await this.#aggregate(this.#collection(known), stages, limits, bytewise ? { locale: "simple" } : undefined),
    );
  }

  close(): Promise<void> {
    return this.#client.close();
  }

  #collection({ name, path }: Pick<CatalogTable, "name" | "path">): Collection {
    const [database, ...parts] = path ?? (this.#database === undefined ? name.split(".") : [this.#database, name]);
    return this.#client.db(database).collection(parts.join("."));
  }

  async #list(): Promise<CatalogTable[]> {
    const all = async (): Promise<string[]> => {
      const { databases } = await this.#client.db().admin().listDatabases({ nameOnly: true });
      return databases.map(({ name }) => name).filter((name) => !OWN_DATABASES.includes(name));
    };
    const tables: CatalogTable[] = [];
    for (const database of this.#database === undefined ? await all() : [this.#database]) {
      const listed = this.#client.db(database).listCollections({}, { nameOnly: true, authorizedCollections: true });
      for await (const { name, type } of listed) {
        const kind = type === "view" ? "view" : "collection";
        const named = { name: qualifiedName(database, name, this.#database), database, path: [database, name] };
        if (!name.startsWith("system.")) tables.push(plainTable({ ...named, kind, columns: [] }));
      }
    }
    return tables.sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  async #inspect(table: CatalogTable, limits: Limits): Promise<CatalogTable> {
    const collection = this.#collection(table);
    const ends = await Promise.all(
      ([1, -1] as const).map((order) => this.#aggregate(collection, shapePipeline(order), limits)),
    );
    const columns = columnsOf(ends.flatMap(({ rows }) => rows as unknown as FieldShape[]));
    if (table.kind === "view") return { ...table, columns };
    // These two need privileges that a user who may only find documents lacks.
    const listed = await collection.indexes().catch(() => []);
    const [stats] = await collection
      .aggregate([{ $collStats: { storageStats: {} } }])
      .toArray()
      .catch(() => []);
    return {
      ...table,
      columns,
      rows: await collection.estimatedDocumentCount(),
      bytes: stats?.storageStats?.size as number | undefined,
      primaryKey: columns.some(({ name }) => name === "_id") ? ["_id"] : [],
      indices: listed.map(({ name = "", key, unique }) => ({
        name,
        columns: Object.keys(key),
        unique: unique ?? name === "_id_",
      })),
    };
  }

  /** The closing `$limit` also makes the server refuse `$out` and `$merge`, which it allows only as the last stage. */
  async #aggregate(
    collection: Collection,
    pipeline: readonly Document[],
    limits: Limits,
    collation?: CollationOptions,
  ): Promise<RowCollector<JsonObject>> {
    const { maxRows, timeoutMs, signal } = limits;
    const comment = `weir-${randomUUID()}`;
    const collector = new RowCollector<JsonObject>(limits);
    const read = async (): Promise<void> => {
      const cursor = collection.aggregate([...pipeline, { $limit: maxRows + 1 }], {
        maxTimeMS: timeoutMs,
        collation,
        comment,
        signal,
      });
      for await (const document of cursor) if (!collector.add(toJson(document, fromBson) as JsonObject)) break;
    };
    // If the kill fails, maxTimeMS still ends the work.
    await stoppable(signal, () => void this.#kill(comment).catch(() => {}), read).catch((error) => {
      throw this.#failure(error, limits);
    });
    return collector;
  }

  async #kill(comment: string): Promise<void> {
    const admin = this.#client.db("admin");
    for await (const { opid } of admin.aggregate([{ $currentOp: {} }, { $match: { "command.comment": comment } }])) {
      await admin.command({ killOp: 1, op: opid });
    }
  }

  #failure(error: unknown, { timeoutMs }: Limits): WeirError {
    const { name } = this.#target;
    if (error instanceof MongoServerError) {
      if (error.code === TIME_EXCEEDED) return timedOut(timeoutMs);
      return sourceError(ERROR_CODES[Number(error.code)] ?? "bad_query", name, error);
    }
    const kind = (error as Error).name;
    if (kind === "MongoMissingCredentialsError") return sourceError("wrong_password", name, error);
    return sourceError(/Network|Selection|Topology|^Error$/.test(kind) ? "unreachable" : "bad_query", name, error);
  }
}

function refuseScripts(value: Json | undefined): void {
  if (typeof value !== "object" || value === null) return;
  for (const [key, part] of Object.entries(value)) {
    if (SCRIPT_OPERATORS.has(key)) throw new WeirError("read_only", `A query may only read, and may not run ${key}.`);
    refuseScripts(part);
  }
}

function fromBson(value: object): Json | undefined {
  if (value instanceof Date) return value.toJSON();
  if (value instanceof Long || value instanceof Decimal128) return exactNumber(value.toString());
  if (value instanceof Binary && !(value instanceof UUID)) return value.toString("base64");
  return instanceAsText(value);
}
