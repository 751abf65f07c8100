import type { Logger } from "@weir/agent";
import { DEFAULT_TENANT, messageOf, toNanos } from "@weir/core";
import { type Requester, usageAdd } from "@weir/messages";
import { createEmbedder, type LoadEmbedder, type ModelEnvironment } from "@weir/models";
import type { Settings } from "../settings/index.ts";

interface Dependencies extends ModelEnvironment {
  readonly logger: Logger;
  readonly request: Requester;
}

/** The embedding model of the settings. What a server's model uses goes into the usage report. */
export function embedderOf({ embedding }: Settings, { request, ...dependencies }: Dependencies): LoadEmbedder {
  if (embedding === false) return async () => undefined;
  return createEmbedder({
    ...dependencies,
    model: embedding === true ? undefined : embedding,
    async onUsage({ model, tokens, costUsd = 0, tenant = DEFAULT_TENANT }) {
      const spend = { agent: "embedding", model, tokens, costNanos: toNanos(costUsd) };
      await request(usageAdd, spend, { tenant }).catch((error: unknown) =>
        dependencies.logger.warn(`The usage report lacks ${tokens} tokens of "${model}": ${messageOf(error)}`),
      );
    },
  });
}
