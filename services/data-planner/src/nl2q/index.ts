export { dialectOf, hasQueryLanguage } from "./query/print-query.ts";
export { acceptedAnswer, translate } from "./translate.ts";
export type * from "./translation.ts";
