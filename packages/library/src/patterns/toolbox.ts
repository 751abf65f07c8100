import type { Context } from "@weir/agent";
import { type AgentSpec, clip, matchesTags, uniqueName } from "@weir/core";
import { agentResolve, agentSearch, type ReplyOf } from "@weir/messages";
import { type ChatRequest, schemaOfPorts } from "@weir/models";
import { definitionError } from "../definition-checks.ts";

type Tool = NonNullable<ChatRequest["tools"]>[number];

/** Where the allowlist has patterns, they are matched against this many of the registry's best. */
const SEARCH_DEPTH = 2_000;
const MAX_QUERY_CHARS = 2_000;
const MAX_DESCRIPTION_CHARS = 1_000;
/** Chat APIs take 64 characters. The rest is room for telling equal names apart. */
const MAX_NAME_CHARS = 56;

export const FIND_TOOLS: Tool = {
  name: "find_tools",
  description: "Searches for more tools, where none of those at hand can do what is needed",
  parameters: {
    type: "object",
    properties: { query: { type: "string", description: "What the tool should do" } },
    required: ["query"],
  },
};

export interface ToolboxOptions {
  readonly allowlist: readonly string[];
  /** The loop itself, which is never its own tool. */
  readonly owner: string;
  readonly maxTools: number;
}

/** The allowed agents that one firing has found, under names that a chat API accepts. */
export class Toolbox {
  readonly #ctx: Context;
  readonly #options: ToolboxOptions;
  /** The latest found come last. */
  readonly #found = new Map<string, { readonly agent: string; readonly tool: Tool }>();
  readonly #isListed: boolean;
  /** Whether the allowlist is short enough to be shown whole, which leaves nothing to search for. */
  readonly isWhole: boolean;

  constructor(ctx: Context, options: ToolboxOptions) {
    this.#ctx = ctx;
    this.#options = options;
    this.#isListed = !options.allowlist.some((name) => name.includes("*"));
    this.isWhole = this.#isListed && options.allowlist.length <= options.maxTools;
  }

  /** What the model is shown. Tools of earlier searches drop out of sight, and can still be called. */
  get offered(): Tool[] {
    const tools = [...this.#found.values()].slice(-2 * this.#options.maxTools).map(({ tool }) => tool);
    return this.isWhole ? tools : [...tools, FIND_TOOLS];
  }

  agentFor(tool: string): string | undefined {
    return this.#found.get(tool)?.agent;
  }

  /** Adds the agents that suit a query, and gives their names as tools. */
  async find(query: string): Promise<string[]> {
    const names = this.isWhole ? this.#options.allowlist : await this.#search(query);
    const { agents } = await this.#resolve(names);
    return agents
      .filter(({ name, disabled }) => !disabled && name !== this.#options.owner)
      .map((one) => this.#add(one));
  }

  /** A misspelt tool must fail the task, or the model would answer without it and no one would know. */
  async checkAllowlist(): Promise<void> {
    const [lacking] = (await this.#resolve(this.#options.allowlist.filter((name) => !name.includes("*")))).unknown;
    if (!lacking) return;
    const hint = lacking.nearest ? ` Did you mean "${lacking.nearest}"?` : "";
    throw definitionError(this.#options.owner, `lists the tool "${lacking.name}", which is not registered.${hint}`);
  }

  #resolve(names: readonly string[]): Promise<ReplyOf<typeof agentResolve>> {
    return this.#ctx.request(agentResolve, { agents: names.map((name) => ({ name })) });
  }

  async #search(query: string): Promise<string[]> {
    const { allowlist, owner, maxTools } = this.#options;
    const reach = this.#isListed ? { names: [...allowlist], limit: maxTools + 1 } : { limit: SEARCH_DEPTH };
    const hits = await this.#ctx.request(agentSearch, { query: query.trim().slice(0, MAX_QUERY_CHARS), ...reach });
    const allowed = hits.filter(({ name }) => matchesTags({ include: [...allowlist], exclude: [owner] }, [name]));
    return allowed.slice(0, maxTools).map(({ name }) => name);
  }

  #add({ name: agent, description, inputs }: AgentSpec): string {
    const plain = agent.replace(/[^\w-]/g, "_").slice(0, MAX_NAME_CHARS);
    const name = uniqueName(
      plain,
      "_",
      (taken) => taken === FIND_TOOLS.name || (this.agentFor(taken) ?? agent) !== agent,
    );
    const tool = { name, description: clip(description, MAX_DESCRIPTION_CHARS), parameters: schemaOfPorts(inputs) };
    this.#found.delete(name);
    this.#found.set(name, { agent, tool });
    return name;
  }
}
