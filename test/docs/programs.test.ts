import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { format } from "node:util";
import { expect, it, onTestFinished, vi } from "vitest";
import { scratchFolder } from "../support/scratch.ts";
import { samples } from "./samples.ts";

/** The reader's own files, which samples name. */
const FILES = {
  "orders.csv": "id,city\n1,Oslo\n2,Bergen\n3,Oslo\n",
  "handbook/2025/leave.md": "# Leave\n\nParental leave lasts 26 weeks.\n",
  "inbox/note.md": "# Lunch\n\nThe canteen opens at noon.\n",
};

/** What a sample that has these words must print. */
const PRINTS = [
  ["Refund order 7", /Shall I go ahead\?[\s\S]*R-7/],
  ["How many orders are in Oslo?", /\b2\b/],
  ["her diet", "vegan"],
  ["parental leave", "26 weeks"],
  ['id: "first"', "Ada"],
];

const programs = samples().filter(({ isProgram }) => isProgram);

it.each(programs)("the program at $place runs in an empty project", async ({ code }) => {
  const [folder, home] = [scratchFolder(), process.cwd()];
  for (const [name, text] of Object.entries({ ...FILES, "sample.ts": code })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  for (const name of Object.keys(process.env).filter((one) => /^(WEIR|OPENAI)_/.test(one))) vi.stubEnv(name, undefined);
  vi.stubEnv("WEIR_EMBEDDING", "off");
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  process.chdir(folder);
  onTestFinished(() => {
    process.chdir(home);
    log.mockRestore();
    vi.unstubAllEnvs();
  });

  await import(join(folder, "sample.ts"));
  const printed = log.mock.calls.map((values) => format(...values)).join("\n");
  expect(printed).not.toMatch(/^undefined|\bcode: '/m);
  for (const [words, wanted] of PRINTS) if (code.includes(words)) expect(printed).toMatch(wanted);
});
