import { MAX_KNOWN_PLANS, Recent } from "@weir/core";
import { agentResolve, type ReplyOf, type Requester, type RequestOf } from "@weir/messages";

export type Wanted = RequestOf<typeof agentResolve>;

export interface Resolved extends ReplyOf<typeof agentResolve> {
  /** Equal for equal answers. */
  readonly fingerprint: string;
}

interface Line {
  /** Resolves when the request in flight has ended, either way. */
  readonly current: Promise<void>;
  next?: Promise<Resolved>;
}

/**
 * Asks the registry, with one request for all the runs that want the same agents at about the same time. Each run gets
 * the answer to a request that began after it asked, so it never sees an older registry than it would have alone.
 */
export class Resolver {
  readonly #lines = new Map<string, Line>();
  readonly #answers = new Recent<{ last?: Resolved }>(MAX_KNOWN_PLANS);
  readonly #request: Requester;

  constructor(request: Requester) {
    this.#request = request;
  }

  /** `key` stands for the tenant and what is wanted. */
  resolve(key: string, tenant: string, wanted: Wanted): Promise<Resolved> {
    const send = (): Promise<Resolved> => {
      const reply = this.#ask(key, tenant, wanted);
      const leave = (): void => void (line.next ?? this.#lines.delete(key));
      const line: Line = { current: reply.then(leave, leave) };
      this.#lines.set(key, line);
      return reply;
    };
    const line = this.#lines.get(key);
    if (!line) return send();
    line.next ??= line.current.then(send);
    return line.next;
  }

  /** A registry that has not changed since its last answer only says so. */
  async #ask(key: string, tenant: string, { agents, capabilities }: Wanted): Promise<Resolved> {
    const answers = this.#answers.get(key, () => ({}));
    const { last } = answers;
    const request = { agents, capabilities, revision: last?.revision };
    const { revision, ...found } = await this.#request(agentResolve, request, { tenant, provisional: true });
    if (last && revision !== undefined && revision === last.revision) return last;
    answers.last = { ...found, revision, fingerprint: JSON.stringify(found) };
    return answers.last;
  }
}
