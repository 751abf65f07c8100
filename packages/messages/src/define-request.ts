import type { z } from "zod";

/** Who may send a request from outside. "internal" ones are for agents alone, and have no route. */
export type Access = "viewer" | "approver" | "member" | "developer" | "admin" | "internal";

/** Stores a secret outside the log and returns a reference that `Secrets.resolve` understands. */
export type KeepSecret = (secret: string) => Promise<string>;

/**
 * A tag that a service answers, with the schemas of the request and the reply. The typed client, the HTTP route
 * (`agent.search` is `POST /v1/agent/search`) and the message reference all derive from it.
 */
export interface RequestType<Request extends z.ZodType = z.ZodType, Reply extends z.ZodType = z.ZodType> {
  readonly tag: string;
  /** One sentence, for the reference. */
  readonly summary: string;
  readonly request: Request;
  readonly reply: Reply;
  readonly access: Access;
  /**
   * Where a request from outside any session runs. A `lookup` runs on a short-lived session that is not kept, a
   * `write` on the tenant's system session, and `work` (which may spend) on a session of its own that is kept.
   */
  readonly mode: "lookup" | "write" | "work";
  /**
   * Set on a `write` whose answer depends on what the asker may see. For a principal who is no admin, it then runs on a
   * session of that principal's, as `work` does.
   */
  readonly asPrincipal?: boolean;
  /** Replaces the secrets in a request by references. It runs before the request reaches the log. */
  seal?(request: z.output<Request>, keep: KeepSecret): Promise<z.output<Request>>;
}

interface RequestDefinition<Request extends z.ZodType, Reply extends z.ZodType>
  extends Omit<RequestType<Request, Reply>, "request" | "reply"> {
  request(): Request;
  reply(): Reply;
}

/** Each schema is built when it is first read, since a process uses few of them and building all would slow its start. */
export function defineRequest<Request extends z.ZodType, Reply extends z.ZodType>(
  definition: RequestDefinition<Request, Reply>,
): RequestType<Request, Reply> {
  let request: Request | undefined;
  let reply: Reply | undefined;
  return {
    ...definition,
    get request(): Request {
      request ??= definition.request();
      return request;
    },
    get reply(): Reply {
      reply ??= definition.reply();
      return reply;
    },
  };
}

export type RequestOf<Type extends RequestType> = z.input<Type["request"]>;
export type ReplyOf<Type extends RequestType> = z.output<Type["reply"]>;
