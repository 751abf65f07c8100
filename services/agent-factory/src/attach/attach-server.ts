import { promisify } from "node:util";
import { Server, ServerCredentials, type ServerDuplexStream, status } from "@grpc/grpc-js";
import { DEFAULT_TENANT, messageOf, parse, WeirError } from "@weir/core";
import { AgentRegistrationSchema, agentRegister, agentResolve, type Requester } from "@weir/messages";
import { parseOrNothing } from "@weir/models";
import {
  AgentFactoryServiceService,
  type AttachRequest,
  type AttachResponse,
} from "./generated/weir/v1/agent_factory.ts";
import { Worker } from "./worker.ts";
import type { ServedAgent, Workers } from "./workers.ts";

const MAX_MESSAGE_BYTES = 64 * 1024 * 1024;
const KEEPALIVE = { timeMs: 15_000, timeoutMs: 10_000 };
const LOOPBACK = ["127.0.0.1", "localhost", "::1"];

export interface AttachOptions {
  /** 0 takes any free one. */
  readonly port: number;
  /** Loopback by default. Any other needs `authenticate`. */
  readonly host?: string;
  /** In PEM. */
  readonly tls?: { readonly cert: Buffer; readonly key: Buffer };
  /** The tenant for which a bearer token may register agents, or undefined to refuse it. Without it, "default". */
  authenticate?(token: string | undefined): Promise<string | undefined>;
}

export interface AttachServer {
  readonly port: number;
  close(): void;
}

type Call = ServerDuplexStream<AttachRequest, AttachResponse>;

/** Serves `weir.v1.AgentFactoryService`. */
export async function startAttachServer(
  options: AttachOptions,
  workers: Workers,
  request: Requester,
): Promise<AttachServer> {
  const { host = "127.0.0.1", tls, authenticate } = options;
  if (!authenticate && !LOOPBACK.includes(host)) {
    throw new WeirError(
      "invalid_settings",
      `gRPC on ${host} would let anyone attach. Set up tokens, or keep it on 127.0.0.1.`,
    );
  }
  const server = new Server({
    "grpc.max_receive_message_length": MAX_MESSAGE_BYTES,
    "grpc.keepalive_time_ms": KEEPALIVE.timeMs,
    "grpc.keepalive_timeout_ms": KEEPALIVE.timeoutMs,
  });
  server.addService(AgentFactoryServiceService, {
    attach(call: Call): void {
      const token = call.metadata
        .get("authorization")[0]
        ?.toString()
        .replace(/^Bearer /i, "");
      serve(call, workers, async (agentsJson) => {
        const tenant = authenticate ? await authenticate(token) : DEFAULT_TENANT;
        if (tenant !== undefined) return register(agentsJson, tenant, request);
        throw new WeirError(
          "unauthorized",
          "The token is missing, or may not register agents. Send it as authorization: Bearer TOKEN.",
        );
      });
    },
  });
  const address = `${host.includes(":") ? `[${host}]` : host}:${options.port}`;
  const credentials = tls
    ? ServerCredentials.createSsl(null, [{ cert_chain: tls.cert, private_key: tls.key }])
    : ServerCredentials.createInsecure();
  const port = await promisify(server.bindAsync.bind(server))(address, credentials).catch((cause: unknown) => {
    throw new WeirError("port_in_use", `gRPC cannot listen on ${address}: ${messageOf(cause)}. Choose another port.`, {
      cause,
    });
  });
  return { port, close: () => server.forceShutdown() };
}

function serve(call: Call, workers: Workers, admit: (agentsJson: readonly string[]) => Promise<ServedAgent[]>): void {
  let open = true;
  const worker = new Worker((response) => open && call.write(response));
  const leave = (): void => {
    open = false;
    workers.remove(worker);
    worker.detach();
  };
  async function greet({ message }: AttachRequest): Promise<void> {
    if (message?.$case !== "hello") throw new WeirError("invalid_input", "The first message must be Hello.");
    const agents = await admit(message.value.agentsJson);
    if (!open) return;
    const versions = Object.fromEntries(agents.map(({ name, version }) => [name, version]));
    call.write({ firingId: "", message: { $case: "welcome", value: { versions } } });
    workers.add(worker, agents);
  }
  call.once("data", (first: AttachRequest) =>
    greet(first).catch((error: unknown) => call.emit("error", { code: statusOf(error), details: messageOf(error) })),
  );
  call.on("data", (request: AttachRequest) => worker.receive(request));
  call.on("cancelled", leave).on("error", leave);
  call.on("end", () => {
    leave();
    call.end();
  });
}

function statusOf(error: unknown): status {
  if (!(error instanceof WeirError) || error.retryable) return status.UNAVAILABLE;
  return error.code === "unauthorized" ? status.UNAUTHENTICATED : status.INVALID_ARGUMENT;
}

async function register(agentsJson: readonly string[], tenant: string, request: Requester): Promise<ServedAgent[]> {
  const agents = agentsJson.map((text, at) => {
    const agent = parse(AgentRegistrationSchema, parseOrNothing(text), { what: `Agent ${at + 1} of Hello` });
    return { ...agent, labels: { trusted: false, ...agent.labels }, adapter: { kind: "grpc" } };
  });
  const known = await request(agentResolve, { agents: agents.map(({ name }) => ({ name })) }, { tenant });
  const taken = known.agents.find(({ adapter }) => adapter?.kind !== "grpc");
  if (taken)
    throw new WeirError(
      "conflict",
      `"${taken.name}" is already an agent of another kind. Rename yours, or remove that one.`,
    );
  const changes = await request(agentRegister, { agents, keepDeployment: true }, { tenant });
  return changes.map(({ name, version }) => ({ tenant, name, version }));
}
