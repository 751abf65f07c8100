import {
  type ApiKey,
  keyCreate,
  keyList,
  keyRevoke,
  type ReplyOf,
  type Requester,
  type RequestOf,
  tokenCreate,
} from "@weir/messages";

/** The operator names a tenant. For anyone else it is their own. */
interface InTenant {
  readonly tenant?: string;
}

export interface KeysApi {
  /** @example const { secret } = await weir.keys.create({ user: "backend", roles: ["admin"] }); */
  create(options: RequestOf<typeof keyCreate> & InTenant): Promise<ReplyOf<typeof keyCreate>>;
  list(options?: InTenant): Promise<ApiKey[]>;
  revoke(options: RequestOf<typeof keyRevoke> & InTenant): Promise<ApiKey>;
  /** A short-lived token to hand to a browser. */
  token(options?: RequestOf<typeof tokenCreate> & InTenant): Promise<ReplyOf<typeof tokenCreate>>;
}

export function keysApi(request: Requester): KeysApi {
  return {
    create: ({ tenant, ...grant }) => request(keyCreate, grant, { tenant }),
    list: (options) => request(keyList, {}, options),
    revoke: ({ tenant, id }) => request(keyRevoke, { id }, { tenant }),
    token: ({ tenant, ...grant } = {}) => request(tokenCreate, grant, { tenant }),
  };
}
