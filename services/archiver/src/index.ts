export { type Archiver, startArchiver } from "./archiver.ts";
