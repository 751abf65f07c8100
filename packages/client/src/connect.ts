import { WeirError } from "@weir/core";
import { type ConnectOptions, httpTransport } from "./http/http-transport.ts";
import { type ReconnectOptions, reconnecting } from "./reconnecting.ts";
import { clientOver, type WeirClient } from "./weir-client.ts";

/**
 * A client of a running gateway. It reconnects by itself.
 *
 * @example const weir = connect({ url: "http://127.0.0.1:7411" });
 */
export function connect(options: ConnectOptions & Pick<ReconnectOptions, "patienceMs">): WeirClient {
  if (!/^https?:\/\/./.test(options.url))
    throw new WeirError("invalid_input", "The gateway's URL must start with http:// or https://.");
  const transport = httpTransport(options);
  return clientOver(reconnecting({ connect: async () => transport, patienceMs: options.patienceMs }));
}
