export * from "./load-settings.ts";
export * from "./settings-schema.ts";
