export { dialectOf, hasQueryLanguage } from "./query/print-query.ts";
export { translate } from "./translate.ts";
export type * from "./translation.ts";
