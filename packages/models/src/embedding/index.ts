export * from "./create-embedder.ts";
export { createReranker } from "./create-reranker.ts";
export * from "./embedder.ts";
export * from "./embedding-settings.ts";
export * from "./model-files.ts";
export * from "./onnx-session.ts";
export * from "./reranker.ts";
