import { messageOf, WeirError } from "@weir/core";
import { MongoNotConnectedError, MongoParseError, MongoServerError } from "mongodb";

const UNAUTHORIZED = 13;
const AUTHENTICATION_FAILED = 18;
const DUPLICATE_KEY = 11_000;

export function isDuplicateKey(error: unknown): boolean {
  return error instanceof MongoServerError && error.code === DUPLICATE_KEY;
}

/** Runs driver calls, and turns what they throw into errors that name the mend and hold no password or document. */
export async function explained<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    throw explain(cause);
  }
}

function explain(cause: unknown): WeirError {
  if (cause instanceof WeirError) return cause;
  if (cause instanceof MongoNotConnectedError) return new WeirError("closed", "The store has been closed.");
  if (cause instanceof MongoParseError || (cause as { code?: unknown }).code === "ERR_INVALID_URL") {
    const form = "mongodb://USER:PASSWORD@HOST:PORT/DATABASE, with special characters percent-encoded";
    return new WeirError("invalid_input", `The MongoDB URL cannot be read. Write it as ${form}.`);
  }
  const code = cause instanceof MongoServerError ? cause.code : undefined;
  if (code === AUTHENTICATION_FAILED) {
    return new WeirError("store_refused", "MongoDB refused the login. Check the URL's user, password and authSource.");
  }
  if (code === UNAUTHORIZED) {
    const what = /execute command \{ (\w+: "[^"]*")/.exec(messageOf(cause))?.[1] ?? "a command";
    return new WeirError("store_refused", `MongoDB does not allow this user ${what}. Grant it the service's role.`);
  }
  const message = `MongoDB failed: ${messageOf(cause)}. Check that it runs and can be reached, then try again.`;
  return new WeirError("store_unavailable", message, { cause, retryable: true });
}
