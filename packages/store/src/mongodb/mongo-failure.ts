import { messageOf, WeirError } from "@weir/core";
import { MongoNotConnectedError, MongoParseError, MongoServerError } from "mongodb";

const UNAUTHORIZED = 13;
const AUTHENTICATION_FAILED = 18;
const DUPLICATE_KEY = 11_000;
/** Atlas's proxy answers with this one code for a bad login, a missing right and a limit of its tier. */
const ATLAS_ERROR = 8_000;
/** The codes with which a server says that it is changing its role, shutting down or out of time. */
const PASSING_CODES: ReadonlySet<unknown> = new Set([
  6, 7, 50, 64, 89, 91, 100, 134, 189, 262, 9001, 10_107, 11_600, 11_602, 13_435, 13_436,
]);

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
  const said = messageOf(cause);
  if (code === AUTHENTICATION_FAILED || (code === ATLAS_ERROR && /bad auth|authentication failed/i.test(said))) {
    return new WeirError("store_refused", "MongoDB refused the login. Check the URL's user, password and authSource.");
  }
  if (code === UNAUTHORIZED || (code === ATLAS_ERROR && /not allowed to do action|not authorized/.test(said))) {
    const [, command, action] = /execute command \{ (\w+: "[^"]*")|do action (\[\w+\] on \[[^\]]*\])/.exec(said) ?? [];
    const what = command ?? action ?? "a command";
    return new WeirError("store_refused", `MongoDB does not allow this user ${what}. Grant it the service's role.`);
  }
  if (code !== undefined && !PASSING_CODES.has(code))
    return new WeirError("storage_failed", `MongoDB refused: ${said}`, { cause, retryable: true });
  const message = `MongoDB failed: ${said}. Check that it runs and can be reached, then try again.`;
  return new WeirError("store_unavailable", message, { cause, retryable: true });
}
