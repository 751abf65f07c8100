import { defineAgent, z } from "weir";
import { testSession } from "weir/testing";
import { closedAfterTest } from "../support/scratch.ts";

export const open = async (options) => closedAfterTest(await testSession(options));

/** Hosts the agent, and runs it once. */
export const callAlone = async (agent, inputs, options) =>
  (await open({ agents: [agent], ...options })).call(agent, inputs);

/** An agent whose ports, named in a string each, take anything. It keeps the inputs of its calls in `calls`. */
export function fake(name, inputs, outputs, process, options = {}) {
  const ports = (names) =>
    Object.fromEntries(
      names
        .split(" ")
        .filter(Boolean)
        .map((port) => [port, z.unknown().optional()]),
    );
  const calls = [];
  const noting = (values, ctx) => {
    calls.push(values);
    return process(values, ctx);
  };
  return {
    ...defineAgent({ name, inputs: ports(inputs), outputs: ports(outputs), process: noting, ...options }),
    calls,
  };
}

export function fail(message) {
  throw new Error(message);
}

export const toolCalls = (...calls) => ({
  toolCalls: calls.map(([name, args], at) => ({
    id: `c${at}`,
    name,
    arguments: typeof args === "string" ? args : JSON.stringify(args),
  })),
});
