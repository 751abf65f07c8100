/**
 * Times a question over generated documents, at 10,000 and 100,000 passages, through the `retrieve` step. Embedding them
 * all would take an hour, so the store is filled with random vectors first; each question is embedded by the real model.
 * The two sizes take turns, so that a busy machine slows both alike.
 *
 *   node --import tsx bench/documents.ts [SMALL=10000] [LARGE=100000]
 */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createEmbedder, type Embedder } from "../packages/models/src/index.ts";
import { openSqliteStore, storedVectors } from "../packages/store/src/index.ts";
import { createWeir, type Weir } from "../packages/weir/src/index.ts";
import { PassageVectors } from "../services/data-planner/src/documents/passage-vectors.ts";

const PASSAGES_PER_FILE = 10;
const WORDS_PER_PASSAGE = 100;
const VOCABULARY = 50_000;
const [WARM_UP, QUESTIONS] = [10, 60];

let seed = 1;
function random(): number {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed / 2_147_483_647;
}

/** Made-up words with the frequencies of real ones (Zipf's law). */
function words(count: number): string {
  const spell = (rank: number): string =>
    [...String(rank)].map((digit) => "bo ka mi tu ra ne lo fi gu pa".split(" ")[Number(digit)]).join("");
  return Array.from({ length: count }, () => spell(Math.floor(10 * (VOCABULARY / 10) ** random()))).join(" ");
}

function randomVector(dimensions: number): Float32Array {
  const vector = new Float32Array(dimensions).map(() => random() - 0.5);
  const length = Math.sqrt(vector.reduce((sum, part) => sum + part * part, 0));
  return vector.map((part) => part / length);
}

async function prepare(folder: string, size: number, model: Embedder): Promise<Weir> {
  const [url, dataDir] = [join(folder, "docs"), join(folder, "data")];
  for (const path of [url, dataDir]) mkdirSync(path, { recursive: true });
  const passages = Array.from({ length: size / PASSAGES_PER_FILE }, (_, at) => {
    const own = Array.from({ length: PASSAGES_PER_FILE }, (_, part) => {
      return { file: `${at}.md`, page: null, position: part + 1, heading: words(2), text: words(WORDS_PER_PASSAGE) };
    });
    writeFileSync(join(url, `${at}.md`), own.map(({ heading, text }) => `# ${heading}\n\n${text}\n`).join("\n"));
    return own;
  }).flat();
  const store = await openSqliteStore({ path: join(dataDir, "store.sqlite") });
  const quick = {
    ...model,
    embed: async (texts: readonly string[]) => texts.map(() => randomVector(model.dimensions)),
  };
  const owner = { tenant: "default", source: "docs" };
  const vectors = await PassageVectors.open({ store, vectors: storedVectors(store) }, quick, owner);
  await vectors.embedMissing(await vectors.reconcile(passages), { signal: new AbortController().signal });
  await store.close();

  const weir = await createWeir({ dataDir, config: false });
  await weir.sources.add({ name: "docs", url });
  console.log(`${size} passages: a second sync embeds ${(await weir.sources.sync({})).embedded} texts`);
  return weir;
}

const median = (values: readonly number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;

const model = await createEmbedder({ logger: console })();
if (!model) throw new Error("This benchmark needs the embedding model.");
const folder = mkdtempSync(join(tmpdir(), "weir-bench-"));
try {
  const runs = [];
  for (const size of [Number(process.argv[2] ?? 10_000), Number(process.argv[3] ?? 100_000)]) {
    const weir = await prepare(join(folder, String(size)), size, model);
    runs.push({ size, weir, wallMs: [] as number[], cpuMs: [] as number[] });
  }
  for (let asked = 0; asked < WARM_UP + QUESTIONS; asked++) {
    const steps = [{ sql: "FROM docs" }, { retrieve: words(7), count: 10 }];
    for (const { weir, wallMs, cpuMs } of runs) {
      const [startedMs, startedCpu] = [performance.now(), process.cpuUsage()];
      if ((await weir.query({ steps })).rows.length !== 10) throw new Error("A question found too few passages.");
      const { user, system } = process.cpuUsage(startedCpu);
      if (asked < WARM_UP) continue;
      wallMs.push(performance.now() - startedMs);
      cpuMs.push((user + system) / 1000);
    }
  }
  for (const { size, weir, wallMs, cpuMs } of runs) {
    console.log(
      `${size} passages: ${median(wallMs).toFixed(0)} ms a question, ${median(cpuMs).toFixed(0)} ms of CPU (medians)`,
    );
    await weir.close();
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
