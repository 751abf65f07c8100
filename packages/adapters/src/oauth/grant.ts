import { randomUUID } from "node:crypto";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import {
  OAuthClientInformationSchema,
  OAuthMetadataSchema,
  OAuthTokensSchema,
} from "@modelcontextprotocol/sdk/shared/auth.js";
import { WeirError } from "@weir/core";
import { parseOrNothing } from "@weir/models";
import { z } from "zod";

/** What a sign-in leaves behind: the tokens, and all that renewing them takes. */
const GrantSchema = z.object({
  serverUrl: z.url(),
  resource: z.url().optional(),
  issuer: z.url(),
  metadata: z.unknown().transform((given) => OAuthMetadataSchema.safeParse(given).data),
  client: z.custom<ReturnType<typeof OAuthClientInformationSchema.parse>>(
    (given) => OAuthClientInformationSchema.safeParse(given).success,
  ),
  tokens: z.custom<ReturnType<typeof OAuthTokensSchema.parse>>((given) => OAuthTokensSchema.safeParse(given).success),
});
export type Grant = z.output<typeof GrantSchema>;

export function signInAgain(path: string, why: string): WeirError {
  return new WeirError("unauthorized", `${why} Sign in with: weir agents import --mcp URL --oauth ${path}`);
}

/** Its tokens are for one server, and are given to no other. */
export async function readGrant(path: string, serverUrl: string): Promise<Grant> {
  const grant = GrantSchema.safeParse(parseOrNothing(await readFile(path, "utf8").catch(() => ""))).data;
  if (grant?.serverUrl !== serverUrl) throw signInAgain(path, `${path} holds no sign-in for ${serverUrl}.`);
  return grant;
}

/** Writes atomically, to a file that only its owner can read. */
export async function writeGrant(path: string, grant: Grant): Promise<void> {
  const partial = `${path}.${randomUUID()}.part`;
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeFile(partial, JSON.stringify(grant), { mode: 0o600, flush: true });
  await rename(partial, path);
}

/** Whether signing in may write there: it must not replace some other file. */
export async function mayHoldGrant(path: string): Promise<boolean> {
  const text = await readFile(path, "utf8").catch(() => "");
  return text === "" || GrantSchema.safeParse(parseOrNothing(text)).success;
}
