export * from "./auth/auth-settings.ts";
export * from "./listen.ts";
