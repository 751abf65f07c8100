import { readFile } from "node:fs/promises";
import { fileError } from "@weir/connectors";
import { type Json, type JsonObject, type Ports, WeirError } from "@weir/core";
import { modelFiles, type OnnxTensor, openOnnxSession } from "@weir/models";
import type { InferenceSession } from "onnxruntime-web";
import { notOnnx, type OnnxModel } from "./onnx-model.ts";

type TensorPort = InferenceSession.TensorValueMetadata;

const isTensor = (port: InferenceSession.ValueMetadata): port is TensorPort => port.isTensor;

/**
 * A model that predicts from one row, as skl2onnx exports it. A graph with a tensor for each column has an input for
 * each. One with a single wide tensor takes a list, or an input for each of `features`.
 */
export async function loadTabularModel(model: string, features: readonly string[] | undefined): Promise<OnnxModel> {
  const path = /\.onnx$/i.test(model) ? model : await modelFiles({ model }).require(["model.onnx", "onnx/model.onnx"]);
  const bytes = await readFile(path).catch((error: unknown) => Promise.reject(fileError(error, path)));
  const session = await openOnnxSession(bytes).catch((cause: unknown) => Promise.reject(notOnnx(path, cause)));
  const columns = session.inputMetadata.filter(isTensor);
  // The runtime cannot hand over skl2onnx's map of probabilities. A model exported with zipmap=False gives a tensor.
  const [prediction, probabilities] = session.outputMetadata.filter(isTensor);
  const [first] = columns;
  if (!first || !prediction) throw new WeirError("invalid_agent", `${model} has no tensor to take or to give.`);
  if (features && (columns.length > 1 || (widthOf(first) ?? features.length) !== features.length)) {
    const takes = columns.length > 1 ? "names its own columns" : `takes ${widthOf(first)} values`;
    throw new WeirError("invalid_agent", `${model} ${takes}, but ${features.length} features are listed.`);
  }
  const portName = (column: TensorPort): string => (columns.length === 1 ? "features" : column.name);
  const inputs =
    features?.map((name) => [name, cellSchema(first)]) ??
    columns.map((column) => [portName(column), rowSchema(column)]);
  const outputs: Ports = { prediction: rowSchema(prediction) };
  if (probabilities)
    outputs.probabilities = {
      type: "array",
      items: { type: "number" },
      description: "For each class, in sorted order",
    };

  return {
    inputs: Object.fromEntries(inputs),
    outputs,
    async predict(row: JsonObject): Promise<JsonObject> {
      const feeds = columns.map((column) => {
        const cells = features?.map((name) => row[name]) ?? [row[portName(column)]].flat();
        const data = column.type === "int64" ? cells.map((cell) => BigInt(Number(cell))) : cells;
        return [column.name, { type: column.type, data, dims: column.shape.length === 1 ? [1] : [1, cells.length] }];
      });
      const results = await session.run(Object.fromEntries(feeds), [prediction.name, probabilities?.name ?? []].flat());
      const predicted = cellsOf(results[prediction.name]);
      return {
        prediction: widthOf(prediction) === 1 ? predicted[0] : predicted,
        ...(probabilities && { probabilities: cellsOf(results[probabilities.name]) }),
      };
    },
  };
}

function widthOf({ shape: [, width = 1] }: TensorPort): number | undefined {
  return typeof width === "number" ? width : undefined;
}

function cellSchema({ type }: TensorPort): Ports[string] {
  if (type === "string") return { type: "string" };
  return { type: type === "bool" ? "boolean" : type.includes("int") ? "integer" : "number" };
}

function rowSchema(port: TensorPort): Ports[string] {
  const width = widthOf(port);
  return width === 1
    ? cellSchema(port)
    : { type: "array", items: cellSchema(port), ...(width && { minItems: width, maxItems: width }) };
}

function cellsOf(tensor: OnnxTensor | undefined): Json[] {
  const cells = Array.from(tensor?.data ?? []);
  return cells.map((cell) => (tensor?.type === "bool" ? cell === 1 : typeof cell === "bigint" ? Number(cell) : cell));
}
