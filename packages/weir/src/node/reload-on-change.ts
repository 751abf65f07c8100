import { relative } from "node:path";
import { messageOf } from "@weir/core";
import type { WeirNode } from "./start-node.ts";

/** Reloads the node's agents at each change. Code that does not load is reported, and the last that did goes on. */
export async function reloadOnChange(
  { logger, reloadAgents }: WeirNode,
  modules: readonly string[],
  changes: AsyncIterable<readonly string[]>,
): Promise<void> {
  const shown = (files: readonly string[]): string => files.map((file) => relative(".", file)).join(", ");
  for await (const changed of changes) {
    try {
      await reloadAgents();
      logger.info(`Reloaded the agents, after a change to ${shown(changed)}.`);
    } catch (error) {
      logger.warn(`The agents were not reloaded. ${messageOf(error)}`);
    }
    const cached = changed.filter((file) => /\.[cm]?js$/.test(file) && !modules.includes(file));
    if (cached.length > 0) logger.warn(`Node keeps imported JavaScript, so ${shown(cached)} may need a restart.`);
  }
}
