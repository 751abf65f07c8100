import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { openDurable } from "./open-durable.ts";

it("leaves no write-ahead log behind when it closes", () => {
  const folder = mkdtempSync(join(tmpdir(), "weir-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const connection = openDurable({ path: join(folder, "a.sqlite"), format: 1, schema: "CREATE TABLE t (n)" });
  connection.prepare("INSERT INTO t VALUES (?)").run(1);
  connection.close();
  const logs = readdirSync(folder).filter((name) => name.endsWith("-wal") && statSync(join(folder, name)).size > 0);
  expect(logs).toEqual([]);
});
