import type { Firing, GatePolicy, SessionState } from "@weir/core";
import type { ChatModels, LoadEmbedder } from "@weir/models";
import type { Agent } from "../define-agent.ts";
import type { Switches } from "../gate/switches.ts";
import type { Environment } from "../runtime/environment.ts";
import type { LiveSession } from "../runtime/live-session.ts";
import type { SessionHost } from "../runtime/session-host.ts";
import type { SharedBudgets } from "./shared-budgets.ts";
import type { WorkerPool } from "./worker-pool.ts";

/** What a factory is given to run firings with. */
export interface FactoryDependencies {
  readonly models: ChatModels;
  readonly embedder?: LoadEmbedder;
  readonly budgets?: SharedBudgets;
  /** What the gate consults. Without one, everything is allowed. */
  readonly policy?: GatePolicy;
  readonly switches?: Switches;
  /** Weir's own agents, which leave no errors unhandled and so need no tracing. */
  readonly builtIn?: ReadonlySet<Agent>;
  /** The W3C `traceparent` header for a firing. Absent if this process does no tracing. */
  traceparentOf?(state: SessionState, firing: Firing): string | undefined;
}

/** What all the attempts of one factory share. */
export interface FactoryContext extends FactoryDependencies {
  readonly env: Environment;
  readonly host: SessionHost;
  /** Whether this process should be doing the session's work. */
  owns(session: LiveSession): boolean;
  /** Takes known secrets out of a text that is about to go on the log. */
  redact(text: string): string;
}

/** An agent as one factory hosts it. */
export interface HostedAgent {
  readonly agent: Agent;
  readonly pool: WorkerPool;
  /** For an agent that serves a service's tag, the port that listens to that tag. */
  readonly servicePort?: string;
  /** Calls the handler, here or on a thread. */
  readonly process: Agent["process"];
}
