export * from "./desk/desk.ts";
export * from "./listen.ts";
