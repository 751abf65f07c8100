import { WeirError } from "@weir/core";
import type { Mechanism } from "kafkajs";
import type { BearerLogin } from "./options.ts";
import { ByteWriter } from "./wire/bytes.ts";

/**
 * SASL OAUTHBEARER, as in https://www.rfc-editor.org/rfc/rfc7628#section-3. A broker refuses a token with a challenge, which
 * kafkajs's own mechanism takes for success, so that a bad token looks like a lost connection.
 */
export function bearerLogin({ token, extensions = {} }: BearerLogin): Mechanism {
  const encode = async (): Promise<Buffer> => {
    const pairs = Object.entries({ auth: `Bearer ${await token()}`, ...extensions });
    const message = `n,,\x01${pairs.map(([key, value]) => `${key}=${value}\x01`).join("")}\x01`;
    const length = Buffer.byteLength(message);
    return new ByteWriter(4 + length).int32(length).text(message).written;
  };
  // In both directions, the payload is prefixed with its 4-byte length.
  const response = { decode: (bytes: Buffer) => bytes.subarray(4), parse: String };
  return {
    mechanism: "oauthbearer",
    authenticationProvider: ({ saslAuthenticate }) => ({
      async authenticate() {
        const challenge = await saslAuthenticate({ request: { encode }, response }).catch(
          (error: Error & { type?: string }) => {
            if (error.type === "SASL_AUTHENTICATION_FAILED") return error.message;
            throw error;
          },
        );
        if (challenge)
          throw new WeirError(
            "log_refused",
            `Kafka refused the token: ${challenge}. Check its issuer, audience, scope and expiry.`,
          );
      },
    }),
  };
}
