import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { basename, extname, join, relative, sep } from "node:path";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { inParallel, ownValue, WeirError } from "@weir/core";
import { type Decoding, decodeStream, fileError } from "../saved-text/index.ts";

export const MAX_FILES = 200_000;
const FILES_AT_ONCE = 64;
const CHUNK_BYTES = 2 ** 18;
/** Hidden files, Office's lock files, Spark's markers, and what archives and package managers leave. */
const IGNORED = /^(?:\.|~\$|_SUCCESS$|_temporary$|_delta_log$|__MACOSX$|node_modules$)/;

export type TableFormat = "delimited" | "json" | "parquet" | "xlsx";
export type DocumentFormat = "markdown" | "html" | "pdf" | "docx" | "pptx";

const TABLE_FORMATS: Readonly<Record<string, TableFormat>> = {
  csv: "delimited",
  tsv: "delimited",
  tab: "delimited",
  psv: "delimited",
  txt: "delimited",
  json: "json",
  jsonl: "json",
  ndjson: "json",
  parquet: "parquet",
  xlsx: "xlsx",
  xlsm: "xlsx",
};
const DOCUMENT_FORMATS: Readonly<Record<string, DocumentFormat>> = {
  md: "markdown",
  markdown: "markdown",
  mdx: "markdown",
  txt: "markdown",
  html: "html",
  htm: "html",
  pdf: "pdf",
  docx: "docx",
  pptx: "pptx",
};

export interface FoundFile {
  readonly path: string;
  /** From the source's folder, with forward slashes. */
  readonly relative: string;
  readonly bytes: number;
  readonly modifiedMs: number;
  /** Of an object in a bucket, whose time is known only to the second. */
  readonly etag?: string;
}

export const isIgnored = (name: string): boolean => IGNORED.test(name);
const withoutGzip = (path: string): string => path.replace(/\.gz$/i, "");
const extensionOf = (path: string): string => extname(withoutGzip(path)).slice(1).toLowerCase();

export const tableFormatOf = (path: string): TableFormat | undefined => ownValue(TABLE_FORMATS, extensionOf(path));
export const documentFormatOf = (path: string): DocumentFormat | undefined =>
  ownValue(DOCUMENT_FORMATS, extensionOf(path));
export const stemOf = (path: string): string => basename(withoutGzip(path), extname(withoutGzip(path)));

/** The file at a path, or the files below a folder, in order. Links to files are followed, and links to folders not. */
export async function listFiles(root: string): Promise<FoundFile[]> {
  const files: FoundFile[] = [];
  const add = async (path: string): Promise<void> => {
    const found = await stat(path).catch(() => undefined);
    if (!found?.isFile()) return;
    const from = relative(root, path).replaceAll(sep, "/") || basename(path);
    if (files.push({ path, relative: from, bytes: found.size, modifiedMs: found.mtimeMs }) > MAX_FILES) {
      throw new WeirError("too_large", `${root} holds more than ${MAX_FILES} files. Add its folders one by one.`);
    }
  };
  const walk = async (folder: string): Promise<void> => {
    const entries = (await readdir(folder, { withFileTypes: true })).filter(({ name }) => !isIgnored(name));
    const pathOf = ({ name }: { name: string }): string => join(folder, name);
    const paths = entries.filter((entry) => !entry.isDirectory()).map(pathOf);
    await inParallel(paths, FILES_AT_ONCE, add);
    for (const entry of entries) if (entry.isDirectory()) await walk(pathOf(entry));
  };
  try {
    await ((await stat(root)).isDirectory() ? walk : add)(root);
  } catch (error) {
    throw fileError(error, (error as NodeJS.ErrnoException).path ?? root);
  }
  return files.sort((a, b) => (a.relative < b.relative ? -1 : 1));
}

/** A file's text, piece by piece, unzipped and decoded. */
export function readChunks(path: string, decoding: Decoding): AsyncGenerator<string> {
  const file = createReadStream(path, { highWaterMark: CHUNK_BYTES });
  // The pipeline hands its error to the last stream, whose reader then throws it.
  const bytes = /\.gz$/i.test(path) ? pipeline(file, createGunzip({ chunkSize: CHUNK_BYTES }), () => {}) : file;
  return decodeStream(bytes, decoding);
}

/** The first piece of a file's text. */
export async function readStart(path: string, encoding?: string): Promise<string> {
  for await (const piece of readChunks(path, { file: basename(path), encoding })) return piece;
  return "";
}
