import { existsSync, readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { format } from "node:util";
import { afterEach, describe, expect, it, vi } from "vitest";
import { scratchFolder } from "../support/scratch.ts";
import { skipBecause } from "../support/skip.ts";

const folder = new URL("../../examples/patterns/", import.meta.url);
const files = readdirSync(folder).filter((name) => name.endsWith(".ts"));
const sourceOf = (file) => readFileSync(new URL(file, folder), "utf8");
const squeezed = (text) => text.replace(/\s+/g, " ").trim();
const ggufPath = process.env.WEIR_TEST_GGUF ?? join(homedir(), ".cache/weir-test-models/smollm2-135M.gguf");
const gguf = existsSync(ggufPath) ? ggufPath : skipBecause("Set WEIR_TEST_GGUF to a small chat model's .gguf file.");

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

async function printedBy(file, model = "") {
  const env = { WEIR_DATA_DIR: scratchFolder(), WEIR_EMBEDDING: "false", WEIR_MODEL: model, WEIR_MODEL_THREADS: "1" };
  for (const name of Object.keys(process.env).filter((one) => /^(WEIR|OPENAI)_/.test(one))) vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value || undefined);
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  await import(new URL(file, folder).href);
  return log.mock.calls.at(-1)[0];
}

describe("the examples of patterns", () => {
  it.each(files.filter((file) => file !== "tool-loop.ts"))("%s prints what its last comment says", async (file) => {
    const promised = sourceOf(file).split("await weir.close();")[1].replaceAll("//", "");
    expect(squeezed(format(await printedBy(file)))).toBe(squeezed(promised));
  });

  it.skipIf(!gguf)("tool-loop.ts comes to an end with a real model", async () => {
    const printed = await printedBy("tool-loop.ts", gguf);
    expect(printed).toEqual({
      answer: expect.stringMatching(/\S/),
      outcome: { status: expect.any(String), steps: expect.any(Number) },
    });
  });

  it("are each under 40 lines, and each linked from the manual", () => {
    expect(files.filter((file) => sourceOf(file).split("\n").length > 40)).toEqual([]);
    const page = readFileSync(new URL("../../docs/library.md", import.meta.url), "utf8");
    expect(files.filter((file) => !page.includes(`(../examples/patterns/${file})`))).toEqual([]);
  });
});
