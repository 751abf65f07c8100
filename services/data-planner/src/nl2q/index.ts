export { translate } from "./translate.ts";
export type * from "./translation.ts";
