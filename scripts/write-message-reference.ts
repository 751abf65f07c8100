/** Rewrites the table of requests in docs/messages.md from their definitions. A test fails while it is out of date. */
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { REQUEST_TYPES } from "@weir/messages";

export const REFERENCE = new URL("../docs/messages.md", import.meta.url);
const HEADER = "| Request | From outside | Does |\n|---|---|---|\n";

export function withCurrentRequests(page: string): string {
  const types = [...REQUEST_TYPES.values()].sort((a, b) => (a.tag < b.tag ? -1 : 1));
  const rows = types.map(
    ({ tag, access, summary }) => `| \`${tag}\` | ${access === "internal" ? "no" : access} | ${summary} |\n`,
  );
  return page.slice(0, page.indexOf(HEADER)) + HEADER + rows.join("");
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  writeFileSync(REFERENCE, withCurrentRequests(readFileSync(REFERENCE, "utf8")));
