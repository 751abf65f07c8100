import { register } from "node:module";
import { isMainThread } from "node:worker_threads";

// A module hook that switches off the guard in WEIR_TEST_GUARD as its file loads, so the product needs no such switch.
// Import it before tsx, which then compiles what this gives it.
const guard = JSON.parse(process.env.WEIR_TEST_GUARD);

if (isMainThread) register(import.meta.url);

export async function load(url, context, nextLoad) {
  const loaded = await nextLoad(url, context);
  if (!new URL(url).pathname.endsWith(guard.file)) return loaded;
  const parts = `${loaded.source}`.split(guard.on);
  if (parts.length !== 2) throw new Error(`${guard.file} must hold "${guard.on}" once. Update guards.ts.`);
  return { ...loaded, source: parts.join(guard.off) };
}
