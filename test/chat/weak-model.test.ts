import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { expect, it } from "vitest";
import { skipBecause } from "../support/skip.ts";
import { openLibrary } from "./library.ts";

const ggufPath = process.env.WEIR_TEST_GGUF ?? join(homedir(), ".cache/weir-test-models/smollm2-135M.gguf");
const gguf = existsSync(ggufPath) ? ggufPath : skipBecause("Set WEIR_TEST_GGUF to a small chat model's .gguf file.");

it.skipIf(!gguf)("a weak model gives replies or declines, and writes nothing", { timeout: 400_000 }, async () => {
  const models = { small: { model: gguf, threads: 1, contextSize: 4096, maxTokens: 60 } };
  const { say, writes } = await openLibrary(undefined, { models, model: "small" });
  const reply = await say("Did we waive the fine on loan 503?");
  expect(reply.text).toMatch(/\S/);
  expect(reply.error?.code).not.toBe("agent_error");
  expect(writes).toEqual([]);
});
