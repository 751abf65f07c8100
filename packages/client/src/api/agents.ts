import {
  type AgentChange,
  type AgentDetails,
  type AgentFilter,
  type AgentHit,
  type AgentObservation,
  type AgentRegistrationInput,
  agentAccept,
  agentDerive,
  agentDisable,
  agentLearn,
  agentList,
  agentRegister,
  agentRemove,
  agentRollback,
  agentSearch,
  agentShow,
  type ListedAgent,
  type ReplyOf,
  type Requester,
  type RequestOf,
  type RequestOptions,
} from "@weir/messages";

type CallOptions = Pick<RequestOptions, "signal" | "onProgress">;

export interface AgentsApi {
  /**
   * Registers all of the agents, or none if one is not valid. With `hold`, a change to a known agent waits for `accept`.
   *
   * @example await weir.agents.register([{ name: "translator", description: "Translates a text", inputs: { text: { type: "string" } } }]);
   */
  register(
    agents: readonly AgentRegistrationInput[],
    options?: CallOptions & { readonly hold?: boolean },
  ): Promise<AgentChange[]>;
  /**
   * The first search after a change embeds what is new, and reports that as progress.
   *
   * @example const [best] = await weir.agents.search({ query: "put this into French", limit: 3 });
   */
  search(options: RequestOf<typeof agentSearch> & CallOptions): Promise<AgentHit[]>;
  /** Records past uses. Search learns their requests, and the optimizer their cost, latency and quality. */
  observe(observations: readonly AgentObservation[], options?: CallOptions): Promise<ReplyOf<typeof agentLearn>>;
  list(filter?: AgentFilter): Promise<ListedAgent[]>;
  show(options: RequestOf<typeof agentShow>): Promise<AgentDetails>;
  /** @example await weir.agents.derive({ name: "to-french", base: "translator", inputs: { language: "fr" } }); */
  derive(options: RequestOf<typeof agentDerive>): Promise<AgentChange>;
  rollback(options: RequestOf<typeof agentRollback>): Promise<AgentChange>;
  disable(options: { readonly name: string }): Promise<AgentChange>;
  enable(options: { readonly name: string }): Promise<AgentChange>;
  /** Makes a held change the current version. */
  accept(options: { readonly name: string }): Promise<AgentChange>;
  /** Throws `in_use` while a saved plan or a derived agent names it, unless `force` is set. */
  remove(options: RequestOf<typeof agentRemove>): Promise<ReplyOf<typeof agentRemove>>;
}

export function agentsApi(request: Requester): AgentsApi {
  return {
    register: (agents, { hold, ...options } = {}) =>
      request(agentRegister, { agents: agents as AgentRegistrationInput[], hold }, options),
    search: ({ signal, onProgress, ...query }) => request(agentSearch, query, { signal, onProgress }),
    observe: (observations, options) =>
      request(agentLearn, { observations: observations as AgentObservation[] }, options),
    list: (filter = {}) => request(agentList, filter),
    show: (options) => request(agentShow, options),
    derive: (options) => request(agentDerive, options),
    rollback: (options) => request(agentRollback, options),
    disable: ({ name }) => request(agentDisable, { name, disabled: true }),
    enable: ({ name }) => request(agentDisable, { name, disabled: false }),
    accept: (options) => request(agentAccept, options),
    remove: (options) => request(agentRemove, options),
  };
}
