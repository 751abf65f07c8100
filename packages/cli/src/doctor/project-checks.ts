import { loadAgents } from "@weir/agent";
import { locateSources, openConnector } from "@weir/connectors";
import { type SourceSpec, splitPassword } from "@weir/messages";
import { loadConnectors } from "@weir/weir/node/load-connectors.ts";
import { providedModules } from "@weir/weir/provided-modules.ts";
import { loadPolicy } from "@weir/weir/settings/load-policy.ts";
import { type Check, type Installation, ok, type Verdict } from "./check.ts";

/** The modules, sources and policy that the settings name. */
export function projectChecks(installation: Installation): Check[] {
  const { agents, sources, policy } = installation.settings;
  const checkPolicy = async (): Promise<Verdict> => loadPolicy(policy).then(() => ok("It compiles."));
  return [
    ...agents.map((path) => ({ name: "agents", run: () => checkModule(path) })),
    ...sources.map((source, at) => ({
      name: `source ${source.name ?? at + 1}`,
      run: () => checkSource(source, installation),
    })),
    ...(policy === undefined ? [] : [{ name: "policy", run: checkPolicy }]),
  ];
}

async function checkModule(path: string): Promise<Verdict> {
  return ok(`${path} exports ${(await loadAgents(path, await providedModules())).length} agent(s).`);
}

/** Logs in, or opens the files, and reads no table. */
async function checkSource(source: SourceSpec, { secrets, settings }: Installation): Promise<Verdict> {
  const { url: address, password = source.password } = splitPassword(source.url);
  const passwordFrom = password === undefined ? source.passwordFrom : "the URL";
  const resolve = async (reference: string): Promise<string> => password ?? secrets.resolve(reference);
  const connectors = await loadConnectors(settings.connectors);
  for (const { kind, dialect, url, name } of await locateSources(address, source.kind, {
    connectors,
    password: async () => passwordFrom && resolve(passwordFrom),
  })) {
    const connection = { kind, dialect, url, passwordFrom, files: source.files };
    const connector = await openConnector(
      { name: source.name ?? name, connection },
      { secrets: { resolve }, connectors },
    );
    await connector.describe({ wants: () => false }).finally(() => connector.close());
  }
  return ok("It can be read.");
}
