import { compilePolicy } from "@weir/policy";
import type { Settings } from "./settings-schema.ts";

/** The `policy` setting, compiled. Without one, the built-in rules alone apply. */
export async function loadPolicy(policy: Settings["policy"]): ReturnType<typeof compilePolicy> {
  if (typeof policy !== "string") return compilePolicy(policy);
  const { readDataFile } = await import("../files/read-data-file.ts");
  return compilePolicy(await readDataFile(policy), `The policy in ${policy}`);
}
