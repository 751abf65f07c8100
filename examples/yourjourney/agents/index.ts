export { jobMatcher } from "./job-matcher.ts";
export { presenter } from "./presenter.ts";
export { profiler } from "./profiler.ts";
