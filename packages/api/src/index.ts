export * from "./credentials/caller.ts";
export { isCredentialRequest } from "./credentials/credentials.ts";
export * from "./local-api.ts";
