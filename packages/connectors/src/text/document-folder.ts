import { messageOf, Slots, WeirError } from "@weir/core";
import type { FileOptions } from "@weir/messages";
import { stopsSync } from "../describe-each.ts";
import type { FileStore } from "../files/file-store.ts";
import { versionOf } from "../files/group-tables.ts";
import { documentFormatOf, type FoundFile } from "../files/list-files.ts";
import { type Document, type DocumentPassage, readDocument } from "./read-document.ts";

const MAX_PASSAGES = 500_000;
const FETCHED_AHEAD = 64;
const MAX_FETCHED_MB = 512;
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
  readonly #store: FileStore;
  readonly #options: FileOptions | undefined;
  readonly #publish: (passages: readonly DocumentPassage[]) => Promise<void>;
  readonly #oneAtATime = new Slots(1);
  readonly #documents = new Map<string, Document>();
  #latest: Passages | undefined;
  #staleAtMs = 0;
  #isRefreshing = false;

  /** @param publish Is given each new version's passages, before any caller is. */
  constructor(
    store: FileStore,
    options: FileOptions | undefined,
    publish: (passages: readonly DocumentPassage[]) => Promise<void>,
  ) {
    this.#store = store;
    this.#options = options;
    this.#publish = publish;
  }

  async list(signal: AbortSignal): Promise<Listing> {
    const isDocument = (file: FoundFile): boolean =>
      this.#store.isRoot(file) || documentFormatOf(file.path) !== undefined || OTHER_DOCUMENTS.test(file.path);
    const files = (await this.#store.list(signal)).filter(isDocument);
    return { files, version: versionOf(files, [READER_VERSION, this.#options]) };
  }

  /** As the files are now, or for a large folder, as they were a moment ago. */
  async current(options: PassagesOptions): Promise<Passages> {
    const latest = this.#latest;
    if (latest === undefined || this.#documents.size <= SMALL_FOLDER_FILES) return this.refresh(options);
    const isRecent = this.#isRefreshing || performance.now() < this.#staleAtMs;
    if (options.check === undefined) return isRecent ? latest : this.refresh(options);
    const changes = await Promise.all(options.check.map((file) => this.#hasChanged(file, options.signal)));
    if (changes.includes(true)) return this.refresh(options);
    if (!isRecent) this.#refreshInBackground();
    return this.#latest ?? latest;
  }

  /** As the files are now. */
  refresh({ signal, onProgress }: PassagesOptions): Promise<Passages> {
    return this.#oneAtATime.run(async () => {
      const startedMs = performance.now();
      const listing = await this.list(signal);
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

  async #hasChanged(relative: string, signal: AbortSignal): Promise<boolean> {
    const file = this.#documents.get(relative)?.file;
    return !file || this.#store.hasChanged(file, signal);
  }

  async #read({ files, version }: Listing, { signal, onProgress }: PassagesOptions): Promise<Passages> {
    const present = new Set(files.map(({ relative }) => relative));
    for (const relative of this.#documents.keys()) if (!present.has(relative)) this.#documents.delete(relative);
    const passages: DocumentPassage[] = [];
    const notes: string[] = [];
    for (const [done, file] of files.entries()) {
      signal.throwIfAborted();
      onProgress?.(done, files.length);
      if (done % FETCHED_AHEAD === 0) await this.#fetchAhead(files.slice(done, done + FETCHED_AHEAD), signal);
      const document = this.#known(file) ?? (await this.#documentOf(file, signal));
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

  #known({ relative, bytes, modifiedMs, etag }: FoundFile): Document | undefined {
    const known = this.#documents.get(relative);
    const isSame = known?.file.bytes === bytes && known.file.modifiedMs === modifiedMs && known.file.etag === etag;
    return isSame ? known : undefined;
  }

  #whyLeftOut({ path, bytes }: FoundFile): string | undefined {
    if (OTHER_DOCUMENTS.test(path)) return "Save it as .docx, .pptx or PDF.";
    return this.#store.isRemote && bytes > MAX_FETCHED_MB * 2 ** 20 ? `It is over ${MAX_FETCHED_MB} MB.` : undefined;
  }

  /** Only saves time. A file that fails here fails again by itself, and gets a note. */
  async #fetchAhead(files: readonly FoundFile[], signal: AbortSignal): Promise<void> {
    const wanted = files.filter((file) => !this.#known(file) && !this.#whyLeftOut(file));
    await this.#store.fetch(wanted, signal).catch((error) => stopsSync(error) && Promise.reject(error));
  }

  async #documentOf(file: FoundFile, signal: AbortSignal): Promise<Document> {
    const why =
      this.#whyLeftOut(file) ??
      (await this.#store.fetch([file], signal).catch((error) => {
        if (signal.aborted || stopsSync(error)) throw error;
        return messageOf(error);
      }));
    if (!why) return readDocument(file, this.#options?.encoding);
    return { file, passages: [], notes: [`${file.relative} was left out. ${why}`] };
  }
}
