import type { Secrets } from "@weir/agent";
import { type Json, WeirError } from "@weir/core";
import { isSecretReference } from "@weir/messages";
import { redact, rootMessage } from "@weir/models";

/** Resolves secrets and remembers them, so that they can be taken out of whatever the other side sends back. */
export class CallSecrets {
  readonly #secrets: Secrets;
  readonly #seen = new Set<string>();

  constructor(secrets: Secrets) {
    this.#secrets = secrets;
  }

  async resolve(reference: string): Promise<string> {
    return this.remember((await this.#secrets.resolve(reference)).trim());
  }

  /** Headers or variables, with each reference replaced by its secret. */
  async resolveValues(values: Readonly<Record<string, string>>): Promise<Record<string, string>> {
    const entries = Object.entries(values).map(async ([name, value]) => [
      name,
      isSecretReference(value) ? await this.resolve(value) : value,
    ]);
    return Object.fromEntries(await Promise.all(entries));
  }

  /** For a secret that derives from another, such as an access token. */
  remember(secret: string): string {
    this.#seen.add(secret);
    return secret;
  }

  clean<Value extends Json>(value: Value): Value {
    if (this.#seen.size === 0) return value;
    const cleanPart = (_key: string, part: unknown): unknown =>
      typeof part === "string" ? redact(part, this.#seen) : part;
    return JSON.parse(JSON.stringify(value), cleanPart);
  }

  /** Whatever was thrown, without secrets and without its cause, which may hold one. A foreign error gets `code`. */
  cleanError(error: unknown, code: string, subject: string): WeirError {
    if (!(error instanceof WeirError)) {
      return new WeirError(code, this.clean(`${subject} failed: ${rootMessage(error)}`), { retryable: true });
    }
    return new WeirError(error.code, this.clean(error.message), { retryable: error.retryable, details: error.details });
  }
}
