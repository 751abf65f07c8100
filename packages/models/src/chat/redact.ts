/** Shorter values, such as the placeholder keys of local servers, would match ordinary words. */
const MIN_SECRET_LENGTH = 8;

/** The text without these secrets, whether plain or encoded for a URL or for JSON. */
export function redact(text: string, secrets: Iterable<string>): string {
  const forms = [...secrets]
    .filter((secret) => secret.length >= MIN_SECRET_LENGTH)
    .flatMap((secret) => [secret, encodeURIComponent(secret), JSON.stringify(secret).slice(1, -1)])
    .sort((a, b) => b.length - a.length);
  return forms.reduce((clean, form) => clean.replaceAll(form, "[secret]"), text);
}
