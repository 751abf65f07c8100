import type { Secrets } from "@weir/agent";
import { messageOf, WeirError } from "@weir/core";
import type { KafkaSasl } from "@weir/streams";
import type { Settings } from "../settings/index.ts";

type SaslSettings = NonNullable<NonNullable<Settings["kafka"]>["sasl"]>;

const MSK_TOKEN_LIFE_S = 900;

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
  const tokens = new (await import("@weir/adapters")).AccessTokens();
  const client = {
    tokenUrl,
    clientId: username,
    secret: await secrets.resolve(password),
    scopes: scope ? [scope] : [],
  };
  // The log retries any error but a `WeirError`.
  const toLogError = (error: unknown): never => {
    if (!(error instanceof WeirError) || error.retryable) throw new Error(messageOf(error));
    throw new WeirError("log_refused", `Kafka's login needs a token, and ${error.message}`);
  };
  return { mechanism, extensions, token: () => tokens.get({ kind: "oauth2", ...client }, fetch).catch(toLogError) };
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
