import type { ConnectorDefinition } from "@weir/connectors";
import type { Lift } from "@weir/core";
import type { RegisteredAgent, Requester } from "@weir/messages";
import type { ChatModels, LoadEmbedder, Reranker } from "@weir/models";
import type { Store, Vectors } from "@weir/store";
import type { Agent } from "./define-agent.ts";
import type { Switches } from "./gate/switches.ts";
import type { Logger } from "./logger.ts";

export interface Secrets {
  /** Returns the secret behind `env:NAME`, `file:PATH`, or a reference that `seal` made. Never log or store it. */
  resolve(reference: string): Promise<string>;
  /** Removes from a text every secret that `resolve` has returned. */
  redact?(text: string): string;
}

/** What every service is given, whichever deployment it runs in. */
export interface ServiceDependencies {
  readonly store: Store;
  readonly vectors: Vectors;
  readonly embedder: LoadEmbedder;
  readonly reranker?: Reranker;
  readonly models: ChatModels;
  readonly secrets: Secrets;
  /** The kinds of source that the user added. */
  readonly connectors?: readonly ConnectorDefinition[];
  readonly logger: Logger;
  readonly switches: Switches;
  /** The policy's validators, by agent. */
  readonly validators: ReadonlyMap<string, Lift>;
  /** Forces one strategy for planning, extraction and NL2Q. Undefined: grounded first, then the model. */
  readonly strategy: "grounded" | "model" | undefined;
  /**
   * How long a registry's answer may be cached, which is also how long its writes may wait. "revocable" is for a
   * process that hosts every service, where a write waits for nothing.
   */
  readonly leaseMs: number | "revocable";
  /** Sends a request to a service from outside any firing, such as a schedule. Inside a handler, use `ctx.request`. */
  readonly request: Requester;
  /** The names of the agents that a live factory hosts. It holds "*" where one hosts registered adapters. */
  liveAgents(): Promise<ReadonlySet<string>>;
  /** Whether this process should run a registered agent, rather than another factory. True for all by default. */
  hosts?(agent: RegisteredAgent, tenant: string): boolean;
}

/** A part of Weir: some agents, and what they hold open. Each service package exports a `CreateService`. */
export interface Service {
  /**
   * The service's agents. Those whose names are not service tags are also registered, so that planners can find them.
   */
  readonly agents: readonly Agent[];
  /** Supplies a registered agent that no one here defined in code. Undefined: it is not this service's to run. */
  discover?(agent: RegisteredAgent, tenant: string): Promise<Agent | undefined>;
  /** Called once the process starts accepting work. */
  start?(): Promise<void>;
  close?(): Promise<void>;
}

/** Must be quick: load heavy libraries and indices on first use. */
export type CreateService = (dependencies: ServiceDependencies) => Service;
