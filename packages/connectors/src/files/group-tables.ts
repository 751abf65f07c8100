import { createHash } from "node:crypto";
import { posix } from "node:path";
import { groupBy } from "@weir/core";
import { type FoundFile, stemOf, type TableFormat, tableFormatOf } from "./list-files.ts";

export const FILE_COLUMN = "source_file";
const PARTITION = /^([^=]+)=(.*)$/;
/** What tells one part of a table from the next: `part-00001-…`, `17`, `sales_2024-03`. */
const PART_NUMBER = /^(?:part|chunk|shard|data)?[-_]?\d+(?:[-_.].*)?$|[-_ ]?\d{4}[\d_-]*$/i;

/** The files that make one table. */
export interface TableFiles {
  readonly name: string;
  readonly format: TableFormat;
  readonly files: readonly FoundFile[];
}

/** Changes when any of the files does. */
export function versionOf(files: readonly FoundFile[], salt: unknown = null): string {
  const state = JSON.stringify([
    salt,
    files.map(({ relative, bytes, modifiedMs, etag }) => [relative, bytes, etag ?? modifiedMs]),
  ]);
  return createHash("sha256").update(state).digest("base64url").slice(0, 16);
}

/** The columns that a file's path adds to its rows: its partition, or else a name such as `sales_2024.csv`. */
export function constantsOf(table: TableFiles, file: FoundFile): [string, string | null][] {
  return needsFileColumn(table) ? [[FILE_COLUMN, file.relative]] : partitionsOf(file);
}

export function needsFileColumn({ files }: TableFiles): boolean {
  const [first, second] = files;
  return (
    first !== undefined &&
    second !== undefined &&
    partitionsOf(first).length === 0 &&
    !/^(?:part|chunk|shard)[-_]?\d/i.test(first.relative.replace(/^[^\d]*\//, ""))
  );
}

/** The columns that a file's folders give it: `year=2024/` holds the rows of that year. */
export function partitionsOf(file: FoundFile): [string, string | null][] {
  return file.relative
    .split("/")
    .slice(0, -1)
    .flatMap((folder): [string, string | null][] => {
      const [, key, value = ""] = PARTITION.exec(folder) ?? [];
      if (key === undefined) return [];
      const text = value.replace(/(?:%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll("%", ""), "hex").toString());
      return [[key, text === "__HIVE_DEFAULT_PARTITION__" ? null : text]];
    });
}

/**
 * One table for each file, or for each folder whose files are parts of one. The root folder takes the source's name.
 */
export function groupTables(files: readonly FoundFile[], sourceName: string): TableFiles[] {
  const folderOf = ({ relative }: FoundFile): string => {
    const folders = relative.split("/").slice(0, -1);
    const partition = folders.findIndex((folder) => PARTITION.test(folder) || /^\d+$/.test(folder));
    return (partition === -1 ? folders : folders.slice(0, partition)).join("/");
  };
  const tables = [...groupBy(files, folderOf)].flatMap(([folder, inFolder]) =>
    [...groupBy(inFolder, ({ path }) => tableFormatOf(path) ?? "delimited")].flatMap(([format, alike]) => {
      if (areParts(alike)) return [{ path: folder || sourceName, format, files: alike }];
      const pathOf = (file: FoundFile): string => posix.join(posix.dirname(file.relative), stemOf(file.path));
      return alike.map((file) => ({ path: pathOf(file), format, files: [file] }));
    }),
  );
  const spellings = tables.map(({ path, files }) =>
    [posix.basename(path), path.split("/").slice(-2).join("/"), path, files[0]?.relative ?? path].map((name) =>
      name.trim().replace(/[./]/g, "_"),
    ),
  );
  const uses = [0, 1, 2].map((length) => groupBy(spellings, (names) => names[length]?.toLowerCase()));
  return tables.map(({ format, files }, at) => {
    const unique = spellings[at]?.find((name, length) => (uses[length]?.get(name.toLowerCase())?.length ?? 1) === 1);
    return { name: unique ?? sourceName, format, files };
  });
}

function areParts(files: readonly FoundFile[]): boolean {
  if (files.every((file) => partitionsOf(file).length > 0)) return true;
  const stems = files.map(({ path }) => stemOf(path));
  if (stems.every((stem) => /^part-\d/.test(stem))) return true;
  return files.length > 1 && new Set(stems.map((stem) => stem.replace(PART_NUMBER, ""))).size === 1;
}
