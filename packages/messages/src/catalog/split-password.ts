const SCHEME = /^\s*[a-z][\w+.:-]*:\/\//i;
const SECRET_PARAMETER = /([?&;])(?:password|passwd|pwd|pass|api[-_]?key|token)=([^&]*)&?/gi;
/** Matches an address up to its parameters, in which an "@" ends no password: `host:5432/db?user=me@example.com`. */
const AT_IN_PARAMETER = /^(?:[^/?#]*@)?[\w.,[\]-]*(?::\d+[\w.,[\]-]*)*(?:\/[^?@]*)?(?=\?[\w-]+=)/;

/**
 * Takes the password or API key out of a URL. People paste passwords that hold `@`, `/` or `#` unescaped, so this does
 * not go through a URL parser, which would leave part of one behind.
 *
 * @example splitPassword("postgres://ada:p@ss@db/hr"); // { url: "postgres://ada@db/hr", password: "p@ss" }
 */
export function splitPassword(url: string): { url: string; password: string | undefined } {
  const scheme = SCHEME.exec(url)?.[0];
  if (scheme === undefined || /^\s*(?:file|sqlite):/i.test(scheme)) return { url, password: undefined };
  let rest = url.slice(scheme.length);
  let password: string | undefined;

  const at = rest.lastIndexOf("@", AT_IN_PARAMETER.exec(rest)?.[0].length ?? rest.length);
  const colon = rest.indexOf(":");
  if (colon !== -1 && colon < at) {
    password = unescaped(rest.slice(colon + 1, at));
    rest = colon === 0 ? rest.slice(at + 1) : rest.slice(0, colon) + rest.slice(at);
  }
  for (let before = ""; before !== rest; ) {
    before = rest;
    rest = rest.replace(SECRET_PARAMETER, (_all, separator: string, value: string) => {
      password = unescaped(value);
      return separator;
    });
  }
  return { url: scheme.trim() + rest.trim().replace(/[?&;]$/, ""), password: password || undefined };
}

/** Whether a text that is no URL seems to hold a password, which `splitPassword` could not take out. */
export function hidesPassword(text: string): boolean {
  return !SCHEME.test(text) && /(?:^|[\s;])(?:password|pwd)\s*=|^(?!file:|sqlite:|model:)[\w.-]{2,}:.*@/i.test(text);
}

/** Whether a URL holds the passphrase of a key file, or a proxy's password. Weir keeps one secret for a source. */
export function holdsOtherSecret(url: string): boolean {
  return /[?&;](?:sslpassword|tlsCertificateKeyFilePassword|proxyPassword)=|AWS_SESSION_TOKEN(?::|%3A)/i.test(url);
}

function unescaped(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text; // A bare "%" is part of the password.
  }
}
