import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer as createHttp2 } from "node:http2";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import * as restate from "@restatedev/restate-sdk";
import { connect } from "@restatedev/restate-sdk-clients";
import { BRANCHES, CHAIN } from "./shape.mjs";

const HOST = "127.0.0.1";
const MAX_START_TRIES = 300;

// Restate's SDK needs this, and Node 20 lacks it.
Promise.withResolvers ??= () => {
  const made = {};
  made.promise = new Promise((resolve, reject) => Object.assign(made, { resolve, reject }));
  return made;
};

const noOp = (ctx, name, payload) => ctx.run(name, async () => payload);

const bench = restate.service({
  name: "bench",
  handlers: {
    async chain(ctx, payload) {
      let value = payload;
      for (const name of CHAIN) value = await noOp(ctx, name, value);
      return value;
    },
    async fan(ctx, payload) {
      const value = await noOp(ctx, "split", payload);
      const [first] = await restate.RestatePromise.all(BRANCHES.map((name) => noOp(ctx, name, value)));
      return noOp(ctx, "join", first);
    },
  },
});

async function freeAddress() {
  const server = createServer().listen(0, HOST);
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return `${HOST}:${port}`;
}

async function register(admin, uri) {
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify({ uri }) };
  let refusal;
  for (let tries = 0; tries < MAX_START_TRIES; tries++) {
    const reply = await fetch(`http://${admin}/deployments`, request).catch(() => undefined);
    if (reply?.ok) return;
    refusal = await reply?.text();
    await sleep(100);
  }
  throw new Error(`Restate took no deployment: ${refusal ?? "its server did not start"}`);
}

/** Restate's own server with its defaults, on loopback, and a service in this process. */
export async function open({ folder }) {
  const service = createHttp2(restate.createEndpointHandler({ services: [bench], logger: () => {} })).listen(0, HOST);
  const [node, admin, ingress] = [await freeAddress(), await freeAddress(), await freeAddress()];
  const binary = `@restatedev/restate-server-${process.platform}-${process.arch}/bin/restate-server`;
  const env = {
    RESTATE_BASE_DIR: folder,
    RESTATE_BIND_ADDRESS: node,
    RESTATE_ADVERTISED_ADDRESS: `http://${node}`,
    RESTATE_ADMIN__BIND_ADDRESS: admin,
    RESTATE_INGRESS__BIND_ADDRESS: ingress,
    RESTATE_DISABLE_TELEMETRY: "true",
  };
  const server = spawn(fileURLToPath(new URL(`node_modules/${binary}`, import.meta.url)), { env, stdio: "ignore" });
  process.on("exit", () => server.kill("SIGKILL"));
  await register(admin, `http://${HOST}:${service.address().port}`);
  const client = connect({ url: `http://${ingress}` }).serviceClient(bench);
  return {
    chain: (payload) => client.chain(payload),
    fan: (payload) => client.fan(payload),
    async close() {
      server.kill("SIGKILL");
      await once(server, "exit");
    },
  };
}
