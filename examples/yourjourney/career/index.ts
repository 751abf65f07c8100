export { showMatches } from "./show-matches.ts";
export { showProfile } from "./show-profile.ts";
export { skillAdvisor } from "./skill-advisor.ts";
