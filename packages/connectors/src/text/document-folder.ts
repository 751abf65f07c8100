import { stat } from "node:fs/promises";
import { type FileOptions, WeirError } from "@weir/core";
import { versionOf } from "../files/group-tables.ts";
import { documentFormatOf, type FoundFile, listFiles } from "../files/list-files.ts";
import { Slots } from "../slots.ts";
import { type Document, type DocumentPassage, readDocument } from "./read-document.ts";

const MAX_PASSAGES = 500_000;
const MAX_NOTES = 50;
/** Up to this many files, the folder is listed for every query. */
const SMALL_FOLDER_FILES = 500;
/** A larger folder's listing serves for this long, or for this many times as long as it took to make. */
const LISTING_LIFE_MS = 2000;
const LISTING_LIFE_FACTOR = 20;
/** Raise it when the same file may give other passages. */
const READER_VERSION = 2;
const OTHER_DOCUMENTS = /\.(?:doc|ppt|odt|odp|rtf|pages|key)$/i;

/** All the passages of a source at one moment. A passage of a file that has not changed stays the same object. */
export interface Passages {
  readonly version: string;
  readonly passages: readonly DocumentPassage[];
  readonly warnings: string[];
}

export interface PassagesOptions {
  readonly signal: AbortSignal;
  /**
   * For a search, whose time must not grow with the folder: of a large one, only these files are looked at now, and the
   * others in the background.
   */
  readonly check?: readonly string[];
  onProgress?(done: number, total: number): void;
}

interface Listing {
  readonly files: readonly FoundFile[];
  readonly version: string;
}

/** The documents in a folder. Each is read once, and again when its file changes. */
export class DocumentFolder {
  readonly #root: string;
  readonly #options: FileOptions | undefined;
  readonly #publish: (passages: readonly DocumentPassage[]) => Promise<void>;
  readonly #oneAtATime = new Slots(1);
  readonly #documents = new Map<string, Document>();
  #latest: Passages | undefined;
  #staleAtMs = 0;
  #isRefreshing = false;

  /** @param publish Is given each new version's passages, before any caller is. */
  constructor(
    root: string,
    options: FileOptions | undefined,
    publish: (passages: readonly DocumentPassage[]) => Promise<void>,
  ) {
    this.#root = root;
    this.#options = options;
    this.#publish = publish;
  }

  async list(): Promise<Listing> {
    const isDocument = ({ path }: FoundFile): boolean =>
      path === this.#root || documentFormatOf(path) !== undefined || OTHER_DOCUMENTS.test(path);
    const files = (await listFiles(this.#root)).filter(isDocument);
    return { files, version: versionOf(files, [READER_VERSION, this.#options]) };
  }

  /** As the files are now, or for a large folder, as they were a moment ago. */
  async current(options: PassagesOptions): Promise<Passages> {
    const latest = this.#latest;
    if (latest === undefined || this.#documents.size <= SMALL_FOLDER_FILES) return this.refresh(options);
    const isRecent = this.#isRefreshing || performance.now() < this.#staleAtMs;
    if (options.check === undefined) return isRecent ? latest : this.refresh(options);
    const changes = await Promise.all(options.check.map((file) => this.#hasChanged(file)));
    if (changes.includes(true)) return this.refresh(options);
    if (!isRecent) this.#refreshInBackground();
    return this.#latest ?? latest;
  }

  /** As the files are now. */
  refresh({ signal, onProgress }: PassagesOptions): Promise<Passages> {
    return this.#oneAtATime.run(async () => {
      const startedMs = performance.now();
      const listing = await this.list();
      const lifeMs = Math.max(LISTING_LIFE_MS, LISTING_LIFE_FACTOR * (performance.now() - startedMs));
      if (this.#latest?.version !== listing.version) {
        this.#latest = undefined;
        const read = await this.#read(listing, { signal, onProgress });
        await this.#publish(read.passages);
        this.#latest = read;
      }
      this.#staleAtMs = performance.now() + lifeMs;
      return this.#latest;
    }, signal);
  }

  #refreshInBackground(): void {
    this.#isRefreshing = true;
    this.refresh({ signal: new AbortController().signal })
      .catch(() => {
        // The next caller then reads the folder itself, and hears what is wrong.
        this.#latest = undefined;
      })
      .finally(() => {
        this.#isRefreshing = false;
      });
  }

  async #hasChanged(relative: string): Promise<boolean> {
    const file = this.#documents.get(relative)?.file;
    const now = file && (await stat(file.path).catch(() => undefined));
    return !file || !now || now.size !== file.bytes || now.mtimeMs !== file.modifiedMs;
  }

  async #read({ files, version }: Listing, { signal, onProgress }: PassagesOptions): Promise<Passages> {
    const present = new Set(files.map(({ relative }) => relative));
    for (const relative of this.#documents.keys()) if (!present.has(relative)) this.#documents.delete(relative);
    const passages: DocumentPassage[] = [];
    const notes: string[] = [];
    for (const [done, file] of files.entries()) {
      signal.throwIfAborted();
      onProgress?.(done, files.length);
      const document = await this.#documentOf(file);
      this.#documents.set(file.relative, document);
      notes.push(...document.notes);
      for (const passage of document.passages) passages.push(passage);
      if (passages.length > MAX_PASSAGES) {
        const mend = "Add their folders one by one.";
        throw new WeirError("too_large", `These documents make over ${MAX_PASSAGES} passages. ${mend}`);
      }
    }
    const more = notes.length > MAX_NOTES ? [`There are ${notes.length - MAX_NOTES} further notes like these.`] : [];
    return { version, passages, warnings: [...notes.slice(0, MAX_NOTES), ...more] };
  }

  async #documentOf(file: FoundFile): Promise<Document> {
    const known = this.#documents.get(file.relative);
    if (known?.file.bytes === file.bytes && known.file.modifiedMs === file.modifiedMs) return known;
    if (!OTHER_DOCUMENTS.test(file.path)) return readDocument(file, this.#options?.encoding);
    return { file, passages: [], notes: [`${file.relative} was left out. Save it as .docx, .pptx or PDF.`] };
  }
}
