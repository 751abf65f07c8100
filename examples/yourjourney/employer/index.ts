export { agenticEmployer } from "./agentic-employer.ts";
export { clusterer } from "./clusterer.ts";
export { ranker } from "./ranker.ts";
