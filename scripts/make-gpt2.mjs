/** Downloads GPT-2, converts it for llama.cpp, and prints the file's path. Tests use it where they have no chat model. */
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { cached, fromPypi, run } from "./servers/install.mjs";

const CONVERTER = fileURLToPath(new URL("servers/gpt2_to_gguf.py", import.meta.url));
const FILE = "gpt2.gguf";

const folder = await cached("gpt2", async (dir) => {
  const python = await fromPypi("gguf==0.19.0", "huggingface_hub", "safetensors");
  await mkdir(dir);
  await run([join(python, "bin/python"), CONVERTER, join(dir, FILE)]);
});
console.log(join(folder, FILE));
