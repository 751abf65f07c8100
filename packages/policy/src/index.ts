export * from "./compile-policy.ts";
export * from "./decide.ts";
export * from "./policy-cases.ts";
export * from "./policy-schema.ts";
export * from "./sign-webhook.ts";
