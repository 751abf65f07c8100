import { type JsonObject, messageOf, type Ports, WeirError } from "@weir/core";

/** A loaded model, with the ports that its graph implies. */
export interface OnnxModel {
  readonly inputs: Ports;
  readonly outputs: Ports;
  predict(inputs: JsonObject): Promise<JsonObject>;
}

export const notOnnx = (path: string, cause: unknown): WeirError =>
  new WeirError("bad_file", `${path} did not load as an ONNX model: ${messageOf(cause)}`, { cause });
