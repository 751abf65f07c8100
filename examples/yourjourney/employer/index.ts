export { agenticEmployer } from "./agentic-employer.ts";
export { clusterer } from "./clusterer.ts";
export { employerIntents } from "./employer-intents.ts";
export { ranker } from "./ranker.ts";
