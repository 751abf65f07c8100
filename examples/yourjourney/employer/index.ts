export { clusterer } from "./clusterer.ts";
export { jobPicker, pickJob } from "./pick-job.ts";
export { ranker } from "./ranker.ts";
export { addToShortlist, clearShortlist, removeFromShortlist } from "./shortlist.ts";
export { applicantSummarizer, noteSummarizer } from "./summarizer.ts";
