import type { SecretResolver } from "@weir/weir/node/secrets.ts";
import type { Settings } from "@weir/weir/settings/index.ts";

/** A `problem` keeps something from working. A `warning` is a risk, or a part that is missing. Both name the mend. */
export interface Verdict {
  readonly status: "ok" | "warning" | "problem";
  readonly message: string;
}

/** What it throws is a problem. */
export interface Check {
  readonly name: string;
  /** By default, 30 seconds. */
  readonly timeoutMs?: number;
  run(): Promise<Verdict | Verdict[]>;
}

export interface Installation {
  readonly settings: Settings;
  readonly env: NodeJS.ProcessEnv;
  readonly secrets: SecretResolver;
}

export const ok = (message: string): Verdict => ({ status: "ok", message });
export const warning = (message: string): Verdict => ({ status: "warning", message });
export const problem = (message: string): Verdict => ({ status: "problem", message });
