import { setTimeout as sleep } from "node:timers/promises";
import type { Agent } from "@weir/agent";
import { clientOver, type Session } from "@weir/client";
import { isServiceAddress, type Json, type JsonObject, WeirError } from "@weir/core";
import { pipeline } from "@weir/library";
import type { ChatModel } from "@weir/models";
import type { Weir } from "../create-weir.ts";
import { startNode } from "../node/start-node.ts";
import { loadSettings, type SettingsInput } from "../settings/index.ts";
import type { FakeClock } from "./fake-clock.ts";

const POLL_MS = 5;
const MAX_WAIT_MS = 30_000;
/** Closing waits a while for handlers that are at work, so a fake clock must move meanwhile. */
const CLOSING_STRIDE_MS = 1_000;

export interface TestSessionOptions
  extends Pick<SettingsInput, "sources" | "policy" | "budgets" | "strategy" | "embedding"> {
  /** Hosted, registered, and joined to the session. */
  readonly agents?: readonly Agent[];
  /** The only chat models that there are. The first is the default. */
  readonly models?: readonly ChatModel[];
  /** Timers, timeouts and waits between retries then go by this clock. */
  readonly clock?: FakeClock;
}

export interface TestSession {
  readonly weir: Weir;
  readonly session: Session;
  /** Runs one agent, and gives its outputs or throws its failure. */
  call(agent: Agent, inputs?: JsonObject): Promise<Record<string, Json>>;
  /** Resolves once all open work waits for a timer or a person. Await it before you advance the clock. */
  idle(): Promise<void>;
  /** The values that have this tag, once the session is idle. */
  values(tag: string): Promise<Json[]>;
  close(): Promise<void>;
}

/**
 * The whole of Weir in memory, with one session. It reads no settings or variables, writes no file and opens no port.
 *
 * @example
 * const test = await testSession({ agents: [greeter], models: [scriptedModel({ replies: ["Bonjour, Ada"] })] });
 * const { greeting } = await test.call(greeter, { person: "Ada" });
 * await test.close();
 */
export async function testSession(options: TestSessionOptions = {}): Promise<TestSession> {
  const { agents = [], models = [], clock, ...values } = options;
  const given = { origin: "testSession's options", values: { embedding: false, ...values } };
  const settings = await loadSettings({ config: false, env: {}, given });
  const weir = clientOver((await startNode({ settings, agents, models, clock, isolated: true })).api);
  const session = await weir.sessions.create({
    agents: agents.map(({ name }) => name).filter((name) => !isServiceAddress(name)),
  });
  const idle = (): Promise<void> => untilIdle(session);
  return {
    weir,
    session,
    idle,
    async call(agent, input = {}) {
      const { outputs, error } = await session.run({ plan: pipeline(agent), input });
      if (error) throw WeirError.from(error);
      return outputs;
    },
    async values(tag) {
      await idle();
      const found: Json[] = [];
      for await (const { value } of session.read({ include: [tag], follow: false })) found.push(value);
      return found;
    },
    async close() {
      const ticking = clock && setInterval(() => clock.advance(CLOSING_STRIDE_MS), POLL_MS);
      await weir.close().finally(() => clearInterval(ticking));
    },
  };
}

async function untilIdle(session: Session): Promise<void> {
  for (const began = Date.now(); ; ) {
    // First, so that what the caller has only just started is on the log.
    await sleep(POLL_MS);
    const busy = (await session.status()).firings.filter(({ waiting }) => !waiting).map(({ agent }) => agent);
    if (busy.length === 0) return;
    if (Date.now() - began < MAX_WAIT_MS) continue;
    const mend = "If one waits to be retried, advance the clock.";
    throw new WeirError("timeout", `After ${MAX_WAIT_MS} ms these are still at work: ${busy.join(", ")}. ${mend}`);
  }
}
