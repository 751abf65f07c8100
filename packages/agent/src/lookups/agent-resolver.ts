import { MAX_KNOWN_PLANS } from "@weir/core";
import { agentResolve, type ReplyOf, type Requester, type RequestOf } from "@weir/messages";
import { SharedLookup } from "./shared-lookup.ts";

export type WantedAgents = RequestOf<typeof agentResolve>;

export interface ResolvedAgents extends ReplyOf<typeof agentResolve> {
  /** Equal for equal answers. */
  readonly fingerprint: string;
}

/** Asks the registry, with one request for all who want the same agents at about the same time. */
export class AgentResolver {
  readonly #lookup = new SharedLookup<ResolvedAgents>(MAX_KNOWN_PLANS);
  readonly #request: Requester;

  constructor(request: Requester) {
    this.#request = request;
  }

  /** `key` stands for the tenant and what is wanted. */
  resolve(key: string, tenant: string, { agents, capabilities }: WantedAgents): Promise<ResolvedAgents> {
    return this.#lookup.get(key, async (last) => {
      const request = { agents, capabilities, revision: last?.revision, lease: true };
      const { revision, leaseMs, ...found } = await this.#request(agentResolve, request, { tenant, provisional: true });
      const isUnchanged = last && revision !== undefined && revision === last.revision;
      return { value: isUnchanged ? last : { ...found, revision, fingerprint: JSON.stringify(found) }, leaseMs };
    });
  }
}
