/** The URL with its password back in it, for drivers that take nothing else. Never store or log the result. */
export function withPassword(url: string, password: string | undefined): string {
  if (password === undefined) return url;
  return url.replace(
    /^([^/]*\/\/)(?:([^/?]*)@)?/,
    (_all, scheme: string, user = "") => `${scheme}${user}:${encodeURIComponent(password)}@`,
  );
}
