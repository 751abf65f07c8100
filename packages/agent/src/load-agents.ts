import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { messageOf, WeirError } from "@weir/core";
import type { Agent } from "./define-agent.ts";

/**
 * Imports a user's module, JavaScript or TypeScript, by path or file URL. With `provided`, those names mean the given
 * modules, so that it shares this Weir even where none is installed beside it.
 */
export async function importModule(
  location: string,
  provided?: Readonly<Record<string, unknown>>,
): Promise<Record<string, unknown>> {
  const path = location.startsWith("file:") ? fileURLToPath(location) : resolve(location);
  if (!existsSync(path)) throw new WeirError("not_found", `There is no module at ${path}. Check the path.`);
  try {
    const loadsTypeScript = import.meta.url.endsWith(".ts");
    if (!provided && (loadsTypeScript || !/\.[cm]?ts$/.test(path))) return await import(pathToFileURL(path).href);
    const { createJiti } = await import("jiti");
    const jiti = createJiti(path, {
      virtualModules: provided,
      moduleCache: false,
      tryNative: false,
      interopDefault: false,
    });
    // Evaluate the source with jiti. Node's own loader would cache a plain JavaScript module, and would ignore
    // `provided`.
    const source = await readFile(path, "utf8");
    return (await jiti.evalModule(source, { filename: path, async: true, forceTranspile: true })) as Record<
      string,
      unknown
    >;
  } catch (cause) {
    throw new WeirError("invalid_agent", `${path} could not be loaded: ${messageOf(cause)}`, { cause });
  }
}

/** The agents that a module exports, alone or in lists. */
export async function loadAgents(location: string, provided?: Readonly<Record<string, unknown>>): Promise<Agent[]> {
  const agents = Object.values(await importModule(location, provided))
    .flat()
    .filter(isAgent);
  if (agents.length === 0)
    throw new WeirError("invalid_agent", `${location} exports no agent. Export what defineAgent returns.`);
  return [...new Set(agents)];
}

export function isAgent(value: unknown): value is Agent {
  const { spec, process, hosting } = (value ?? {}) as Partial<Agent>;
  return typeof process === "function" && typeof spec?.name === "string" && hosting !== undefined;
}

/** These agents and their members, at any depth. A listed agent overrides a member of the same name. */
export function withMembers(agents: readonly Agent[]): Agent[] {
  const listed = new Set(agents.map(({ name }) => name));
  const members = new Set<Agent>();
  const gather = (agent: Agent): void => {
    for (const member of agent.members ?? []) {
      if (listed.has(member.name)) continue;
      members.add(member);
      gather(member);
    }
  };
  for (const agent of agents) gather(agent);
  return [...agents, ...members];
}
