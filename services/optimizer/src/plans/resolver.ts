import { SharedLookup } from "@weir/agent";
import { MAX_KNOWN_PLANS } from "@weir/core";
import { agentResolve, type ReplyOf, type Requester, type RequestOf } from "@weir/messages";

export type Wanted = RequestOf<typeof agentResolve>;

export interface Resolved extends ReplyOf<typeof agentResolve> {
  /** Equal for equal answers. */
  readonly fingerprint: string;
}

/** Asks the registry, with one request for all the runs that want the same agents at about the same time. */
export class Resolver {
  readonly #lookup = new SharedLookup<Resolved>(MAX_KNOWN_PLANS);
  readonly #request: Requester;

  constructor(request: Requester) {
    this.#request = request;
  }

  /** `key` stands for the tenant and what is wanted. */
  resolve(key: string, tenant: string, { agents, capabilities }: Wanted): Promise<Resolved> {
    return this.#lookup.get(key, async (last) => {
      const request = { agents, capabilities, revision: last?.revision, lease: true };
      const { revision, leaseMs, ...found } = await this.#request(agentResolve, request, { tenant, provisional: true });
      const isUnchanged = last && revision !== undefined && revision === last.revision;
      return { value: isUnchanged ? last : { ...found, revision, fingerprint: JSON.stringify(found) }, leaseMs };
    });
  }
}
