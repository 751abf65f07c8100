export * from "./chat.ts";
export * from "./connect.ts";
export * from "./http/http-transport.ts";
export * from "./reconnecting.ts";
export * from "./session.ts";
export * from "./weir-client.ts";
