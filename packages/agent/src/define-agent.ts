import {
  type AgentSpec,
  type AgentSpecInput,
  AgentSpecSchema,
  didYouMean,
  type JsonObject,
  parse,
  type TagFilter,
  WeirError,
} from "@weir/core";
import type { z } from "zod";
import type { Context } from "./context.ts";
import { describePorts, type PortSchemas } from "./ports.ts";

/** How a factory runs an agent. None of it reaches the registry. */
export interface Hosting {
  /** The size of this agent's worker pool in each factory. 64 by default. */
  readonly concurrency?: number;
  /** One firing at a time in each session, in order. */
  readonly serial?: boolean;
  /** The delay before the first retry, which doubles for each later one. 200 ms by default. */
  readonly backoffMs?: number;
  /** Runs handlers on worker threads. Give `import.meta.url` of a module that exports this agent. */
  readonly thread?: string;
  /** True for an agent that only passes values between calls, and sets the labels of each call itself. */
  readonly relay?: boolean;
  /** True for an agent that stands in for others, so that it accepts any inputs and returns any outputs, unchecked. */
  readonly openPorts?: boolean;
  /** True for an agent that sends its inputs out of Weir. It gets restricted data only if it declares an `audience`. */
  readonly outside?: boolean;
}

type InputValues<Ports extends PortSchemas> = { [Port in keyof Ports]: z.output<Ports[Port]> };
type OutputValues<Ports extends PortSchemas> = { [Port in keyof Ports]?: z.input<Ports[Port]> };
// biome-ignore lint/suspicious/noConfusingVoidType: a handler that only emits has no return statement
type Returned<Ports extends PortSchemas> = OutputValues<Ports> | void;

export interface AgentDefinition<Inputs extends PortSchemas, Outputs extends PortSchemas>
  extends Omit<AgentSpecInput, "inputs" | "outputs" | "listen" | "properties">,
    Hosting {
  readonly inputs?: Inputs;
  readonly outputs?: Outputs;
  readonly listen?: { readonly [Port in keyof Inputs]?: TagFilter };
  readonly properties?: JsonObject;
  /** Agents that it calls, which are then hosted wherever it is. */
  readonly members?: readonly Agent[];
  /** Says what `process` would do with these inputs, and changes nothing. An approver is shown the result. */
  dryRun?(inputs: NoInfer<InputValues<Inputs>>): unknown;
  /** The handler. An output that it leaves out of its result sends no message. */
  process(
    inputs: InputValues<Inputs>,
    ctx: Context<keyof Outputs & string>,
  ): Returned<Outputs> | Promise<Returned<Outputs>>;
}

export interface Agent<Inputs extends PortSchemas = PortSchemas, Outputs extends PortSchemas = PortSchemas> {
  readonly name: string;
  readonly spec: AgentSpec;
  readonly hosting: Hosting;
  readonly inputs: Inputs;
  readonly outputs: Outputs;
  readonly members?: readonly Agent[];
  process(inputs: Record<string, unknown>, ctx: Context): unknown;
  dryRun?(inputs: Record<string, unknown>): unknown;
}

/**
 * @example
 * const shouter = defineAgent({
 *   name: "shouter",
 *   description: "Puts a text in capitals",
 *   inputs: { text: z.string() },
 *   outputs: { shout: z.string() },
 *   listen: { text: { include: ["user"] } },
 *   process: ({ text }) => ({ shout: text.toUpperCase() }),
 * });
 */
export function defineAgent<
  Inputs extends PortSchemas = Record<never, never>,
  Outputs extends PortSchemas = Record<never, never>,
>(definition: AgentDefinition<Inputs, Outputs>): Agent<Inputs, Outputs> {
  const what = `The agent "${definition.name}"`;
  const { concurrency, serial, backoffMs, thread, relay, openPorts, outside, process } = definition;
  const inputs = definition.inputs ?? ({} as Inputs);
  const outputs = definition.outputs ?? ({} as Outputs);
  const refuse = (why: string): WeirError => new WeirError("invalid_agent", `${what} ${why}`);

  if (typeof process !== "function") throw refuse("has no process function.");
  if (concurrency !== undefined && !(Number.isInteger(concurrency) && concurrency > 0)) {
    throw refuse("needs a concurrency that is a whole number above 0.");
  }
  const unknownPort = Object.keys(definition.listen ?? {}).find((port) => !Object.hasOwn(inputs, port));
  if (unknownPort !== undefined) {
    throw refuse(`listens on "${unknownPort}", which is not an input.${didYouMean(unknownPort, Object.keys(inputs))}`);
  }
  const described = { inputs: describePorts(inputs, "input", what), outputs: describePorts(outputs, "output", what) };
  const spec = parse(AgentSpecSchema, { ...definition, ...described }, { what, code: "invalid_agent" });
  return {
    name: spec.name,
    spec,
    hosting: { concurrency, serial, backoffMs, thread, relay, openPorts, outside },
    inputs,
    outputs,
    members: definition.members,
    process: process.bind(definition) as Agent["process"],
    dryRun: definition.dryRun?.bind(definition) as Agent["dryRun"],
  };
}
