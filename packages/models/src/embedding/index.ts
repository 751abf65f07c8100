export * from "./create-embedder.ts";
export * from "./embedder.ts";
export * from "./embedding-settings.ts";
export * from "./model-files.ts";
export * from "./onnx-session.ts";
export * from "./reranker.ts";
export * from "./transformer.ts";
