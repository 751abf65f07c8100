import { createHmac } from "node:crypto";

const BASE64_SECRET = "whsec_";

export interface WebhookMessage {
  /** The same on every try, so that the receiver can drop repeats. */
  readonly id: string;
  readonly atMs: number;
  readonly body: string;
}

/** The headers of https://www.standardwebhooks.com. A secret without its `whsec_` prefix is used as text. */
export function signWebhook({ id, atMs, body }: WebhookMessage, secret: string): Record<string, string> {
  const key = secret.startsWith(BASE64_SECRET) ? Buffer.from(secret.slice(BASE64_SECRET.length), "base64") : secret;
  const timestamp = String(Math.floor(atMs / 1000));
  const signature = createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64");
  return { "webhook-id": id, "webhook-timestamp": timestamp, "webhook-signature": `v1,${signature}` };
}
