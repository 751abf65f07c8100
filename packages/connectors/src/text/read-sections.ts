import { readFile } from "node:fs/promises";
import { WeirError } from "@weir/core";
import { documentFormatOf, type FoundFile } from "../files/list-files.ts";
import { decodeText } from "../saved-text/index.ts";
import { htmlSections } from "./html-sections.ts";
import { type Section, SectionBuilder } from "./section-builder.ts";

const MAX_DOCUMENT_MB = 200;
const MAX_PAGES_NAMED = 10;

export interface ReadSections {
  readonly sections: readonly Section[];
  readonly notes: readonly string[];
}

export async function readSections(file: FoundFile, encoding: string | undefined): Promise<ReadSections> {
  const { path, relative, bytes } = file;
  if (bytes > MAX_DOCUMENT_MB * 2 ** 20)
    throw new WeirError("too_large", `${relative} is over ${MAX_DOCUMENT_MB} MB. Split it.`);
  const content = await readFile(path);
  const format = documentFormatOf(path);
  if (format === "pdf") return readPdf(content, relative);
  if (format === "docx" || format === "pptx") {
    const { docxSections, pptxSections } = await import("./office-sections.ts");
    return { sections: await (format === "docx" ? docxSections : pptxSections)(content, relative), notes: [] };
  }
  const notes: string[] = [];
  const text = decodeText(content, { file: relative, encoding, onNote: (note) => notes.push(note) }).replace(
    /\r\n?/g,
    "\n",
  );
  if (text.includes("\0\0\0")) throw new WeirError("bad_file", `${relative} is not a text file.`);
  const sections = format === "html" ? htmlSections(text) : markdownSections(text);
  return { sections, notes };
}

function markdownSections(markdown: string): Section[] {
  const builder = new SectionBuilder();
  const lines = markdown.replace(/^---\n(?:[\w-]+:.*\n(?:[ -].*\n)*)+---\n/, "").split("\n");
  let fence: string | undefined;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    const mark = /^\s*(```|~~~)/.exec(line)?.[1];
    if (mark) fence = fence === undefined ? mark : fence === mark ? undefined : fence;
    const [, hashes, title = ""] = (fence === undefined && /^(#{1,6})\s+(.*)/.exec(line)) || [];
    const underline =
      fence === undefined && line.trim() && !lines[at - 1]?.trim() && /^(=|-)\1{2,}\s*$/.exec(lines[at + 1] ?? "");
    if (hashes) builder.heading(hashes.length, title.replace(/\s#+\s*$/, ""));
    else if (underline) builder.heading(lines[++at]?.startsWith("=") ? 1 : 2, line);
    else builder.add(`${line}\n`);
  }
  return builder.sections;
}

async function readPdf(content: Uint8Array, name: string): Promise<ReadSections> {
  const { extractText, getDocumentProxy } = await import("unpdf");
  const pdf = await getDocumentProxy(new Uint8Array(content), { verbosity: 0 });
  try {
    const sections = (await extractText(pdf)).text.map((text, at) => ({ headings: [], page: at + 1, text }));
    const empty = sections.filter(({ text }) => text.trim() === "").map(({ page }) => page);
    if (empty.length === sections.length)
      throw new WeirError("bad_file", `${name} seems to be a scan, since no page holds text. Run OCR on it first.`);
    const pages = `${empty.slice(0, MAX_PAGES_NAMED).join(", ")}${empty.length > MAX_PAGES_NAMED ? " and more" : ""}`;
    const note = `${name} has no text on page ${pages}. If that is a scan, run OCR on it first.`;
    return { sections, notes: empty.length > 0 ? [note] : [] };
  } finally {
    await pdf.loadingTask.destroy();
  }
}
