import { DomUtils, ElementType, parseDocument } from "htmlparser2";
import { type Section, SectionBuilder, tableText } from "./section-builder.ts";

const UNSEEN_ELEMENTS = new Set(["script", "style", "template", "noscript", "svg", "nav", "title"]);
const BLOCK_ELEMENTS = /^(?:p|div|section|article|li|tr|pre|blockquote|dt|dd|table|ul|ol|header|footer|figcaption|hr)$/;

type Node = ReturnType<typeof parseDocument>["children"][number];
export type Element = ReturnType<typeof DomUtils.getElementsByTagName>[number];

export const isElement = (node: Node): node is Element => "attribs" in node;

export function htmlSections(html: string): Section[] {
  return outlineOf(parseDocument(html).children).sections;
}

function outlineOf(nodes: readonly Node[]): SectionBuilder {
  const builder = new SectionBuilder();
  // A stack, since tags that are never closed nest deeper than calls can.
  const pending: (Node | string)[] = nodes.toReversed();
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (typeof node === "string") builder.add(node);
    else if (node.type === ElementType.Text) builder.add(node.data.replace(/\s+/g, " "));
    else if (!isElement(node) || UNSEEN_ELEMENTS.has(node.name)) continue;
    else if (/^h[1-6]$/.test(node.name) && lineOf(node)) builder.heading(Number(node.name[1]), lineOf(node));
    else if (holdsData(node)) builder.add(dataTableText(node));
    else {
      const gap = BLOCK_ELEMENTS.test(node.name) ? "\n\n" : "";
      pending.push(gap);
      for (const child of node.children.toReversed()) pending.push(child);
      pending.push(node.name === "br" ? "\n" : /^t[dh]$/.test(node.name) ? " " : gap);
    }
  }
  return builder;
}

function lineOf({ children }: Element): string {
  const { sections } = outlineOf(children);
  return sections
    .map(({ text }) => text)
    .join(" ")
    .replace(/\s+/g, " ")
    .trim();
}

/** A table with headings or tables inside only lays out a page. */
const holdsData = ({ name, children }: Element): boolean =>
  name === "table" && !DomUtils.existsOne((inner) => /^(?:table|h[1-6])$/.test(inner.name), children);

function dataTableText(table: Element): string {
  const rows = DomUtils.getElementsByTagName("tr", table).map(({ children }) => children.filter(isElement));
  const spanning: { text: string; rows: number }[] = [];
  const grid = rows.map((cells) => {
    const texts: string[] = [];
    const takeSpanning = (): void => {
      for (let above = spanning[texts.length]; above && above.rows-- > 0; above = spanning[texts.length])
        texts.push(above.text);
    };
    for (const cell of cells) {
      takeSpanning();
      spanning[texts.length] = { text: lineOf(cell), rows: Number(cell.attribs.rowspan ?? 1) - 1 };
      texts.push(lineOf(cell));
    }
    takeSpanning();
    return texts;
  });
  const caption = DomUtils.getElementsByTagName("caption", table).map(lineOf);
  return `\n\n${caption.join(" ")}${tableText(grid, rows[0]?.every(({ name }) => name === "th") ?? false)}`;
}
