import type { Context, Secrets } from "@weir/agent";
import type { JsonObject } from "@weir/core";
import type { AgentRegistration, AgentRegistrationInput } from "@weir/messages";

/** One firing of an adapted agent. Its inputs have been validated, and those left unfed are absent. */
export type Handler = (inputs: JsonObject, ctx: Context) => Promise<JsonObject>;

export interface AdapterEnvironment {
  readonly secrets: Secrets;
  /** Proposes a changed agent, which waits until someone accepts it. */
  hold(agent: AgentRegistration, ctx: Context): Promise<void>;
}

/** What an importer found. Nothing has been registered yet. */
export interface Imported {
  readonly agents: readonly AgentRegistrationInput[];
  /** What could not become an agent, and why. */
  readonly skipped: readonly { readonly name: string; readonly reason: string }[];
  /** What the user should know before the first call. */
  readonly notes: readonly string[];
}
