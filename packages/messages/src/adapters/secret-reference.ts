import { z } from "zod";

const REFERENCE = /^(?:env:[A-Za-z_]\w*|file:.+)$/;
const SECRET_NAME =
  /(?:^|[-_.])(?:key|sig|pass|pwd|auth)$|(?:authorization|cookie|secret|password|passwd|token|credentials?|(?:api|access|private)key)$/i;
/** A URL with a password, or a bearer token. */
const WRITTEN_SECRET = /:\/\/[^/@\s]*:[^/@\s]+@|\bBearer [\w.~+/-]{8,}/;
const MEND = "a secret is never written out: put it in a variable or a file, and give env:NAME or file:PATH";

/** Where a secret is, never the secret itself. */
export const SecretReferenceSchema = z.string().regex(REFERENCE, MEND);

export function isSecretReference(text: string): boolean {
  return REFERENCE.test(text);
}

/** Whether a header, variable, parameter or flag of this name usually carries a secret. */
export function namesSecret(name: string): boolean {
  return SECRET_NAME.test(name);
}

/** Headers or variables. A value is plain text or a reference, and must be a reference where it looks secret. */
export const NamedValuesSchema = z.record(z.string().min(1), z.coerce.string()).superRefine((values, ctx) => {
  for (const [name, value] of Object.entries(values)) {
    if (isSecretReference(value) || !(namesSecret(name) || WRITTEN_SECRET.test(value))) continue;
    ctx.addIssue({ code: "custom", path: [name], message: MEND });
  }
});

export const PlainUrlSchema = z
  .url({ protocol: /^https?$/, error: "a URL starts with http:// or https://", abort: true })
  .refine((text) => {
    const { username, password, searchParams } = new URL(text);
    return (
      !username && !password && ![...searchParams].some(([name, value]) => namesSecret(name) && !/^\{.*\}$/.test(value))
    );
  }, "a URL holds no password or key: take it out, and give it as a reference, env:NAME or file:PATH");

/** A program and its arguments. Every user of a machine can read those, so they hold no secret. */
export const CommandLineSchema = z
  .array(z.string(), { error: 'give the program and its arguments as a list, such as ["python3", "score.py"]' })
  .min(1)
  .refine(
    (words) => !words.some((word, at) => WRITTEN_SECRET.test(word) || isSecretFlag(word, words[at + 1])),
    "an argument holds no secret: pass it in a variable, as env: { NAME: env:NAME }",
  );

function isSecretFlag(word: string, next = "-"): boolean {
  const [flag = "", value] = word.split("=");
  if (!/^[\w.-]+$/.test(flag) || !namesSecret(flag) || /^--no-|^-+(?:key|auth)$/.test(flag)) return false;
  return value !== undefined || (flag.startsWith("-") && !next.startsWith("-"));
}
