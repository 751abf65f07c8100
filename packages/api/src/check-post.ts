import type { Agent } from "@weir/agent";
import {
  hears,
  type Json,
  type JsonObject,
  type Member,
  matchesTags,
  ownValue,
  type Pairing,
  Recent,
  type SessionState,
  safeParse,
  WeirError,
} from "@weir/core";
import { agentResolve, type Requester } from "@weir/messages";
import { loadSchemaCompiler } from "@weir/models";

const MAX_ISSUES_SHOWN = 5;
const MAX_CACHED_AGENTS = 1_000;
const LOOKUP_TIMEOUT_MS = 15_000;
const RETRY_AFTER_MS = 60_000;

interface Post {
  readonly value: Json;
  readonly tags: readonly string[];
  readonly scope?: string;
  readonly stream?: string;
}

interface Issue {
  readonly path: readonly PropertyKey[];
  readonly message: string;
}

interface Input {
  readonly type: Json | undefined;
  check(value: Json): readonly Issue[];
}

/** The inputs of one version of a registered agent, or the state of fetching them. */
interface Registered {
  inputs?: ReadonlyMap<string, Input>;
  loading?: Promise<unknown>;
  retryAt?: number;
}

/**
 * Refuses a post whose value does not fit an input that listens for it. The firing would fail, and would use up the
 * messages that wait in the agent's other inputs.
 */
export class PostChecker {
  readonly #localAgents: ReadonlyMap<string, Agent>;
  readonly #request: Requester;
  /** By tenant, name and version. A version never changes. */
  readonly #registered = new Recent<Registered>(MAX_CACHED_AGENTS);

  constructor(localAgents: ReadonlyMap<string, Agent>, request: Requester) {
    this.#localAgents = localAgents;
    this.#request = request;
  }

  /**
   * Fetches the schemas that `check` needs. It gives no promise where it has them all, so that posts which were not
   * awaited keep their order.
   */
  load(state: SessionState): Promise<unknown> | undefined {
    const loading = [...state.members.values()].flatMap((member) => this.#entryOf(state, member)?.loading ?? []);
    return loading.length > 0 ? Promise.all(loading) : undefined;
  }

  /** An input whose schema could not be fetched is passed over. Its agent checks the value when it fires. */
  check(state: SessionState, { value, ...post }: Post): void {
    const stream = post.stream === undefined ? undefined : state.streams.get(post.stream);
    const [tags, scope] = [[...post.tags, ...(stream?.tags ?? [])], stream?.scope ?? post.scope ?? ""];
    for (const member of state.members.values()) {
      if (!hears(member.scope, scope)) continue;
      for (const { port, filter, gathers, streaming } of member.places) {
        const input = !streaming && matchesTags(filter, tags) && this.#inputOf(state, member, port);
        if (!input) continue;
        const isItem = gathers && input.type === "array" && collects(member.pairing);
        const issues = isItem ? issuesOfItem(input, value) : input.check(value);
        if (issues.length > 0) throw refusal(member.agent, port, isItem ? undefined : input.type, issues);
      }
    }
  }

  #inputOf(state: SessionState, member: Member, port: string): Input | undefined {
    // A zod schema may take more than its JSON Schema says, as one that coerces does.
    const local = this.#localAgents.get(member.agent);
    const schema = ownValue(local?.inputs, port);
    if (!schema) return this.#entryOf(state, member)?.inputs?.get(port);
    return { type: local?.spec.inputs[port]?.type, check: (value) => safeParse(schema, value).error?.issues ?? [] };
  }

  #entryOf({ settings }: SessionState, { agent: name, version, places }: Member): Registered | undefined {
    if (version === undefined || places.length === 0 || this.#localAgents.has(name)) return undefined;
    const key = JSON.stringify([settings?.tenant, name, version]);
    const entry = this.#registered.get(key, () => ({}));
    if (entry.inputs || Date.now() < (entry.retryAt ?? 0)) return entry;
    entry.loading ??= this.#fetch(settings?.tenant, name, version).then(
      (inputs) => Object.assign(entry, { inputs, loading: undefined }),
      () => Object.assign(entry, { retryAt: Date.now() + RETRY_AFTER_MS, loading: undefined }),
    );
    return entry;
  }

  async #fetch(tenant: string | undefined, name: string, version: number): Promise<ReadonlyMap<string, Input>> {
    const options = { tenant, budget: { latencyMs: LOOKUP_TIMEOUT_MS } };
    const { agents } = await this.#request(agentResolve, { agents: [{ name, version }] }, options);
    const compile = await loadSchemaCompiler();
    const { inputs = {}, pairing } = agents[0] ?? {};
    // The validator stops at its first issue, which for a single item would be that the list is too short.
    const checkOf = (schema: JsonObject): Input["check"] =>
      compile(collects(pairing) ? { ...schema, minItems: 0 } : schema);
    return new Map(
      Object.entries(inputs).map(([port, schema]) => [port, { type: schema.type, check: checkOf(schema) }]),
    );
  }
}

/** A rule about a whole list, such as its length, cannot be judged from one item. */
const issuesOfItem = (list: Input, item: Json): Issue[] =>
  list.check([item]).flatMap(({ path, message }) => (path.length > 0 ? { path: path.slice(1), message } : []));

const collects = (pairing: Pairing | undefined): boolean => typeof pairing === "object" && pairing.kind === "collect";

function refusal(agent: string, port: string, type: Json | undefined, issues: readonly Issue[]): WeirError {
  const shown = issues
    .slice(0, MAX_ISSUES_SHOWN)
    .map(({ path, message }) => ({ path: [port, ...path.map(String)].join("."), message }));
  const input = `the input "${port}" of "${agent}"${typeof type === "string" ? `, whose type is ${type}` : ""}`;
  const causes = shown.map(({ path, message }) => `${path}: ${message}`).join("; ");
  return new WeirError("invalid_input", `Nothing was posted, since the value does not fit ${input}. ${causes}`, {
    details: { issues: shown },
  });
}
