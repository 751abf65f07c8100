import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { readDataFile } from "./read-data-file.ts";
import { readJsonLines } from "./read-json-lines.ts";

const folder = mkdtempSync(join(tmpdir(), "weir-files-"));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

describe("readDataFile", () => {
  const YAML = "shop:\n  name: Café €\n  zip: 02134\n";

  it.each(
    Object.entries({
      "utf-16.yaml": Buffer.from(`\uFEFF${YAML.replaceAll("\n", "\r\n")}`, "utf16le"),
      "windows-1252.yaml": Buffer.from(YAML.replace("€", "\x80"), "latin1"),
      "tabs.yaml": YAML.replaceAll("  ", "\t"),
      "pasted.yaml": `\`\`\`yaml\n${YAML.replaceAll("  ", "\u00A0\u00A0").replace("name: ", "name:\u00A0")}\`\`\`\n`,
      "markers.yaml": `---\n${YAML}---\n`,
      "typed.json": "\uFEFF{ shop: { 'name': \"Café €\", zip: '02134', }, /* end */ }",
    }),
  )("reads %s", async (name, content) => {
    expect(await readDataFile(saved(name, content))).toEqual({ shop: { name: "Café €", zip: "02134" } });
  });

  it("names the place of a fault without quoting the line", async () => {
    const error = await readDataFile(saved("twice.yaml", "url: a\nurl: postgres://u:secret@db\n")).catch(
      (thrown) => thrown,
    );
    expect(error.message).toMatch(/twice\.yaml.*line 2/);
    expect(error.message).not.toContain("secret");
    await expect(readDataFile(join(folder, "none.yaml"))).rejects.toMatchObject({ code: "not_found" });
  });
});

describe("readJsonLines", () => {
  it("passes over blank lines, takes an array too, and names a malformed line", async () => {
    expect(await readJsonLines(saved("a.jsonl", '{"a":1}\r\n\r\n[2]'))).toEqual([{ a: 1 }, [2]]);
    expect(await readJsonLines(saved("b.jsonl", '[\n{"a":1}\n]'))).toEqual([{ a: 1 }]);
    await expect(readJsonLines(saved("c.jsonl", '{}\n\n{"a"}\n'))).rejects.toThrow(/line 3/);
  });
});
