import { readFile } from "node:fs/promises";
import { decodeText, fileError } from "@weir/connectors";

/** Reads a text file in whichever encoding it was saved. */
export async function readText(path: string): Promise<string> {
  try {
    return decodeText(await readFile(path), { file: path });
  } catch (error) {
    throw fileError(error, path);
  }
}
