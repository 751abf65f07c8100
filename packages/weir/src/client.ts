/** `weir/client`: the API over HTTP alone, with none of Node's modules, for browsers. */
export type { AskOptions, ConnectOptions, RunOptions, Session, WeirClient } from "@weir/client";
export { connect } from "@weir/client";
export type { Message, Run } from "@weir/core";
export { WeirError } from "@weir/core";
