import { messageOf } from "@weir/core";
import { SecretResolver } from "@weir/weir/node/secrets.ts";
import type { Settings } from "@weir/weir/settings/index.ts";
import { type Check, ok, problem, type Verdict } from "./check.ts";
import { diskChecks } from "./disk-checks.ts";
import { modelChecks } from "./model-checks.ts";
import { projectChecks } from "./project-checks.ts";
import { gatewayCheck, serverChecks } from "./server-checks.ts";

const TIMEOUT_MS = 30_000;

export type Finding = { readonly check: string } & Verdict;

/** Runs every check that the settings call for. One that fails or hangs stops no other. */
export async function examine(loading: Promise<Settings>, env: NodeJS.ProcessEnv): Promise<Finding[]> {
  let settings: Settings;
  try {
    settings = await loading;
  } catch (error) {
    return [{ check: "settings", ...problem(messageOf(error)) }];
  }
  const installation = { settings, env, secrets: new SecretResolver(env) };
  const checks =
    settings.url === undefined
      ? [diskChecks, serverChecks, projectChecks, modelChecks].flatMap((checksOf) => checksOf(installation))
      : [gatewayCheck(settings.url, env.WEIR_TOKEN)];
  const findings = (await Promise.all(checks.map(findingsOf))).flat();
  return [
    { check: "settings", ...ok("They are valid.") },
    ...findings.map((finding) => ({ ...finding, message: installation.secrets.redact(finding.message) })),
  ];
}

async function findingsOf({ name, run, timeoutMs = TIMEOUT_MS }: Check): Promise<Finding[]> {
  let timer: NodeJS.Timeout | undefined;
  const silence = new Promise<Verdict>((resolve) => {
    const message = `No answer came in ${timeoutMs / 1000} s. Check its address, and any firewall on the way.`;
    timer = setTimeout(() => resolve(problem(message)), timeoutMs);
  });
  const verdicts = await Promise.race([run().catch((error: unknown) => problem(messageOf(error))), silence]);
  clearTimeout(timer);
  return [verdicts].flat().map((verdict) => ({ check: name, ...verdict }));
}
