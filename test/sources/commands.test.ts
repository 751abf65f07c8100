import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { CLI } from "../support/deployment.ts";
import { folderOf, sqliteFile } from "./support.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

it("applies a YAML file from its own folder, fails for the source that is missing, and shows the other", () => {
  const folder = folderOf({
    "sources.yaml": "sources:\n  shop:\n    url: shop.db\n    owner:\n    sensitive: [ssn]\n  lost: lost.csv\n",
  });
  sqliteFile(
    "CREATE TABLE people (state TEXT, ssn TEXT); INSERT INTO people VALUES ('CA', 'x')",
    join(folder, "shop.db"),
  );
  const weir = (...args) =>
    spawnSync(process.execPath, [...CLI, "sources", ...args, "--data-dir", join(folder, "data")], {
      cwd: ROOT,
      encoding: "utf8",
      env: { ...process.env, WEIR_EMBEDDING: "false" },
    });

  expect(weir("apply", join(folder, "sources.yaml"))).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/shop \(sqlite\): 1 table, 1 row\nlost: failed\. There is no file/),
  });
  expect(weir("show", "shop.people").stdout).toMatch(/state .*CA \(California\)[\s\S]*ssn .*\(sensitive\)/);
});
