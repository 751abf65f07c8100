export { startArchiver } from "./archiver.ts";
