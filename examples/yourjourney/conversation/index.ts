import { nl2q, queryExecutor, querySummarizer, summarizer, visualizer } from "weir/library";

/** Both applications take these from the library. They start by tags or by plans that name them. */
export const fromLibrary = [nl2q, queryExecutor, querySummarizer, summarizer, visualizer].map((make) =>
  make({ plannable: false }),
);
