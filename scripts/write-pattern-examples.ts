/** `node --import tsx scripts/write-pattern-examples.ts` copies the examples of patterns into docs/library.md. */
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const LIBRARY_PAGE = new URL("../docs/library.md", import.meta.url);

const EXAMPLE = /^(<!-- (examples\/patterns\/[\w-]+\.ts) -->\n\n```ts\n)[\s\S]*?^```$/gm;

/** The page, with each code block that follows a file's name replaced by that file. */
export function withCurrentExamples(page: string): string {
  return page.replace(EXAMPLE, (_block, opening: string, path: string) => {
    return `${opening}${readFileSync(new URL(`../${path}`, import.meta.url), "utf8")}\`\`\``;
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  writeFileSync(LIBRARY_PAGE, withCurrentExamples(readFileSync(LIBRARY_PAGE, "utf8")));
