import { watchModules } from "@weir/weir/files/watch-modules.ts";
import { isCluster } from "@weir/weir/node/back-ends.ts";
import { reloadOnChange } from "@weir/weir/node/reload-on-change.ts";
import { startNode } from "@weir/weir/node/start-node.ts";
import type { Command } from "commander";
import type { CommandKit } from "../command-kit.ts";
import { numberFlag } from "../flag-parsers.ts";
import { untilStopped } from "../until-stopped.ts";

const DRAIN_MS = 20_000;
const GRACE_MS = 2_000;

interface UpFlags {
  readonly host?: string;
  readonly port?: number;
  readonly grpcPort?: number;
  readonly reload: boolean;
}

export function addUpCommand(parent: Command, kit: CommandKit): void {
  parent
    .command("up")
    .description("Run every service and the project's agents in this process, and serve the API")
    .option("--host <address>", "where the API listens; any but loopback needs a key to exist (default: 127.0.0.1)")
    .option("--port <port>", "its port (default: 7411)", numberFlag)
    .option("--grpc-port <port>", "where agents in other languages attach", numberFlag)
    .option("--no-reload", "keep the agents as they are when their files change")
    .action(async ({ host, port, grpcPort, reload }: UpFlags) => {
      const settings = await kit.settings();
      const stopped = untilStopped();
      const watching = new AbortController();
      // Replicas on a cluster share their work, so they must all run the same code.
      const mayReload = reload && !isCluster(settings) && settings.agents.length > 0;
      const changes = mayReload ? await watchModules(settings.agents, watching.signal) : undefined;
      const node = await startNode({
        settings: { ...settings, grpcPort: grpcPort ?? settings.grpcPort },
        services: "all",
        backlog: settings.backlog,
      });
      try {
        const { url } = await node.listen({
          host: host ?? settings.host,
          port: port ?? settings.port,
          token: process.env.WEIR_TOKEN || undefined,
        });
        kit.print({ url }, () => `Weir is up at ${url}. Stop it with Ctrl-C.`);
        if (changes) void reloadOnChange(node, settings.agents, changes);
        await stopped;
      } finally {
        watching.abort();
        await node.stop({ drainMs: DRAIN_MS, graceMs: GRACE_MS, final: !isCluster(settings) });
      }
    });
}
