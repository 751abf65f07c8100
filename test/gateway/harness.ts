import { clientOver } from "@weir/client";
import { type Agent, connect } from "weir";
import { startNode } from "../../packages/weir/src/node/start-node.ts";
import { loadSettings } from "../../packages/weir/src/settings/index.ts";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";

/** A Weir with its gateway on a free port. `operator` is in process, and `as` makes a key and a client that uses it. */
export async function openGateway(agents: Agent[] = [], { models, ...values }: Record<string, unknown> = {}, port = 0) {
  const given = { origin: "the test", values: { dataDir: scratchFolder(), embedding: false, ...values } };
  const node = await startNode({ settings: await loadSettings({ config: false, env: {}, given }), agents, models });
  const operator = closedAfterTest(clientOver(node.api));
  const { url } = await node.listen({ port });
  const withToken = (token: string) => Object.assign(closedAfterTest(connect({ url, token })), { token });
  const as = async (user: string, grant = {}) => withToken((await operator.keys.create({ user, ...grant })).secret);
  const call = (token: string | undefined, method: string, path: string, body?: unknown, headers = {}) =>
    fetch(url + path, {
      method,
      headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
      body: method === "GET" ? undefined : typeof body === "string" ? body : JSON.stringify(body ?? {}),
    });
  return { node, url, operator, as, withToken, call };
}
