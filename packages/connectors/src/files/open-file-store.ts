import { stat } from "node:fs/promises";
import type { FileStore } from "./file-store.ts";
import { listFiles } from "./list-files.ts";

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
