import { WeirError } from "@weir/core";
import type { FoundFile } from "../files/list-files.ts";
import { fileError } from "../saved-text/index.ts";
import { chunkText } from "./chunk-text.ts";
import { readSections } from "./read-sections.ts";

const MAX_PASSAGES_PER_DOCUMENT = 50_000;

export interface DocumentPassage {
  /** From the source's folder. */
  readonly file: string;
  readonly page: number | null;
  readonly heading: string | null;
  /** From 1. */
  readonly position: number;
  readonly text: string;
}

export interface Document {
  readonly file: FoundFile;
  readonly passages: readonly DocumentPassage[];
  readonly notes: readonly string[];
}

/** A file that cannot be read has no passages, and a note that says why. */
export async function readDocument(file: FoundFile, encoding: string | undefined): Promise<Document> {
  try {
    const { sections, notes } = await readSections(file, encoding);
    const passages: DocumentPassage[] = [];
    for (const { headings, page = null, text } of sections) {
      const heading = headings.join(" > ") || null;
      for (const chunk of chunkText(text))
        passages.push({ file: file.relative, page, heading, position: passages.length + 1, text: chunk });
    }
    if (passages.length > MAX_PASSAGES_PER_DOCUMENT)
      throw new WeirError("too_large", `${file.relative} makes over ${MAX_PASSAGES_PER_DOCUMENT} passages. Split it.`);
    return { file, passages, notes: passages.length > 0 ? notes : [`${file.relative} holds no text.`] };
  } catch (error) {
    return { file, passages: [], notes: [fileError(error, file.relative).message] };
  }
}
