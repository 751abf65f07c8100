import { parseJson, withoutFence } from "@weir/connectors";
import { isLongNumeral, messageOf, WeirError } from "@weir/core";
import type { Document } from "yaml";
import { readJsonLines } from "./read-json-lines.ts";
import { readText } from "./read-text.ts";

const MAX_ALIASES = 10_000;

/** Reads a YAML or JSON file however it was saved, or throws naming the file, the place and the cause. Empty is null. */
export async function readDataFile(path: string): Promise<unknown> {
  if (/\.(?:jsonl|ndjson)$/i.test(path)) return readJsonLines(path);
  const text = (await readText(path)).replace(/\r\n?/g, "\n");
  if (text.trim() === "") return null;
  return /\.json[c5]?$/i.test(path) ? parseJson(text, { file: path }) : parseYaml(text, path);
}

async function parseYaml(text: string, path: string): Promise<unknown> {
  const { parseAllDocuments, visit } = await import("yaml");
  const parseAll = (source: string): Document[] => parseAllDocuments(source, { merge: true });
  const isValid = (documents: Document[]): boolean => documents.every(({ errors }) => errors.length === 0);

  // Text pasted from a web page has no-break spaces where YAML needs plain ones.
  const spaced = withoutFence(text).replace(/^[- \u00A0]*(?:[\w-]+:\u00A0)?/gm, (start) =>
    start.replaceAll("\u00A0", " "),
  );
  let documents = parseAll(spaced);
  if (!isValid(documents) && !/^ +\S/m.test(spaced)) {
    // YAML forbids indenting with tabs, but where no line is indented with spaces they can mean only one thing.
    const retried = parseAll(spaced.replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length)));
    if (isValid(retried)) documents = retried;
  }
  const refuse = (why: string): WeirError => new WeirError("bad_file", `${path} is not valid YAML: ${why}`);
  const error = documents.flatMap(({ errors }) => errors)[0];
  // The parser goes on to quote the line, which may hold a password.
  if (error) throw refuse(error.message.replace(/:?\n[\s\S]*/, "."));

  const values = documents.map((document) => {
    visit(document, {
      Scalar(_key, node) {
        const losesDigits = /^0\d+$/.test(node.source ?? "") || isLongNumeral(node.source);
        if (typeof node.value === "number" && losesDigits) node.value = node.source;
      },
    });
    try {
      return document.toJS({ maxAliasCount: MAX_ALIASES }) as unknown;
    } catch (cause) {
      throw refuse(messageOf(cause));
    }
  });
  const filled = values.filter((value) => value !== null);
  if (filled.length > 1) throw refuse(`it holds ${filled.length} documents. Take out the "---" between them.`);
  return filled[0] ?? null;
}
