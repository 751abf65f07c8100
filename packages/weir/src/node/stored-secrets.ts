import type { Logger, Secrets } from "@weir/agent";
import { WeirError } from "@weir/core";
import type { Collection, Store } from "@weir/store";
import type { Settings } from "../settings/index.ts";
import { isCluster, scrubDataFolder } from "./back-ends.ts";
import { type Ciphertext, createKeyFile, KEY_FILE, parseKeys, readKeyFile, SecretKey } from "./secret-key.ts";

const PREFIX = "secret/";
const SET_A_KEY = "Set WEIR_SECRET_KEY, to the same 32 or more random characters for every service";
const GIVE_THE_KEY = `Set WEIR_SECRET_KEY to that key, which in embedded mode is the file ${KEY_FILE} in the original data folder, or add the source again with its password.`;

export interface Keyring {
  /** The first encrypts, and all of them decrypt. */
  readonly keys: readonly SecretKey[];
  /** Makes the first key. A cluster cannot, since its processes share nothing but the log and the store. */
  create?(): Promise<SecretKey>;
}

/** The keys of the `secretKey` setting, and then those of the data folder. */
async function keyringOf(settings: Settings, secrets: Secrets): Promise<Keyring> {
  const { secretKey, dataDir } = settings;
  const given = secretKey === undefined ? [] : parseKeys(await secrets.resolve(secretKey), secretKey);
  if (isCluster(settings)) return { keys: given };
  return { keys: [...given, ...(await readKeyFile(dataDir))], create: () => createKeyFile(dataDir) };
}

/** Passwords that came inside sources' URLs, encrypted under a key that the store does not hold. */
export class StoredSecrets {
  /** Version 0.1.0 stored plain text. */
  readonly #stored: Collection<Ciphertext | string>;
  readonly #keys: SecretKey[];
  readonly #create: Keyring["create"];
  #creating: Promise<unknown> | undefined;

  constructor(store: Store, { keys, create }: Keyring) {
    this.#stored = store.collection("secrets.values");
    this.#keys = [...keys];
    this.#create = create;
  }

  /** Gives the secret's name. It is the same each time, so that registering a source again changes nothing. */
  async put(secret: string): Promise<string> {
    const key = await this.#currentKey();
    if (!key) {
      const mend = `${SET_A_KEY}, or give the password as passwordFrom.`;
      throw new WeirError("missing_secret", `This cluster has no key to encrypt a password with. ${mend}`);
    }
    const name = key.nameFor(secret);
    await this.#stored.put(PREFIX + name, key.encrypt(name, secret));
    return name;
  }

  async get(name: string): Promise<string> {
    const value = (await this.#stored.get(PREFIX + name))?.value;
    if (!value) throw new WeirError("missing_secret", "A stored password is gone. Add its source again.");
    const secret = this.#decrypt(name, value);
    if (secret !== undefined) return secret;
    const why = "A stored password is damaged, or was encrypted under a key that this Weir lacks.";
    throw new WeirError("missing_secret", `${why} ${GIVE_THE_KEY}`);
  }

  /**
   * Encrypts under the current key whatever is in plain text, or under an older key or one of `formerKeys`. It may be
   * cut short, or run in several processes at once. Says whether it changed anything. With no key, it throws
   * `missing_secret` if any password is in plain text.
   */
  async encryptAll(logger: Logger, formerKeys: readonly SecretKey[] = []): Promise<boolean> {
    const outdated = (await this.#stored.list({ prefix: PREFIX })).filter(
      ({ value }) => typeof value === "string" || value.key !== this.#keys[0]?.id,
    );
    const readable = outdated.flatMap(({ id, value, revision }) => {
      const name = id.slice(PREFIX.length);
      const secret = this.#decrypt(name, value, formerKeys);
      return secret === undefined ? [] : [{ id, name, secret, revision }];
    });
    if (readable.length < outdated.length)
      logger.warn(`Some stored passwords were encrypted under a key that this Weir lacks. ${GIVE_THE_KEY}`);
    if (readable.length === 0) return false;
    const key = await this.#currentKey();
    if (!key) {
      const why = "This cluster holds sources' passwords that are not yet encrypted under a key of its own.";
      throw new WeirError("missing_secret", `${why} ${SET_A_KEY}, such as the output of: openssl rand -hex 32`);
    }
    // Version 0.1.0 named each secret by an HMAC under this salt, with which a guess could be tested.
    await this.#stored.delete(["salt"]);
    for (const { id, name, secret, revision } of readable)
      await this.#stored.putIf(id, key.encrypt(name, secret), revision);
    return true;
  }

  #decrypt(name: string, value: Ciphertext | string, formerKeys: readonly SecretKey[] = []): string | undefined {
    if (typeof value === "string") return value;
    return [...this.#keys, ...formerKeys].find(({ id }) => id === value.key)?.decrypt(name, value);
  }

  async #currentKey(): Promise<SecretKey | undefined> {
    if (this.#keys.length > 0) return this.#keys[0];
    this.#creating ??= this.#create?.()
      .then((key) => this.#keys.push(key))
      .finally(() => {
        this.#creating = undefined;
      });
    await this.#creating;
    return this.#keys[0];
  }
}

export interface OpenSecretsOptions {
  readonly settings: Settings;
  readonly secrets: Secrets;
  readonly formerKeys?: readonly SecretKey[];
  /** For a process that needs no password, and so may lack the key: it then leaves the stored ones alone. */
  readonly keyOptional?: boolean;
}

/** Opens the stored secrets, and encrypts those that need it if this process has the right to write them. */
export async function openStoredSecrets(
  { store, logger }: { readonly store: Store; readonly logger: Logger },
  { settings, secrets, formerKeys, keyOptional }: OpenSecretsOptions,
): Promise<StoredSecrets> {
  const keyring = await keyringOf(settings, secrets);
  const stored = new StoredSecrets(store, keyring);
  if (keyOptional && keyring.keys.length === 0 && !keyring.create) return stored;
  try {
    if (await stored.encryptAll(logger, formerKeys)) scrubDataFolder(settings);
  } catch (error) {
    if (!(error instanceof WeirError && error.code === "store_refused")) throw error;
  }
  return stored;
}

/** For a store that does not outlast the process. */
export const temporarySecrets = (store: Store): StoredSecrets => new StoredSecrets(store, { keys: [new SecretKey()] });
