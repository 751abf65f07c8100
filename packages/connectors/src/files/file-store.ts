import { stat } from "node:fs/promises";
import { type FoundFile, listFiles } from "./list-files.ts";

/** Where a source's files are. Readers open each by its `path`, which for a remote file exists once it is fetched. */
export interface FileStore {
  readonly isRemote: boolean;
  list(signal: AbortSignal): Promise<FoundFile[]>;
  /** Whether the source's address names this very file, and not a folder. */
  isRoot(file: FoundFile): boolean;
  hasChanged(file: FoundFile, signal: AbortSignal): Promise<boolean>;
  fetch(files: readonly FoundFile[], signal: AbortSignal): Promise<void>;
  /** The text with each file's address in the place of its local path. */
  withAddresses(text: string): string;
  close(): Promise<void>;
}

export const isS3Url = (url: string): boolean => /^s3a?:\/\//i.test(url);

export async function openFileStore(name: string, url: string, password: string | undefined): Promise<FileStore> {
  if (isS3Url(url)) return new (await import("../s3/s3-store.ts")).S3Store(name, url, password);
  return {
    isRemote: false,
    list: () => listFiles(url),
    isRoot: ({ path }) => path === url,
    async hasChanged({ path, bytes, modifiedMs }) {
      const now = await stat(path).catch(() => undefined);
      return now?.size !== bytes || now.mtimeMs !== modifiedMs;
    },
    fetch: async () => {},
    withAddresses: (text) => text,
    close: async () => {},
  };
}
