export * from "./auth/auth-settings.ts";
export type * from "./gateway-options.ts";
export * from "./health-check.ts";
export * from "./listen.ts";
