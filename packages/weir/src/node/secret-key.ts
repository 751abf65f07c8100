import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from "node:crypto";
import { readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { WeirError } from "@weir/core";

export const KEY_FILE = "secret.key";
const MIN_KEY_LENGTH = 32;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** A secret as the store and backups hold it. */
export interface Ciphertext {
  /** The `id` of the key that opens it. */
  readonly key: string;
  /** The nonce, the encrypted text and the tag of AES-256-GCM, in base64. */
  readonly aes256gcm: string;
}

/** Encrypts stored secrets. Each use has a subkey of its own, derived by HKDF. */
export class SecretKey {
  /** Names the key, and tells nothing of it. */
  readonly id: string;
  readonly #encryption: Buffer;
  readonly #naming: Buffer;

  constructor(text: string = randomKeyText()) {
    const derive = (use: string): Buffer => Buffer.from(hkdfSync("sha256", text, "weir", use, 32));
    this.id = derive("id").toString("hex", 0, 8);
    this.#encryption = derive("encryption");
    this.#naming = derive("naming");
  }

  /** The same for the same secret. Without the key, it cannot be used to test a guess. */
  nameFor(secret: string): string {
    return createHmac("sha256", this.#naming).update(secret).digest("hex").slice(0, 32);
  }

  /** The name is authenticated, so that one stored secret cannot be put in the place of another. */
  encrypt(name: string, secret: string): Ciphertext {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv("aes-256-gcm", this.#encryption, nonce).setAAD(Buffer.from(name));
    const bytes = Buffer.concat([nonce, cipher.update(secret), cipher.final(), cipher.getAuthTag()]);
    return { key: this.id, aes256gcm: bytes.toString("base64") };
  }

  /** Undefined where the ciphertext has been changed. */
  decrypt(name: string, { aes256gcm }: Ciphertext): string | undefined {
    const bytes = Buffer.from(aes256gcm, "base64");
    try {
      const nonce = bytes.subarray(0, NONCE_BYTES);
      const decipher = createDecipheriv("aes-256-gcm", this.#encryption, nonce, { authTagLength: TAG_BYTES });
      decipher.setAAD(Buffer.from(name)).setAuthTag(bytes.subarray(-TAG_BYTES));
      return Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]).toString();
    } catch {
      return undefined;
    }
  }
}

const randomKeyText = (): string => randomBytes(32).toString("hex");

/** One key, or several with commas or white space between them. */
export function parseKeys(text: string, origin: string): SecretKey[] {
  const keys = text.trim().split(/[\s,]+/);
  if (keys.every((key) => key.length >= MIN_KEY_LENGTH)) return keys.map((key) => new SecretKey(key));
  const mend = "Make one with: openssl rand -hex 32";
  throw new WeirError("invalid_settings", `A key in ${origin} has fewer than ${MIN_KEY_LENGTH} characters. ${mend}`);
}

/** The keys in a data folder's key file. There are none until the first password is stored. */
export async function readKeyFile(dataDir: string): Promise<SecretKey[]> {
  const path = join(dataDir, KEY_FILE);
  const text = await readFile(path, "utf8").catch((cause: NodeJS.ErrnoException) => {
    if (cause.code === "ENOENT") return undefined;
    throw new WeirError("invalid_settings", `The key file ${path} cannot be read (${cause.code}).`, { cause });
  });
  return text === undefined ? [] : parseKeys(text, path);
}

/** The caller holds the folder's lock. The file appears whole, and is on the disk before anything is encrypted. */
export async function createKeyFile(dataDir: string): Promise<SecretKey> {
  const [path, text] = [join(dataDir, KEY_FILE), randomKeyText()];
  await writeFile(`${path}.partial`, `${text}\n`, { mode: 0o600, flush: true });
  await rename(`${path}.partial`, path);
  return new SecretKey(text);
}
