/**
 * Scores the `retrieve` step on a collection with judged queries, saved as one Markdown file for each document.
 *
 *   node --import tsx bench/document-ranking.ts FOLDER
 *
 * FOLDER holds `catalog.jsonl` ({ id, title, text }) and `dev.jsonl` ({ query, relevant }).
 */
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createWeir, z } from "../packages/weir/src/index.ts";

const DEPTH = 10;
const DocumentSchema = z.object({ id: z.string(), title: z.string(), text: z.string() });
const QuerySchema = z.object({ query: z.string(), relevant: z.array(z.string()) });

function readLines<Line>(name: string, schema: z.ZodType<Line>): Line[] {
  const lines = readFileSync(join(process.argv[2] ?? "../shared/data/doc-search", name), "utf8")
    .trim()
    .split("\n");
  return lines.map((line) => schema.parse(JSON.parse(line)));
}

const gainOf = (hits: readonly boolean[]): number =>
  hits.slice(0, DEPTH).reduce((sum, hit, rank) => sum + Number(hit) / Math.log2(rank + 2), 0);

const folder = mkdtempSync(join(tmpdir(), "weir-bench-"));
try {
  const url = join(folder, "docs");
  mkdirSync(url);
  for (const { id, title, text } of readLines("catalog.jsonl", DocumentSchema))
    writeFileSync(join(url, `${id}.md`), `# ${title}\n\n${text}\n`);
  const weir = await createWeir({ dataDir: join(folder, "data"), config: false });
  const first = await weir.sources.add({ name: "docs", url });
  console.log(`The first sync embeds ${first.embedded} texts, and a second ${(await weir.sources.sync({})).embedded}.`);

  const queries = readLines("dev.jsonl", QuerySchema);
  let total = 0;
  for (const { query, relevant } of queries) {
    const { rows } = await weir.query({ steps: [{ sql: "FROM docs" }, { retrieve: query, count: DEPTH }] });
    const found = [...new Set(rows.map(([file]) => String(file).replace(/\.md$/, "")))];
    total += gainOf(found.map((id) => relevant.includes(id))) / gainOf(relevant.map(() => true));
  }
  console.log(`nDCG at ${DEPTH}, over ${queries.length} queries: ${(total / queries.length).toFixed(3)}`);
  await weir.close();
} finally {
  rmSync(folder, { recursive: true, force: true });
}
