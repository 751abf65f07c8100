import { readFile } from "node:fs/promises";
import { WeirError } from "@weir/core";
import { Parser } from "htmlparser2";
import { documentFormatOf, type FoundFile } from "../files/list-files.ts";
import { decodeText } from "../saved-text/index.ts";

const MAX_DOCUMENT_BYTES = 200 * 2 ** 20;
const UNSEEN_ELEMENTS = new Set(["script", "style", "template", "noscript", "svg", "nav", "title"]);
const BLOCK_ELEMENTS = /^(?:p|div|section|article|li|tr|pre|blockquote|dt|dd|table|ul|ol|header|footer|figcaption|hr)$/;

/** A stretch of a document that has one place in it. */
export interface Section {
  /** The headings above it, outermost first. */
  readonly headings: readonly string[];
  readonly page?: number;
  /** Paragraphs are parted by a blank line. */
  readonly text: string;
}

export async function readSections({ path, bytes }: FoundFile, encoding: string | undefined): Promise<Section[]> {
  if (bytes > MAX_DOCUMENT_BYTES)
    throw new WeirError("too_large", `${path} is over ${MAX_DOCUMENT_BYTES} bytes. Split it.`);
  const content = await readFile(path);
  const format = documentFormatOf(path);
  if (format === "pdf") return pdfSections(content);
  const text = decodeText(content, encoding).replace(/\r\n?/g, "\n");
  return format === "html" ? htmlSections(text) : markdownSections(text);
}

/** Gathers text under the headings that come before it. */
class Outline {
  readonly sections: { headings: string[]; text: string }[] = [{ headings: [], text: "" }];
  #open: { level: number; title: string }[] = [];

  heading(level: number, title: string): void {
    this.#open = [...this.#open.filter((above) => above.level < level), { level, title: title.trim() }];
    this.sections.push({ headings: this.#open.map((open) => open.title), text: "" });
  }

  add(text: string): void {
    const last = this.sections.at(-1);
    if (last) last.text += text;
  }
}

function markdownSections(markdown: string): Section[] {
  const outline = new Outline();
  const lines = markdown.replace(/^---\n(?:[\w-]+:.*\n(?:[ -].*\n)*)+---\n/, "").split("\n");
  let fence: string | undefined;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    const mark = /^\s*(```|~~~)/.exec(line)?.[1];
    if (mark) fence = fence === undefined ? mark : fence === mark ? undefined : fence;
    const [, hashes, title = ""] = (fence === undefined && /^(#{1,6})\s+(.*)/.exec(line)) || [];
    const underline =
      fence === undefined && line.trim() && !lines[at - 1]?.trim() && /^(=|-)\1{2,}\s*$/.exec(lines[at + 1] ?? "");
    if (hashes) outline.heading(hashes.length, title.replace(/\s#+\s*$/, ""));
    else if (underline) outline.heading(lines[++at]?.startsWith("=") ? 1 : 2, line);
    else outline.add(`${line}\n`);
  }
  return outline.sections;
}

function htmlSections(html: string): Section[] {
  const outline = new Outline();
  let unseen = 0;
  let title: string | undefined;
  const parser = new Parser({
    onopentag(name) {
      if (UNSEEN_ELEMENTS.has(name)) unseen++;
      else if (/^h[1-6]$/.test(name)) title = "";
      else outline.add(BLOCK_ELEMENTS.test(name) ? "\n\n" : name === "br" ? "\n" : /^t[dh]$/.test(name) ? " " : "");
    },
    ontext(text) {
      if (unseen > 0) return;
      if (title === undefined) outline.add(text.replace(/\s+/g, " "));
      else title += text.replace(/\s+/g, " ");
    },
    onclosetag(name) {
      if (UNSEEN_ELEMENTS.has(name)) unseen--;
      else if (BLOCK_ELEMENTS.test(name)) outline.add("\n\n");
      if (!/^h[1-6]$/.test(name)) return;
      if (title?.trim()) outline.heading(Number(name[1]), title);
      title = undefined;
    },
  });
  parser.end(html);
  return outline.sections;
}

async function pdfSections(content: Uint8Array): Promise<Section[]> {
  const { extractText, getDocumentProxy } = await import("unpdf");
  const pdf = await getDocumentProxy(new Uint8Array(content), { verbosity: 0 });
  try {
    return (await extractText(pdf)).text.map((text, at) => ({ headings: [], page: at + 1, text }));
  } finally {
    await pdf.loadingTask.destroy();
  }
}
