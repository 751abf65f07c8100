import {
  type ActionToConfirm,
  type ArgumentOrigins,
  chunksOf,
  type Firing,
  type GatedAction,
  type HeldAction,
  highestRisk,
  isStreamingPort,
  type Json,
  type JsonObject,
  joinLabels,
  type Message,
  matchesTags,
  messageOf,
  ownValue,
  type Recipient,
  type Ruling,
  type SessionSettings,
  TRUSTED,
  TURN,
  toUsd,
} from "@weir/core";
import { REQUEST_TYPES } from "@weir/messages";
import type { Attempt } from "../factory/attempt.ts";
import { readMessages } from "../runtime/read-messages.ts";

const DRY_RUN_TIMEOUT_MS = 10_000;

export function recipientOf({ hosted, firing }: Attempt): Recipient {
  const { spec, hosting } = hosted.agent;
  return { name: firing.agent, effect: spec.effect, audience: spec.audience, outside: hosting.outside };
}

export const callerOf = ({ session, firing }: Attempt): Firing | undefined =>
  firing.parent && session.state.firings.get(firing.parent.firing);

/**
 * The parsed inputs that the handler would get, as JSON. Policy rules are checked against these, not the raw inputs.
 */
export function argumentsOf({ hosted, firing, session }: Attempt, inputs: Record<string, unknown>): JsonObject {
  const entries = Object.entries(inputs).map(([port, value]) => {
    const feed = ownValue(firing.feeds, port);
    if (feed) return [port, chunksOf(session.state, feed)];
    return [port, isStreamingPort(hosted.agent.spec.inputs[port] ?? {}) ? ownValue(firing.inputs, port) : value];
  });
  return asJson(Object.fromEntries(entries)) as JsonObject;
}

const asJson = (value: unknown): Json =>
  JSON.parse(JSON.stringify(value ?? null, (_key, part: unknown) => (typeof part === "bigint" ? Number(part) : part)));

/** The firing as a policy sees it, with these arguments and no approval. */
export function actionOf(attempt: Attempt, args: JsonObject): GatedAction {
  const { session, firing, hosted } = attempt;
  const { tenant, application, user, principal, riskTier } = session.state.settings as SessionSettings;
  const { spent } = session.state.account;
  const run = firing.run === undefined ? undefined : session.state.runs.get(firing.run);
  const caller = callerOf(attempt);
  const access = REQUEST_TYPES.get(firing.agent)?.access;
  return {
    agent: recipientOf(attempt),
    arguments: args,
    properties: { ...hosted.agent.spec.properties, ...firing.properties },
    labels: firing.labels,
    tenant,
    application,
    user,
    principal,
    riskTier: highestRisk(riskTier, firing.grant?.riskTier, hosted.agent.spec.riskTier) ?? "low",
    spend: {
      costUsd: toUsd(spent.costNanos),
      tokens: spent.tokens,
      runCostUsd: toUsd(run?.account.spent.costNanos ?? 0),
    },
    caller: caller && { name: caller.agent, calls: firing.grant?.calls },
    needsRole: access === "internal" ? undefined : access,
    planned: firing.planned !== undefined,
    approved: [],
  };
}

/** What an approver needs in order to decide. */
export async function heldActionOf(
  attempt: Attempt,
  inputs: Record<string, unknown>,
  args: JsonObject,
  { terms, reason }: Extract<Ruling, { decision: "ask" }>,
): Promise<HeldAction> {
  const { firing, hosted } = attempt;
  const ports = Object.entries(hosted.agent.spec.inputs).filter(([, schema]) => !isStreamingPort(schema));
  return {
    terms,
    reason,
    arguments: args as HeldAction["arguments"],
    properties: firing.properties as HeldAction["properties"],
    origins: await originsOf(attempt, Object.keys(args)),
    ports: Object.fromEntries(ports),
    dryRun: await dryRunOf(attempt, inputs),
    gated: asJson(actionOf(attempt, {})) as HeldAction["gated"],
  };
}

/** What the person who asked needs in order to confirm. */
export async function actionToConfirmOf(
  attempt: Attempt,
  inputs: Record<string, unknown>,
  args: ActionToConfirm["arguments"],
): Promise<ActionToConfirm> {
  const { description, expected, maxCostUsd, inputs: ports } = attempt.hosted.agent.spec;
  const hints = Object.keys(args).flatMap((port) => {
    const hint = ownValue(ports, port)?.description;
    return typeof hint === "string" ? [[port, hint]] : [];
  });
  const costUsd = expected?.costUsd ?? maxCostUsd;
  const preview = (await dryRunOf(attempt, inputs))?.result;
  return {
    agent: attempt.firing.agent,
    arguments: args,
    description,
    ...(hints.length > 0 && { hints: Object.fromEntries(hints) }),
    ...(costUsd && { costUsd }),
    ...(preview !== undefined && { preview }),
  };
}

async function originsOf(attempt: Attempt, ports: readonly string[]): Promise<ArgumentOrigins> {
  const { firing } = attempt;
  const caller = callerOf(attempt);
  const heard = caller ? undefined : await heardBy(attempt);
  const sender = caller?.agent === TURN ? "the conversation" : (caller?.agent ?? "user");
  const originOf = (port: string): ArgumentOrigins[string] => {
    if (!Object.hasOwn(firing.inputs, port) && !ownValue(firing.feeds, port))
      return { from: "default", labels: TRUSTED };
    if (firing.approved?.edited.includes(port)) return { from: "an approver's edit", labels: TRUSTED };
    const messages = heard?.(port) ?? [];
    if (messages.length === 0) return ownValue(firing.origins, port) ?? { from: sender, labels: firing.labels };
    return {
      from: [...new Set(messages.map(({ from }) => from))].join(", "),
      messages: messages.map(({ seq }) => seq),
      labels: messages.reduce((labels, message) => joinLabels(labels, message.labels), TRUSTED),
    };
  };
  return Object.fromEntries(ports.map((port) => [port, originOf(port)]));
}

/** Returns a function from an input's name to the triggering messages that this input listens for. */
async function heardBy({ factory, session, firing }: Attempt): Promise<(port: string) => Message[]> {
  const causes = new Set(firing.causes);
  const after = firing.causes.reduce((a, b) => Math.min(a, b)) - 1;
  const messages: Message[] = [];
  const range = { after, follow: false, wanted: ({ seq }: Message): boolean => causes.has(seq) };
  for await (const batch of readMessages(factory.env, session, range)) messages.push(...batch);
  const member = [...session.state.members.values()].find(
    ({ agent, scope }) => agent === firing.agent && scope === firing.scope,
  );
  return (port) => {
    const filter = member?.places.find((place) => place.port === port)?.filter;
    return filter ? messages.filter(({ tags }) => matchesTags(filter, tags)) : [];
  };
}

async function dryRunOf({ hosted, factory }: Attempt, inputs: Record<string, unknown>): Promise<HeldAction["dryRun"]> {
  const { dryRun } = hosted.agent;
  if (!dryRun) return undefined;
  let cancel: (() => void) | undefined;
  const late = new Promise<never>((_resolve, reject) => {
    const error = new Error(`It did not finish within ${DRY_RUN_TIMEOUT_MS} ms.`);
    cancel = factory.env.clock.after(DRY_RUN_TIMEOUT_MS, () => reject(error));
  });
  try {
    return { result: asJson(await Promise.race([dryRun(inputs), late])) };
  } catch (error) {
    return { error: factory.redact(messageOf(error)) };
  } finally {
    cancel?.();
  }
}
