export type * from "./translation.ts";
