import { existsSync } from "node:fs";
import { cp } from "node:fs/promises";
import { join } from "node:path";
import { importModule } from "@weir/agent";
import { providedModules } from "@weir/weir/provided-modules.ts";
import { exampleFolder } from "./examples-folder.ts";

type Generate = (options: { folder: string }) => Promise<void>;

/** Copies an example into a folder, and has it make its data there if it has a generator. */
export async function copyExample(name: string, folder: string): Promise<void> {
  const source = exampleFolder(name);
  await cp(source, folder, {
    recursive: true,
    filter: (path) => !/\.test\.ts$|[\\/](?:\.weir|data)$/.test(path.slice(source.length)),
  });
  const generator = join(folder, "generate.ts");
  if (!existsSync(generator)) return;
  const { generate } = await importModule(generator, await providedModules());
  await (generate as Generate)({ folder });
}
