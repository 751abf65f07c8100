import type { AdapterOfKind } from "@weir/messages";
import type { OnnxModel } from "./onnx-model.ts";
import { loadTabularModel } from "./tabular-model.ts";
import { loadClassifier, loadEmbeddingModel } from "./text-models.ts";

export function loadOnnxModel({ task, model, features }: Omit<AdapterOfKind<"onnx">, "kind">): Promise<OnnxModel> {
  if (task === "tabular") return loadTabularModel(model, features);
  return task === "embedding" ? loadEmbeddingModel(model) : loadClassifier(model);
}
