import { once } from "node:events";
import { credentials, Metadata, makeGenericClientConstructor } from "@grpc/grpc-js";
import { onTestFinished } from "vitest";
import { defineAgent, z } from "weir";
import { SessionServiceService } from "../../services/gateway/src/protocols/grpc/generated/weir/v1/sessions.ts";
import { openGateway } from "../gateway/harness.ts";
import { gate } from "../spine/harness.ts";

const text = z.string();
const heard = { include: ["user"] };

function castOfAgents() {
  const seen = { started: gate(), aborted: gate(), firstWord: gate(), paid: [] as number[], failures: 0 };
  const agents = [
    defineAgent({
      name: "greeter",
      description: "Greets a person",
      inputs: { person: text, language: text.default("en") },
      outputs: { greeting: text },
      listen: { person: heard },
      process: ({ person, language }) => ({ greeting: `${language === "fr" ? "Bonjour" : "Hello"}, ${person}` }),
    }),
    defineAgent({
      name: "math/divide",
      description: "Divides two numbers",
      inputs: { a: z.number(), b: z.number() },
      outputs: { quotient: z.number(), remainder: z.number().optional() },
      process: ({ a, b }) => ({ quotient: Math.floor(a / b), remainder: a % b || undefined }),
    }),
    // It ends only once a client has its first word, which proves that words are not held back.
    defineAgent({
      name: "teller",
      inputs: { topic: text },
      outputs: { story: text },
      listen: { topic: heard },
      async process({ topic }, ctx) {
        ctx.emit("story", "Once ");
        await seen.firstWord.opened;
        ctx.emit("story", `upon ${topic}`);
      },
    }),
    defineAgent({
      name: "reviser",
      inputs: { topic: text },
      outputs: { story: text },
      process(_inputs, ctx) {
        ctx.emit("story", "Draft");
        return { story: "Final" };
      },
    }),
    defineAgent({
      name: "sleeper",
      inputs: { topic: text },
      outputs: { dream: text },
      listen: { topic: heard },
      async process(_inputs, { signal }) {
        seen.started.open();
        await once(signal, "abort");
        seen.aborted.open();
        return {};
      },
    }),
    defineAgent({
      name: "booker",
      inputs: { place: text },
      outputs: { booking: text },
      listen: { place: heard },
      async process({ place }, ctx) {
        return { booking: `${place} for ${await ctx.ask({ prompt: "How many guests?", schema: z.number() })}` };
      },
    }),
    defineAgent({
      name: "payer",
      effect: "once",
      inputs: { amount: z.number() },
      outputs: { receipt: text },
      process: ({ amount }) => ({ receipt: `Payment ${seen.paid.push(amount)}: ${amount}` }),
    }),
    defineAgent({
      name: "failer",
      inputs: { topic: text },
      outputs: { never: text },
      listen: { topic: heard },
      process() {
        seen.failures++;
        throw new Error("The oven is cold");
      },
    }),
    defineAgent({
      name: "counter",
      inputs: { said: text },
      outputs: { count: text, secret: text },
      listen: { said: heard },
      async process(_inputs, ctx) {
        return { count: `${(await ctx.history({ include: ["count"] })).length + 1}`, secret: "working notes" };
      },
    }),
    defineAgent({
      name: "chat",
      inputs: { messages: z.array(z.object({ role: text, content: text })) },
      outputs: { reply: text },
      process: ({ messages }) => ({ reply: messages.map(({ role, content }) => `${role}=${content}`).join(" ") }),
    }),
  ];
  return { agents, seen };
}

const SETTINGS = {
  sessionsGrpcPort: 0,
  policy: { rules: [{ name: "payments", agent: "payer", decision: "ask", reason: "Money leaves." }] },
  applications: {
    tally: { description: "Counts what it is told", agents: ["counter"], outputs: ["count"] },
    stories: { agents: ["teller"] },
    bookings: { agents: ["booker"] },
    naps: { agents: ["sleeper"] },
    bakery: { agents: ["failer"] },
    concierge: {},
  },
};

/** Two gateways on one Weir, which share nothing but its log. `key` is an end user's. */
export async function openProtocols(settings = {}, more = []) {
  const { agents, seen } = castOfAgents();
  const gateway = await openGateway([...agents, ...more], { ...SETTINGS, ...settings });
  const second = await gateway.node.listen({ port: 0 });
  const { operator, url } = gateway;
  const keyOf = async (user: string, grant = {}, tenant?: string) =>
    (await operator.keys.create({ user, ...grant, tenant })).secret;
  let calls = 0;
  /** As a load balancer would, it sends each request to the gateway that did not get the one before. */
  const balanced: typeof fetch = (input, init) =>
    fetch(String(input).replace(url, calls++ % 2 ? second.url : url), init);
  const approve = async () => {
    const [approval] = await operator.approvals.list();
    await operator.approvals.decide({ approval: approval?.id, decision: "allow" });
  };
  return {
    ...gateway,
    ...seen,
    seen,
    keyOf,
    key: await keyOf("ada"),
    balanced,
    approve,
    grpcAddress: second.grpcAddress,
  };
}

const SessionServiceClient = makeGenericClientConstructor(SessionServiceService, "weir.v1.SessionService");

export function grpcClient(address: string, key: string | undefined) {
  const client = new SessionServiceClient(address, credentials.createInsecure(), { "grpc.enable_http_proxy": 0 });
  onTestFinished(() => client.close());
  const metadata = new Metadata();
  if (key) metadata.set("authorization", `Bearer ${key}`);
  const call = (name: string, request: object, options = {}) =>
    new Promise<Record<string, never>>((resolve, reject) =>
      client[name]?.(request, metadata, options, (error: unknown, response: never) =>
        error ? reject(error) : resolve(response),
      ),
    );
  const read = (request: { session: string; [option: string]: unknown }) =>
    client.read?.({ after: 0, include: [], exclude: [], chunks: false, ...request }, metadata);
  return { client, metadata, call, read };
}
