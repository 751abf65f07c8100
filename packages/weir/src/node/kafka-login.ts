import type { Secrets } from "@weir/agent";
import { WeirError } from "@weir/core";
import type { KafkaSasl } from "@weir/streams";
import { z } from "zod";
import type { Settings } from "../settings/index.ts";

type SaslSettings = NonNullable<NonNullable<Settings["kafka"]>["sasl"]>;

const TOKEN_TIMEOUT_MS = 10_000;
/** A token is replaced once this share of its life has passed. */
const REFRESH_AT = 0.5;
const MSK_TOKEN_LIFE_S = 900;

const TokenResponseSchema = z.object({ access_token: z.string(), expires_in: z.coerce.number().default(300) });

export interface AwsCredentials {
  readonly accessKeyId: string;
  readonly secretAccessKey: string;
  readonly sessionToken?: string;
}

/** The login that the settings describe, with its secrets resolved. */
export async function kafkaLogin(sasl: SaslSettings, secrets: Secrets): Promise<KafkaSasl> {
  if (sasl.mechanism === "aws-msk-iam") {
    const credentials = (await import("@aws-sdk/credential-provider-node")).defaultProvider();
    return { mechanism: "oauthbearer", token: async () => mskToken(sasl.region, await credentials()) };
  }
  if (sasl.mechanism !== "oauthbearer") return { ...sasl, password: await secrets.resolve(sasl.password) };
  const { mechanism, extensions, token = "", tokenUrl, username = "", password = "", scope } = sasl;
  // A file is read again at each login, since whoever writes it also renews it.
  if (tokenUrl === undefined) return { mechanism, extensions, token: () => secrets.resolve(token) };
  const client = { tokenUrl, id: username, secret: await secrets.resolve(password), scope };
  return { mechanism, extensions, token: renewing(() => requestToken(client)) };
}

/** What Amazon MSK takes for a token: a presigned request for `kafka-cluster:Connect`, which is never sent. */
export async function mskToken(region: string, credentials: AwsCredentials, datetime?: string): Promise<string> {
  const { AwsV4Signer } = await import("aws4fetch");
  const url = `https://kafka.${region}.amazonaws.com/?Action=kafka-cluster%3AConnect&X-Amz-Expires=${MSK_TOKEN_LIFE_S}`;
  const signed = await new AwsV4Signer({
    ...credentials,
    url,
    region,
    service: "kafka-cluster",
    signQuery: true,
    datetime,
  }).sign();
  signed.url.searchParams.set("User-Agent", "weir");
  return Buffer.from(signed.url.href).toString("base64url");
}

interface OAuthClient {
  readonly tokenUrl: string;
  readonly id: string;
  readonly secret: string;
  readonly scope: string | undefined;
}

type Token = z.output<typeof TokenResponseSchema>;

/** See https://www.rfc-editor.org/rfc/rfc6749#section-4.4. */
async function requestToken({ tokenUrl, id, secret, scope }: OAuthClient): Promise<Token> {
  const basic = Buffer.from(`${encodeURIComponent(id)}:${encodeURIComponent(secret)}`).toString("base64");
  const response = await fetch(tokenUrl, {
    method: "POST",
    headers: { authorization: `Basic ${basic}` },
    body: new URLSearchParams({ grant_type: "client_credentials", ...(scope && { scope }) }),
    signal: AbortSignal.timeout(TOKEN_TIMEOUT_MS),
  });
  const token = TokenResponseSchema.safeParse(await response.json().catch(() => undefined)).data;
  if (response.ok && token) return token;
  const what = `${new URL(tokenUrl).origin} answered ${response.status}, with no token for Kafka`;
  if (response.status >= 500 || response.status === 429) throw new Error(what);
  throw new WeirError("log_refused", `${what}. Check kafka.sasl's tokenUrl, username, password and scope.`);
}

/** Logins at the same time share one request. */
function renewing(request: () => Promise<Token>): () => Promise<string> {
  let current: Promise<string> | undefined;
  let renewAt = 0;
  return () => {
    if (current && Date.now() < renewAt) return current;
    renewAt = Number.POSITIVE_INFINITY;
    current = request().then(
      ({ access_token: token, expires_in: lifeS }) => {
        renewAt = Date.now() + lifeS * 1000 * REFRESH_AT;
        return token;
      },
      (error: unknown) => {
        renewAt = 0;
        throw error;
      },
    );
    return current;
  };
}
