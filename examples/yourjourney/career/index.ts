export { careerAssistant } from "./career-assistant.ts";
