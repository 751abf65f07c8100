export * from "./decode-text.ts";
export * from "./file-error.ts";
export * from "./parse-json.ts";
