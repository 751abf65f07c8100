import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const PAGES = [
  "README.md",
  "CONTRIBUTING.md",
  "CHANGELOG.md",
  ...readdirSync(join(ROOT, "docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
];

export const readPage = (page: string): string => readFileSync(join(ROOT, page), "utf8");

export interface Block {
  /** The page, and the line of the opening fence. */
  readonly place: string;
  readonly language: string;
  /** What follows the language on the opening fence, such as `file=weir.yaml`. */
  readonly note: string;
  readonly code: string;
}

/** The code blocks of a page, but for copies of files in `examples/`, which have tests of their own. */
export function blocksOf(page: string): Block[] {
  const text = readPage(page);
  return [...text.matchAll(/^(<!-- generated: \S+ -->\n\n)?```(\w*) ?(.*)\n([\s\S]*?)^```$/gm)].flatMap(
    ({ 1: generated, 2: language, 3: note, 4: code, index }) =>
      generated ? [] : { place: `${page}:${text.slice(0, index).split("\n").length}`, language, note, code },
  );
}

export const blocksIn = (...languages: string[]): Block[] =>
  PAGES.flatMap(blocksOf).filter(({ language }) => languages.includes(language));

export interface Sample {
  readonly place: string;
  readonly code: string;
  /** It opens Weir by itself. */
  readonly isProgram: boolean;
}

/** The manual's TypeScript. */
export const samples = (): Sample[] =>
  blocksIn("ts", "tsx").map(({ place, code }) => ({
    place,
    code,
    isProgram: /^import /m.test(code) && /\b(?:createWeir|testSession)\(/.test(code),
  }));
