import { isCluster } from "../../node/back-ends.ts";
import { startNode } from "../../node/start-node.ts";
import type { AddCommands } from "../command-kit.ts";
import { numberFlag } from "../run-flags.ts";
import { untilStopped } from "../until-stopped.ts";

const DRAIN_MS = 20_000;
const GRACE_MS = 2_000;

export const addCommands: AddCommands = (parent, kit) => {
  parent
    .command("up")
    .description("Run every service and the project's agents in this process, and serve the API")
    .option("--host <address>", "where the API listens; any but loopback needs a key to exist (default: 127.0.0.1)")
    .option("--port <port>", "its port (default: 7411)", numberFlag)
    .option("--grpc-port <port>", "where agents in other languages attach", numberFlag)
    .action(async ({ host, port, grpcPort }: { host?: string; port?: number; grpcPort?: number }) => {
      const settings = await kit.settings();
      const stopped = untilStopped();
      const node = await startNode({
        settings: { ...settings, grpcPort: grpcPort ?? settings.grpcPort },
        services: "all",
      });
      try {
        const { url } = await node.listen({
          host: host ?? settings.host,
          port: port ?? settings.port,
          token: process.env.WEIR_TOKEN || undefined,
        });
        kit.print({ url }, () => `Weir is up at ${url}. Stop it with Ctrl-C.`);
        await stopped;
      } finally {
        await node.stop({ drainMs: DRAIN_MS, graceMs: GRACE_MS, final: !isCluster(settings) });
      }
    });
};
