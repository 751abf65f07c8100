import { open, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, extname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { WeirError } from "@weir/core";
import type { QueryDialect, SourceKind } from "@weir/messages";
import { BUILT_IN_CONNECTORS } from "./built-in-connectors.ts";
import type { ConnectorDefinition } from "./connector-contract.ts";
import { documentFormatOf, listFiles, stemOf, tableFormatOf } from "./files/list-files.ts";
import { isS3Url, openFileStore } from "./files/open-file-store.ts";
import { fileError } from "./saved-text/index.ts";

const SQLITE_HEADER = "SQLite format 3\0";

export interface Located {
  readonly kind: SourceKind;
  /** Where the connector is not built in. */
  readonly dialect?: QueryDialect;
  /** An absolute path, or the URL. */
  readonly url: string;
  /** The name that it has unless given one. */
  readonly name: string;
  /** It is one of several databases in the folder that was named. */
  readonly inFolder?: boolean;
}

export interface LocateOptions {
  /** Those that the user added. */
  readonly connectors?: readonly ConnectorDefinition[];
  /** Needed for a bucket alone, which is listed to see what it holds. */
  password?(): Promise<string | undefined>;
  readonly signal?: AbortSignal;
}

/** The path that a source's URL names, made absolute, or undefined where it names a server. */
export function localPath(url: string, base: string = process.cwd()): string | undefined {
  if (/^file:\/\//i.test(url)) return fileURLToPath(url);
  const path = url.replace(/^(?:sqlite:(?:\/\/)?|file:)/i, "");
  if (path === url && /^[a-z][\w+.-]+:\/\/|^(?:model|jdbc):/i.test(url)) return undefined;
  return resolve(base, path.replace(/^~(?=$|[/\\])/, homedir()));
}

/** What a path or URL holds: one source, or one for each SQLite database in a folder of them. */
export async function locateSources(
  url: string,
  kind?: SourceKind,
  { connectors = [], password, signal = new AbortController().signal }: LocateOptions = {},
): Promise<Located[]> {
  if (isS3Url(url)) return [await locateBucket(url, kind, await password?.(), signal)];
  const path = localPath(url);
  if (path === undefined) return [locateServer(url.replace(/^jdbc:/i, ""), kind, connectors)];
  if (kind !== undefined && !["sqlite", "files", "text"].includes(kind))
    throw new WeirError("invalid_input", `A path is of the kind sqlite, files or text, and not "${kind}".`);
  try {
    return await locateLocal(path, kind);
  } catch (error) {
    throw fileError(error, path);
  }
}

function locateServer(url: string, given: SourceKind | undefined, added: readonly ConnectorDefinition[]): Located {
  const scheme = /^[a-z\d]+/i.exec(url)?.[0].toLowerCase() ?? "";
  const all = [...BUILT_IN_CONNECTORS, ...added];
  const connector = all.find(({ name, schemes }) => (given ? name === given : schemes.includes(scheme)));
  if (connector === undefined) {
    const known = all.flatMap(({ name, schemes }) => (given ? name : schemes)).join(", ");
    const wanted = given ?? `${scheme}:`;
    throw new WeirError("invalid_input", `Weir has no connector for "${wanted}". Give a path, or one of: ${known}.`);
  }
  const { name: kind, dialect } = connector;
  const database = /:\/\/[^/]*\/([^/?]*[a-z][^/?]*)/i.exec(url)?.[1];
  return { kind, url, name: sourceName(database ?? kind), ...(added.includes(connector) && { dialect }) };
}

async function locateBucket(
  url: string,
  kind: SourceKind | undefined,
  password: string | undefined,
  signal: AbortSignal,
): Promise<Located> {
  const name = sourceName(stemOf(url.replace(/\?.*/, "").replace(/^.*?\/\/(?:[^/]*@)?/, "")));
  if (kind === "files" || kind === "text") return { kind, url, name };
  if (kind !== undefined)
    throw new WeirError("invalid_input", `A bucket is of the kind files or text, and not "${kind}".`);
  const store = await openFileStore(name, url, password);
  const paths = (await store.list(signal).finally(() => store.close())).map((file) => file.path);
  const hasTables = paths.some((file) => tableFormatOf(file) !== undefined && !isPlainText(file));
  if (hasTables && paths.filter(isDocument).length * 2 <= paths.length) return { kind: "files", url, name };
  if (paths.some((file) => documentFormatOf(file) !== undefined)) return { kind: "text", url, name };
  throw new WeirError("not_found", `${url} holds no table or document that Weir reads. Check its prefix.`);
}

async function locateLocal(path: string, kind: SourceKind | undefined): Promise<Located[]> {
  if (!(await stat(path)).isDirectory()) {
    const found = (await isSqlite(path)) ? "sqlite" : isDocument(path) ? "text" : "files";
    return [{ kind: kind ?? found, url: path, name: sourceName(stemOf(path)) }];
  }
  const name = sourceName(basename(path));
  if (kind === "files" || kind === "text") return [{ kind, url: path, name }];

  const paths = (await listFiles(path)).map((file) => file.path);
  const databases = paths.filter((file) => /^\.(?:sqlite3?|db3?)$/i.test(extname(file)));
  const hasTables = paths.some((file) => tableFormatOf(file) !== undefined && !isPlainText(file));
  if (databases.length > 0 && (kind === "sqlite" || !hasTables || databases.length * 2 > paths.length)) {
    return databases.map((url) => ({ kind: "sqlite", url, name: sourceName(stemOf(url)), inFolder: true }));
  }
  const { holdsTable } = await import("./files/read-delimited.ts");
  const plain = paths.filter(isPlainText).slice(0, 20);
  const isTabular = hasTables || (await Promise.all(plain.map(holdsTable))).includes(true);
  const documents = paths.filter(isDocument).length;
  if (isTabular && documents * 2 <= paths.length) return [{ kind: "files", url: path, name }];
  if (documents + plain.length > 0) return [{ kind: "text", url: path, name }];
  const formats = "SQLite, CSV, TSV, JSON, JSON Lines, Parquet, xlsx, Word, PowerPoint, PDF, Markdown or HTML";
  throw new WeirError("bad_file", `${path} holds no file that Weir reads: ${formats}.`);
}

const isPlainText = (path: string): boolean => /\.txt$/i.test(path);
const isDocument = (path: string): boolean => documentFormatOf(path) !== undefined && !isPlainText(path);
const sourceName = (text: string): string => text.trim().replace(/[./\p{Cc}]/gu, "_") || "source";

async function isSqlite(path: string): Promise<boolean> {
  if (/\.sqlite3?$/i.test(path)) return true;
  const file = await open(path);
  try {
    const { buffer } = await file.read(Buffer.alloc(SQLITE_HEADER.length), 0, SQLITE_HEADER.length, 0);
    return buffer.toString("latin1") === SQLITE_HEADER;
  } finally {
    await file.close();
  }
}
