import {
  chunksOf,
  cloneJson,
  didYouMean,
  type Feed,
  isJsonObject,
  type Json,
  type JsonObject,
  ownValue,
  SERVICE_INPUT,
  safeParse,
  WeirError,
} from "@weir/core";
import type { z } from "zod";
import type { Agent } from "../define-agent.ts";
import { chunkSchemaOf } from "../ports.ts";
import type { Attempt } from "./attempt.ts";

const MAX_ISSUES_SHOWN = 5;

function check(agent: Agent, side: "input" | "output", port: string, schema: z.ZodType, value: unknown): unknown {
  const result = safeParse(schema, value);
  if (result.success) return result.data;
  const issues = result.error.issues
    .slice(0, MAX_ISSUES_SHOWN)
    .map(({ path, message }) => ({ path: [port, ...path.map(String)].join("."), message }));
  const lines = issues.map(({ path, message }) => `${path}: ${message}`).join("; ");
  throw new WeirError(`invalid_${side}`, `An ${side} of "${agent.name}" is not valid. ${lines}`, {
    details: { issues },
  });
}

/** A firing's inputs as its handler takes them. Throws with the path of a field that fails its schema. */
export function inputsOf(attempt: Attempt): Record<string, unknown> {
  const { firing, hosted } = attempt;
  const { agent, servicePort } = hosted;
  if (agent.hosting.openPorts) return { ...cloneJson(firing.inputs), ...feedsOf(attempt) };
  const given = servicePort === undefined ? firing.inputs : { [servicePort]: firing.inputs[SERVICE_INPUT] };
  for (const port of Object.keys(given)) {
    if (Object.hasOwn(agent.inputs, port)) continue;
    throw new WeirError(
      "invalid_input",
      `"${agent.name}" has no input "${port}".${didYouMean(port, Object.keys(agent.inputs))}`,
    );
  }
  const { pairing } = agent.spec;
  const collects = typeof pairing === "object" && pairing.kind === "collect" && !firing.quiet;
  const inputs: Record<string, unknown> = {};
  for (const port of Object.keys(agent.inputs)) {
    const schema = agent.inputs[port] as z.ZodType;
    // Clone the value for a user's handler, which might mutate it while other firings share it.
    const value = servicePort === undefined ? cloneJson(ownValue(given, port)) : ownValue(given, port);
    const chunkSchema = chunkSchemaOf(schema);
    if (chunkSchema) {
      const feed = ownValue(firing.feeds, port) ?? {
        firing: "",
        output: port,
        chunks: value === undefined ? [] : [value],
      };
      inputs[port] = readFeed(attempt, feed, (chunk) => check(agent, "input", port, chunkSchema, chunk));
    } else if (collects && Array.isArray(value) && agent.spec.inputs[port]?.type !== "array") {
      inputs[port] = check(agent, "input", port, schema.array(), value);
    } else inputs[port] = check(agent, "input", port, schema, value);
  }
  return inputs;
}

function feedsOf(attempt: Attempt): Record<string, AsyncIterable<unknown>> {
  const feeds = Object.entries(attempt.firing.feeds ?? {});
  return Object.fromEntries(feeds.map(([port, feed]) => [port, readFeed(attempt, feed, (chunk) => chunk)]));
}

function readFeed(attempt: Attempt, feed: Feed, read: (chunk: Json) => unknown): AsyncIterable<unknown> {
  return {
    async *[Symbol.asyncIterator]() {
      for (let next = 0; ; ) {
        attempt.throwIfInterrupted();
        attempt.see(attempt.firing.labels);
        const chunk = chunksOf(attempt.session.state, feed)[next];
        if (chunk !== undefined) {
          next++;
          yield read(cloneJson(chunk));
        } else if (feed.chunks) return;
        else await attempt.changed();
      }
    },
  };
}

/** What a handler returned and streamed, checked against the agent's outputs. */
export function outputsOf(agent: Agent, returned: unknown, streamed: readonly [string, Json][] = []): JsonObject {
  if (returned !== undefined && returned !== null && !isJsonObject(returned)) {
    const example = `{ ${Object.keys(agent.outputs)[0] ?? "output"}: value }`;
    throw new WeirError("invalid_output", `"${agent.name}" must return its outputs by name, as in ${example}.`);
  }
  const given = Object.entries(returned ?? {}).filter(([, value]) => value !== undefined);
  const entries = streamed.length === 0 ? given : [...new Map([...streamed, ...given])];
  if (agent.hosting.openPorts) return Object.fromEntries(entries);
  const checked: Record<string, Json> = {};
  for (const [port, value] of entries) {
    const schema = ownValue(agent.outputs, port);
    if (!schema) {
      throw new WeirError(
        "invalid_output",
        `"${agent.name}" has no output "${port}".${didYouMean(port, Object.keys(agent.outputs))}`,
      );
    }
    checked[port] = check(agent, "output", port, schema, value) as Json;
  }
  return checked;
}
