import { readFile } from "node:fs/promises";
import { fileError } from "@weir/connectors";
import { type JsonObject, messageOf, type Ports, WeirError } from "@weir/core";
import { type OnnxSession, openOnnxSession } from "@weir/models";

/** A loaded model, with the ports that its graph implies. */
export interface OnnxModel {
  readonly inputs: Ports;
  readonly outputs: Ports;
  predict(inputs: JsonObject): Promise<JsonObject>;
}

export async function openModelFile(path: string): Promise<OnnxSession> {
  const bytes = await readFile(path).catch((error: unknown) => Promise.reject(fileError(error, path)));
  return openOnnxSession(bytes).catch((cause: unknown) => {
    throw new WeirError("bad_file", `${path} did not load as an ONNX model: ${messageOf(cause)}`, { cause });
  });
}
