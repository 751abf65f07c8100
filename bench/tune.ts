/**
 * Does `weir eval tune` help a classifier? It sorts O*NET's reported job titles into six major groups, with the chat
 * model that `WEIR_MODEL` names. Further arguments go to the command.
 */
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inSeededOrder } from "../packages/eval/src/seeded-random.ts";

const TITLES = "../shared/data/jobs/onet/sample_of_reported_titles.txt";
const TITLES_PER_FIELD = 60;
/** By the first two digits of an occupation's code. */
const FIELDS: Readonly<Record<string, string>> = {
  15: "computing",
  25: "education",
  29: "health",
  35: "food",
  47: "construction",
  53: "transport",
};

const AGENTS = `
import { z } from "weir";
import { prompted } from "weir/library";

export const sorter = prompted({
  name: "job-sorter",
  instructions: "Say which field of work the job title belongs to: ${Object.values(FIELDS).join(", ")}.",
  inputs: { title: z.string() },
  outputs: { field: z.enum(${JSON.stringify(Object.values(FIELDS))}) },
  temperature: 0,
});`;

/** As many titles for each field. One that several major groups report has no single right answer, and is left out. */
function cases(): string[] {
  const groups = new Map<string, Set<string>>();
  for (const line of readFileSync(TITLES, "utf8").trim().split(/\r?\n/).slice(1)) {
    const [code = "", title = ""] = line.split("\t");
    groups.set(title, (groups.get(title) ?? new Set<string>()).add(code.slice(0, 2)));
  }
  return Object.entries(FIELDS).flatMap(([group, field]) => {
    const titles = [...groups].flatMap(([key, of]) => (of.size === 1 && of.has(group) ? { key } : []));
    return inSeededOrder(titles, "titles")
      .slice(0, TITLES_PER_FIELD)
      .map(({ key }) => JSON.stringify({ input: key, expected: field }));
  });
}

if (!process.env.WEIR_MODEL) throw new Error("Set WEIR_MODEL to a chat model, such as a GGUF file.");
const folder = mkdtempSync(join(tmpdir(), "weir-tune-"));
try {
  const [config, file] = [join(folder, "weir.yaml"), join(folder, "cases.jsonl")];
  writeFileSync(join(folder, "agents.ts"), AGENTS);
  writeFileSync(config, JSON.stringify({ agents: ["./agents.ts"], dataDir: join(folder, "data"), embedding: false }));
  writeFileSync(file, cases().join("\n"));
  const flags = ["--hold-out", "0.4", "--max-runs", "600", "--examples", "12", "--config", config];
  const command = ["packages/cli/src/main.ts", "eval", "tune", "job-sorter", file, ...flags, ...process.argv.slice(2)];
  process.exitCode = spawnSync(process.execPath, ["--import", "tsx", ...command], { stdio: "inherit" }).status ?? 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
