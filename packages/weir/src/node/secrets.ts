import { readFile } from "node:fs/promises";
import type { Secrets } from "@weir/agent";
import { WeirError } from "@weir/core";
import type { KeepSecret } from "@weir/messages";
import { redact } from "@weir/models";
import type { StoredSecrets } from "./stored-secrets.ts";

const MAX_REMEMBERED = 10_000;

/** Resolves references, and remembers what it has resolved so that it can be taken out of errors and prompts. */
export class SecretResolver implements Secrets {
  readonly #env: NodeJS.ProcessEnv;
  readonly #resolved = new Set<string>();
  #stored: StoredSecrets | undefined;

  constructor(env: NodeJS.ProcessEnv) {
    this.#env = env;
  }

  /** Opening the store may itself need a secret, so it comes later. */
  useStored(stored: StoredSecrets): void {
    this.#stored = stored;
  }

  async resolve(reference: string): Promise<string> {
    const value = await this.#lookUp(reference);
    if (this.#resolved.size >= MAX_REMEMBERED) this.#resolved.delete(this.#resolved.values().next().value as string);
    this.#resolved.add(value);
    return value;
  }

  readonly redact = (text: string): string => (this.#resolved.size === 0 ? text : redact(text, this.#resolved));

  readonly keep: KeepSecret = async (secret) => `stored:${await (this.#stored as StoredSecrets).put(secret)}`;

  async #lookUp(reference: string): Promise<string> {
    const [, kind, name = ""] = /^(env|file|stored):(.+)$/.exec(reference) ?? [];
    const missing = (why: string): WeirError => new WeirError("missing_secret", why);
    if (kind === undefined) throw missing("A secret must be given as a reference: env:NAME or file:PATH.");
    if (kind === "file") {
      const text = await readFile(name, "utf8").catch((error: NodeJS.ErrnoException) => {
        throw missing(`The secret file ${name} cannot be read (${error.code}). Create it where this Weir runs.`);
      });
      return text.replace(/^\uFEFF/, "").replace(/\r?\n$/, "");
    }
    if (kind === "stored" && this.#stored) return this.#stored.get(name);
    const value = kind === "env" && this.#env[name];
    if (value) return value;
    throw missing(
      kind === "env"
        ? `The variable ${name} is not set. Set it where this Weir runs.`
        : "A stored password can be read only where the store is open.",
    );
  }
}
