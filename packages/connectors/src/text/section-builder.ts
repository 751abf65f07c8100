/** A run of text under one heading, or on one page. */
export interface Section {
  /** The headings above it, outermost first. */
  readonly headings: readonly string[];
  /** A PDF's page, or a slide's number. */
  readonly page?: number;
  /** Paragraphs are parted by a blank line. */
  readonly text: string;
}

/** Gathers text under the headings that come before it. */
export class SectionBuilder {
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

/**
 * A table as paragraphs that can each be quoted alone: `Country: Norway; Per day: 80 EUR`. Two columns with no marked
 * header are as often names and values, and are written as such.
 */
export function tableText(rows: readonly (readonly string[])[], hasHeader: boolean): string {
  const [header = [], ...body] = rows;
  const isLabelled = body.length > 0 && (hasHeader || header.length > 2);
  const lines = (isLabelled ? body : rows).map((cells) =>
    isLabelled && cells.length === header.length
      ? cells.flatMap((cell, at) => (cell && header[at] ? `${header[at]}: ${cell}` : cell || [])).join("; ")
      : cells.filter(Boolean).join(cells.length === 2 ? ": " : " | "),
  );
  return `\n\n${lines.join("\n\n")}\n\n`;
}
