import { posix } from "node:path";
import { WeirError } from "@weir/core";
import { strFromU8, unzipSync } from "fflate";
import { DomUtils, parseDocument } from "htmlparser2";
import { type Element, htmlSections, isElement } from "./html-sections.ts";
import { type Section, tableText } from "./section-builder.ts";

const MAX_XML_BYTES = 64 * 2 ** 20;
const XML_PART = /\.(?:xml|rels)$/;
/** The placeholders that repeat on every slide: its number, date, header and footer. */
const MARGIN_PLACEHOLDERS = /^(?:sldNum|dt|hdr|ftr)$/;

export async function docxSections(content: Buffer, path: string): Promise<Section[]> {
  xmlPartsOf(content, path, "word/");
  const { default: mammoth } = await import("mammoth");
  const { value } = await mammoth.convertToHtml(
    { buffer: content },
    { convertImage: mammoth.images.imgElement(async () => ({ src: "" })) },
  );
  return htmlSections(value);
}

/** One section for each slide, in the order of the show, with its title as the heading and its speaker's notes last. */
export function pptxSections(content: Buffer, path: string): Section[] {
  const parts = xmlPartsOf(content, path, "ppt/");
  const open = (name: string | undefined): Element[] =>
    parseDocument(strFromU8(parts[name ?? ""] ?? new Uint8Array()), { xmlMode: true }).children.filter(isElement);
  const linksOf = (name: string): { id?: string; type?: string; part: string }[] =>
    named("Relationship", open(`${posix.dirname(name)}/_rels/${posix.basename(name)}.rels`)).map(({ attribs }) => ({
      id: attribs.Id,
      type: attribs.Type,
      part: posix.resolve("/", posix.dirname(name), attribs.Target ?? "").slice(1),
    }));

  const slides = new Map(linksOf("ppt/presentation.xml").map(({ id, part }) => [id, part]));
  return named("p:sldId", open("ppt/presentation.xml")).map(({ attribs }, at) => {
    const slide = slides.get(attribs["r:id"]) ?? "";
    const notes = linksOf(slide).find(({ type }) => type?.endsWith("/notesSlide"))?.part;
    const shapes = DomUtils.findAll(
      ({ name }) => name === "p:sp" || name === "a:tbl",
      [...open(slide), ...open(notes)],
    );
    const title = shapes.find((shape) => /^(?:title|ctrTitle)$/.test(placeholderOf(shape)));
    const heading = title && paragraphsOf(title).join(" ").replace(/\s+/g, " ").trim();
    const body = shapes.filter((shape) => shape !== title && !MARGIN_PLACEHOLDERS.test(placeholderOf(shape)));
    const text = body.map(shapeText).join("\n\n").trim();
    return { headings: heading ? [heading] : [], page: at + 1, text: text || heading || "" };
  });
}

const named = (name: string, within: Element | Element[]): Element[] => DomUtils.getElementsByTagName(name, within);
const placeholderOf = (shape: Element): string => named("p:ph", shape)[0]?.attribs.type ?? "";

function paragraphsOf(shape: Element): string[] {
  return named("a:p", shape).map(({ children }) =>
    DomUtils.findAll(({ name }) => name === "a:t" || name === "a:br", children)
      .map((run) => (run.name === "a:br" ? "\n" : DomUtils.textContent(run)))
      .join(""),
  );
}

function shapeText(shape: Element): string {
  if (shape.name !== "a:tbl") return paragraphsOf(shape).join("\n\n");
  const rows = named("a:tr", shape).map((row) => named("a:tc", row).map((cell) => paragraphsOf(cell).join(" ").trim()));
  return tableText(rows, named("a:tblPr", shape)[0]?.attribs.firstRow === "1");
}

/** The XML in an Office file's archive. It throws unless some is in `folder`, and all of it is small enough to parse. */
function xmlPartsOf(content: Buffer, path: string, folder: string): Record<string, Uint8Array> {
  let bytes = 0;
  const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
    if (!XML_PART.test(name)) return false;
    bytes += originalSize;
    if (bytes <= MAX_XML_BYTES) return name.startsWith(folder);
    throw new WeirError("too_large", `${path} holds over ${MAX_XML_BYTES / 2 ** 20} MB of text and layout. Split it.`);
  };
  try {
    const parts = unzipSync(content, { filter });
    if (Object.keys(parts).length > 0) return parts;
  } catch (error) {
    if (error instanceof WeirError) throw error;
  }
  const mend = "It may be damaged, protected by a password, or in an old format: open it, and save it again.";
  throw new WeirError("bad_file", `${path} is not a ${posix.extname(path)} file that can be read. ${mend}`);
}
