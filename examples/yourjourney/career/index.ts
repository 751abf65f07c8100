export { careerAssistant } from "./career-assistant.ts";
export { careerIntents } from "./career-intents.ts";
