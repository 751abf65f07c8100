import { S3Client } from "@aws-sdk/client-s3";
import { WeirError } from "@weir/core";
import { CONNECT_TIMEOUT_MS } from "../driver.ts";
import { type SourceErrorCode, sourceError } from "../source-errors.ts";

const IDLE_TIMEOUT_MS = 60_000;
const PARAMETERS = ["endpoint", "region"];
const ERROR_CODES: Readonly<Record<string, SourceErrorCode>> = {
  InvalidAccessKeyId: "wrong_password",
  SignatureDoesNotMatch: "wrong_password",
  ExpiredToken: "wrong_password",
  InvalidToken: "wrong_password",
  CredentialsProviderError: "wrong_password",
  AccessDenied: "permission_denied",
  InvalidObjectState: "permission_denied",
  NoSuchBucket: "not_found",
};

export interface S3Address {
  readonly bucket: string;
  /** A key or a prefix, with no slash at either end. */
  readonly path: string;
  readonly accessKeyId: string | undefined;
  readonly endpoint: string | undefined;
  readonly region: string | undefined;
}

/** `s3://[ACCESS_KEY@]bucket/prefix[?endpoint=URL&region=NAME]`. As in the AWS CLI, the prefix is not percent-encoded. */
export function parseS3Url(url: string): S3Address {
  const [, accessKeyId, bucket, path = "", query] =
    /^\w+:\/\/(?:([^/@]+)@)?([^/?]+)\/?([^?]*)(?:\?(.*))?$/.exec(url) ?? [];
  if (bucket === undefined) throw new WeirError("invalid_input", "Name the bucket in the URL: s3://bucket/prefix.");
  const parameters = new URLSearchParams(query);
  const unknown = [...parameters.keys()].find((name) => !PARAMETERS.includes(name));
  if (unknown) throw new WeirError("invalid_input", `An S3 URL takes "endpoint" and "region", and not "${unknown}".`);
  const [endpoint, region] = PARAMETERS.map((name) => parameters.get(name) ?? undefined);
  if (endpoint !== undefined && !/^https?:\/\/./.test(endpoint))
    throw new WeirError("invalid_input", "An S3 endpoint starts with http:// or https://.");
  return { bucket, path: path.replace(/\/+$/, ""), accessKeyId, endpoint, region };
}

/** With no access key in the address, credentials come from the SDK's usual chain. */
export function createS3Client(
  { accessKeyId, endpoint, region }: S3Address,
  secretAccessKey: string | undefined,
): S3Client {
  if ((accessKeyId === undefined) !== (secretAccessKey === undefined))
    throw new WeirError(
      "invalid_input",
      "Give both the access key and its secret, as s3://KEY:SECRET@bucket, or neither.",
    );
  const { env } = process;
  // The SDK warns that its later versions drop Node 20. Ours is pinned, so the user can do nothing about that.
  env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";
  return new S3Client({
    endpoint,
    forcePathStyle: Boolean(endpoint ?? env.AWS_ENDPOINT_URL_S3 ?? env.AWS_ENDPOINT_URL),
    region: region ?? env.AWS_REGION ?? env.AWS_DEFAULT_REGION ?? "us-east-1",
    followRegionRedirects: true,
    credentials: accessKeyId && secretAccessKey ? { accessKeyId, secretAccessKey } : undefined,
    requestHandler: { connectionTimeout: CONNECT_TIMEOUT_MS, socketTimeout: IDLE_TIMEOUT_MS },
  });
}

export function s3Failure(error: unknown, source: string): WeirError {
  const { name, code, syscall } = error as NodeJS.ErrnoException;
  if (name === "NoSuchKey" || name === "PreconditionFailed")
    return new WeirError("conflict", `An object of "${source}" changed while it was read. Try again.`, {
      retryable: true,
    });
  if (["open", "write", "mkdir", "rename"].includes(syscall ?? "") && code !== "EPIPE" && code !== "ECONNRESET")
    return new WeirError("bad_file", `An object of "${source}" cannot be copied to the temporary folder (${code}).`);
  return sourceError(ERROR_CODES[name] ?? "unreachable", source, error);
}
