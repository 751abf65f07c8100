import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export interface Sample {
  /** The page, and the line of the sample's opening fence. */
  readonly place: string;
  readonly code: string;
  /** It opens Weir by itself. */
  readonly isProgram: boolean;
}

/** The `ts` blocks of the README and the manual, but for copies of files in `examples/`, which have tests of their own. */
export function samples(): Sample[] {
  const pages = readdirSync(join(ROOT, "docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []));
  return ["README.md", ...pages].flatMap((page) => {
    const text = readFileSync(join(ROOT, page), "utf8");
    return [...text.matchAll(/(?<!<!-- examples\/\S+ -->\n\n)^```(?:ts|typescript)\n([\s\S]*?)^```/gm)].map(
      ({ 1: code, index }) => ({
        place: `${page}:${text.slice(0, index).split("\n").length}`,
        code,
        isProgram: /^import /m.test(code) && /\b(?:createWeir|testSession)\(/.test(code),
      }),
    );
  });
}
