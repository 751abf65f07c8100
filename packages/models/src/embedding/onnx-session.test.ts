import { readFile } from "node:fs/promises";
import { expect, it } from "vitest";
import { realEmbedder } from "../../../../test/support/embedder.ts";
import { DEFAULT_EMBEDDING_MODEL } from "./create-embedder.ts";
import { modelFiles } from "./model-files.ts";
import { openOnnxSession } from "./onnx-session.ts";

it.skipIf(!(await realEmbedder()))("runs that overlap on WebAssembly give what each gives alone", async () => {
  const weights = await modelFiles({ model: DEFAULT_EMBEDDING_MODEL }).require(["onnx/model_quantized.onnx"]);
  const session = await openOnnxSession(await readFile(weights), { onWebAssembly: true });
  async function run(length: number, microtasksLate = 0) {
    for (let waited = 0; waited < microtasksLate; waited++) await undefined;
    const all = (id: number) => ({
      type: "int64",
      data: new BigInt64Array(length).fill(BigInt(id)),
      dims: [1, length],
    });
    const feeds = { input_ids: all(2000 + length), attention_mask: all(1), token_type_ids: all(0) };
    return (await session.run(feeds)).last_hidden_state.data[0];
  }
  const alone = [await run(2), await run(3), await run(4)];
  for (let spread = 8; spread < 12; spread++) {
    const overlapping = await Promise.all(Array.from({ length: 12 }, (_, i) => run(2 + (i % 3), (7 * i * i) % spread)));
    expect(overlapping).toEqual([alone, alone, alone, alone].flat());
  }
});
