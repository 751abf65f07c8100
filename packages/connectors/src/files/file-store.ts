import type { FoundFile } from "./list-files.ts";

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
