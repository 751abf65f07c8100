export * from "./auth/auth-settings.ts";
export * from "./desk/desk.ts";
export * from "./listen.ts";
