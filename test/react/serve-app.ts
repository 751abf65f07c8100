import { cpSync } from "node:fs";
import { build, preview } from "vite";
import { onTestFinished } from "vitest";
import { writeLibrary } from "../chat/script.ts";
import { openGateway } from "../gateway/harness.ts";
import { scratchFolder } from "../support/scratch.ts";

/** Builds the small app in a project that has `weir` and React, and serves it beside a gateway of another origin. */
export async function serveApp(project: string, agents = []) {
  cpSync(new URL("app", import.meta.url), project, { recursive: true });
  const config = { root: project, configFile: false, logLevel: "error", resolve: { dedupe: ["react", "react-dom"] } };
  await build(config);
  const server = await preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
  onTestFinished(() => server.close());
  const { origin } = new URL(server.resolvedUrls.local[0]);
  const applications = { desk: { title: "Front desk", examples: ["How many loans are there by member?"] } };
  const gateway = await openGateway(agents, { applications, gateway: { cors: [origin] } });
  await gateway.operator.sources.add(writeLibrary(scratchFolder())[0]);
  const addressFor = async (user: string) => {
    const client = await gateway.as(user);
    const { id } = await client.sessions.create();
    return `${origin}/?${new URLSearchParams({ gateway: gateway.url, token: client.token, session: id })}`;
  };
  return { ...gateway, addressFor };
}
