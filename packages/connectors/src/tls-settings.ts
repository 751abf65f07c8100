import { existsSync, readFileSync } from "node:fs";
import type { ConnectionOptions, SecureVersion } from "node:tls";
import { ownValue, WeirError } from "@weir/core";
import { codeOf } from "./source-errors.ts";

/** libpq's modes, from the weakest. See https://www.postgresql.org/docs/current/libpq-ssl.html#LIBPQ-SSL-PROTECTION. */
const MODES = ["disable", "allow", "prefer", "require", "verify-ca", "verify-full"] as const;
export type TlsMode = (typeof MODES)[number];

/** Each mode as PostgreSQL, MySQL, MariaDB and their drivers spell it, in lower case and without `-` or `_`. */
const MODE_NAMES: Readonly<Record<string, TlsMode>> = {
  disable: "disable",
  disabled: "disable",
  allow: "allow",
  prefer: "prefer",
  preferred: "prefer",
  require: "require",
  required: "require",
  noverify: "require",
  skipverify: "require",
  trust: "require",
  verifyca: "verify-ca",
  verifyfull: "verify-full",
  verifyidentity: "verify-full",
};

type Values = Readonly<Record<string, TlsMode>>;
const onOrOff = (on: TlsMode): Values => ({ true: on, "1": on, false: "disable", "0": "disable" });

/** The parameters that ask for a mode, with what each of their values asks for. */
const MODE_PARAMETERS: Readonly<Record<string, Values>> = {
  sslmode: MODE_NAMES,
  ssl: { ...MODE_NAMES, ...onOrOff("verify-full") },
  tls: { ...MODE_NAMES, ...onOrOff("verify-full") },
  https: onOrOff("verify-full"),
  usessl: onOrOff("require"),
  requiressl: onOrOff("require"),
  verifyservercertificate: onOrOff("verify-ca"),
  sslverifycert: onOrOff("verify-ca"),
  sslverifyservercert: onOrOff("verify-full"),
  sslverifyidentity: onOrOff("verify-full"),
  sslaccept: { strict: "verify-full", acceptinvalidcerts: "require" },
};

type PemFile = "ca" | "cert" | "key" | "crl";
type PemFiles = Partial<Record<PemFile, string>>;
const FILE_PARAMETERS: Readonly<Record<string, PemFile>> = {
  sslrootcert: "ca",
  sslca: "ca",
  sslcacerts: "ca",
  tlscafile: "ca",
  sslcert: "cert",
  sslcertfile: "cert",
  sslkey: "key",
  sslkeyfile: "key",
  sslcrl: "crl",
};
/** They change nothing that Node's TLS does. */
const IGNORED_PARAMETERS = ["sslsni", "sslcompression", "uselibpqcompat"];

export interface TlsDefaults {
  /** Where the URL asks for none. */
  readonly mode: TlsMode;
  /** That mode is the scheme's, as with `rediss://`, so no parameter switches TLS off. */
  readonly isFromScheme?: boolean;
  /** What `ssl=true` means to this engine's own clients, where that is less than `verify-full`. */
  readonly sslTrue?: TlsMode;
  /** A CA file that counts, if it exists, where the URL names none. */
  readonly caFile?: string;
  /** Parameters that the driver reads itself. */
  readonly leave?: readonly string[];
}

export interface TlsSettings {
  /** Without the parameters that were read. */
  readonly url: string;
  readonly mode: TlsMode;
  /** For `tls.connect`, in any mode that encrypts. */
  readonly options: ConnectionOptions;
  /** The paths, for a driver that reads them itself. */
  readonly files: PemFiles;
}

const simplified = (text: string): string => text.toLowerCase().replace(/[-_]/g, "");
const strictest = (modes: readonly TlsMode[]): TlsMode | undefined => MODES.findLast((mode) => modes.includes(mode));
const refuse = (why: string): WeirError => new WeirError("invalid_input", `The source's URL ${why}`);

const demandsTls = (mode: TlsMode): boolean => MODES.indexOf(mode) >= MODES.indexOf("require");

export function tlsModeNamed(name: string | undefined): TlsMode | undefined {
  return ownValue(MODE_NAMES, simplified(name ?? ""));
}

/**
 * Reads what a URL says about TLS, in the spellings of the usual clients. A parameter about TLS that is not understood
 * is refused, since ignoring it could mean connecting in clear text.
 *
 * @example tlsSettingsOf("mysql://db/shop?ssl-mode=REQUIRED", { mode: "prefer" }).mode; // "require"
 */
