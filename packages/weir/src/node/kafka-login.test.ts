import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import { kafkaLogin, mskToken } from "./kafka-login.ts";

const secrets = { resolve: async (reference: string) => `secret of ${reference}` };

async function tokenServer(...answers: [status: number, body: object][]) {
  const requests: string[] = [];
  const server = createServer(async (request, response) => {
    const [status, body] = answers[requests.length] ?? answers.at(-1);
    requests.push(`${atob(request.headers.authorization?.slice(6) ?? "")} ${await text(request)}`);
    response.writeHead(status).end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const tokenUrl = `http://127.0.0.1:${server.address().port}/token`;
  const { token } = await kafkaLogin(
    { mechanism: "oauthbearer", tokenUrl, username: "weir", password: "env:S", scope: "kafka" },
    secrets,
  );
  return { requests, token };
}

it("gets a token by client credentials, shares it, and renews it before it expires", async () => {
  const { requests, token } = await tokenServer(
    [200, { access_token: "a", expires_in: 0 }],
    [200, { access_token: "b", expires_in: 600 }],
  );
  expect([...(await Promise.all([token(), token()])), await token(), await token()]).toEqual(["a", "a", "b", "b"]);
  expect(requests[0]).toBe("weir:secret%20of%20env%3AS grant_type=client_credentials&scope=kafka");
});

it("takes a token server's outage for a passing fault, and its refusal for a lasting one", async () => {
  const { token } = await tokenServer([503, {}], [401, { error: "invalid_client" }]);
  await expect(token()).rejects.not.toHaveProperty("code");
  await expect(token()).rejects.toMatchObject({
    code: "log_refused",
    message: expect.not.stringContaining("secret of"),
  });
});

it("signs a token for Amazon MSK as AWS's own signer does", async () => {
  const credentials = { accessKeyId: "AKIDEXAMPLE", secretAccessKey: "example", sessionToken: "a/b+c=" };
  const url = new URL(String(Buffer.from(await mskToken("eu-west-1", credentials, "20260101T000000Z"), "base64url")));
  expect(url.host).toBe("kafka.eu-west-1.amazonaws.com");
  // From aws-msk-iam-sasl-signer-js 1.0.3, with these credentials and its clock at that time.
  expect(url.searchParams.get("X-Amz-Signature")).toBe(
    "16da46fdb91557f855628d9885d50d2813b7fc8d99b318f35538128380fa7ca6",
  );
});