export function tlsSettingsOf(url: string, defaults: TlsDefaults): TlsSettings {
  const [address = "", query = ""] = url.split(/\?(.*)/s);
  const asked = new Map<string, TlsMode>();
  const files: PemFiles = {};
  const kept: string[] = [];
  let minVersion: SecureVersion | undefined;
  for (const pair of query.split("&").filter(Boolean)) {
    const [given = "", value = ""] = [...new URLSearchParams(pair)][0] ?? [];
    const name = simplified(given);
    const [values, file] = [ownValue(MODE_PARAMETERS, name), ownValue(FILE_PARAMETERS, name)];
    if (values) asked.set(name, modeAskedBy(given, value, values, defaults));
    else if (file) files[file] = value;
    else if (name === "sslminprotocolversion") minVersion = value as SecureVersion;
    else if (!/^(?:ssl|tls)/.test(name) || defaults.leave?.includes(name)) kept.push(pair);
    else if (!IGNORED_PARAMETERS.includes(name))
      throw refuse(`has "${given}", which Weir does not know. Use sslmode, sslrootcert, sslcert and sslkey.`);
  }
  // To Prisma, a certificate with no key is the server's CA.
  if (files.cert && !files.key && !files.ca) [files.ca, files.cert] = [files.cert, undefined];
  const mode = modeOf(asked, files, defaults);
  const ca = files.ca ?? (demandsTls(mode) && existsSync(defaults.caFile ?? "") ? defaults.caFile : undefined);
  const options = mode === "disable" ? {} : { ...optionsFor(mode, { ...files, ca }), minVersion };
  return { url: kept.length > 0 ? `${address}?${kept.join("&")}` : address, mode, options, files };
}

function modeAskedBy(name: string, value: string, values: Values, { sslTrue }: TlsDefaults): TlsMode {
  if (sslTrue && name === "ssl" && /^(?:true|1)$/i.test(value)) return sslTrue;
  const mode = ownValue(values, simplified(value));
  if (mode) return mode;
  const known = name.toLowerCase().endsWith("mode") ? MODES : Object.keys(values);
  throw refuse(`has ${name}=${value}. Give one of: ${known.join(", ")}.`);
}

/** The strictest mode wins, except that `ssl=true` yields to a parameter that names a mode. */
function modeOf(asked: ReadonlyMap<string, TlsMode>, files: PemFiles, defaults: TlsDefaults): TlsMode {
  const exact = strictest([...asked].flatMap(([name, mode]) => (name === "ssl" || name === "tls" ? [] : mode)));
  if (exact && demandsTls(exact)) return exact;
  const requested = strictest([...asked.values()]);
  if (requested)
    return defaults.isFromScheme && demandsTls(defaults.mode) && !demandsTls(requested) ? defaults.mode : requested;
  const implied = files.ca === "system" ? "verify-full" : (files.ca ?? files.key) ? "require" : "disable";
  return strictest([implied, defaults.mode]) as TlsMode;
}

/** As in libpq, `require` checks the certificate where a CA is given. With no CA, a check is against the system's. */
function optionsFor(mode: TlsMode, files: PemFiles): ConnectionOptions {
  const read = (path: string | undefined): string | undefined => {
    try {
      return path === undefined || path === "system" ? undefined : readFileSync(path, "utf8");
    } catch (error) {
      throw refuse(`names the file ${path}, which cannot be read (${codeOf(error)}).`);
    }
  };
  const [ca, cert, key, crl] = [files.ca, files.cert, files.key, files.crl].map(read);
  const verifies = mode.startsWith("verify") || (mode === "require" && files.ca !== undefined);
  // Anyone can get a certificate from a public CA, so against those only the host's name proves anything.
  const checksHost = verifies && (mode === "verify-full" || ca === undefined);
  return {
    ca,
    cert,
    key,
    crl,
    rejectUnauthorized: verifies,
    ...(!checksHost && { checkServerIdentity: () => undefined }),
  };
}

/** The options of each way to connect, in the order in which a mode tries them. `false` is clear text. */
export function attemptsOf({ mode, options }: Pick<TlsSettings, "mode" | "options">): (ConnectionOptions | false)[] {
  if (mode === "disable") return [false];
  if (mode === "allow") return [false, options];
  return mode === "prefer" ? [options, false] : [options];
}

/** For drivers that cannot try one way and then the other. Gives the options, or undefined for clear text. */
export function tlsOrClearText({ mode, options }: TlsSettings): ConnectionOptions | undefined {
  if (mode === "allow" || mode === "prefer")
    throw refuse(`has sslmode=${mode}, which this kind of server cannot negotiate. Give require or disable.`);
  return mode === "disable" ? undefined : options;
}
